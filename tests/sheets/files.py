"""Files as the tests send and receive them."""

import gzip
import json
import sqlite3
from contextlib import closing


def attached(server, seen):
    """The name and bytes of a reply's file, as an attachment option takes them."""
    [attachment] = [each for message in seen.messages for each in message.attachments]
    return attachment.filename, server.env.backend.cdn.get(attachment.url)


def parsed(file):
    name, content = file
    return json.loads(gzip.decompress(content) if name.endswith(".gz") else content)


def as_json(document):
    return "sheet.json", json.dumps(document).encode()


def elsewhere(server, name="boss", *, manager=True):
    """Somebody on another server."""
    channel = server.env.create_guild().create_text_channel("far")
    return server.person(name, manager=manager, channel=channel)


def dump(server):
    """Every table of the database, as text."""
    with closing(sqlite3.connect(server.path)) as database:
        return "\n".join(line for line in database.iterdump() if line.startswith("INSERT"))
