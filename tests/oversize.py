"""Discord's limits, held against every request that the bot has made.

simcord refuses most of what is too large, but the bot may recover from that in silence.
"""

import json
import re

from simcord.components import ComponentValidationError, validate_message_state, validate_modal

CHOICES, CHOICE_TEXT, FILES, ALT_TEXT, FILE_BYTES = 25, 100, 10, 1024, 10 << 20
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")


def oversize(backend):
    """What Discord would have refused."""
    for request in backend.http_requests:
        if isinstance(request.json, dict):
            body = _widened(request.json.get("data") or request.json)
            yield from (f"{request.method} {request.path}: {fault}" for fault in _faults(body))
    for messages in backend.messages.values():
        for message in messages.values():
            yield from (f"{each} is too large" for each in message.attachments if each["size"] > FILE_BYTES)


def _widened(body):
    """Discord may count an emoji as two characters, and simcord counts it as one."""
    return json.loads(_BEYOND_16_BITS.sub(r"\g<0>.", json.dumps(body, ensure_ascii=False)))


def _faults(body):
    embeds, files, choices = (body.get(part) or [] for part in ("embeds", "attachments", "choices"))
    try:
        if "custom_id" in body:
            validate_modal(body)
        else:
            controls, flags = body.get("components") or [], body.get("flags") or 0
            validate_message_state(controls, flags=flags, content=body.get("content"), embeds=embeds)
    except ComponentValidationError as error:
        yield str(error)
    if len(files) > FILES or len(choices) > CHOICES:
        yield f"{len(files)} files and {len(choices)} suggestions"
    for file in files:
        if len(file.get("description") or "") > ALT_TEXT:
            yield f"the alt text of {file['filename']} is too long"
    for choice in choices:
        if not all(1 <= len(str(choice[part])) <= CHOICE_TEXT for part in ("name", "value")):
            yield f"the suggestion {choice} is empty or too long"
