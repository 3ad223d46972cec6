-- Everything that play keeps is a JSON document here, so that undo, export and erasure treat every kind
-- alike. The columns beside the body only repeat what queries need of it.
CREATE TABLE records (
    server  INTEGER NOT NULL,
    kind    TEXT    NOT NULL,
    key     TEXT    NOT NULL,
    body    TEXT    NOT NULL,
    game    TEXT,
    owner   INTEGER,
    channel INTEGER,           -- loaded for every action in this channel
    name    TEXT,
    search  TEXT,              -- the folded name of a sheet that the whole server can refer to
    public  INTEGER NOT NULL,  -- anyone may be offered that name
    expires INTEGER,           -- Unix time after which upkeep drops it
    PRIMARY KEY (server, kind, key)
);
CREATE INDEX records_by_channel ON records (server, channel) WHERE channel IS NOT NULL;
CREATE INDEX records_by_owner ON records (server, owner) WHERE owner IS NOT NULL;
CREATE UNIQUE INDEX records_by_name ON records (server, search) WHERE search IS NOT NULL;
CREATE INDEX records_by_expiry ON records (expires) WHERE expires IS NOT NULL;

CREATE TABLE journal (
    id      INTEGER PRIMARY KEY,
    request INTEGER NOT NULL UNIQUE,  -- the interaction's id, so that one delivered twice lands once
    server  INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    user    INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    summary TEXT    NOT NULL,
    private INTEGER NOT NULL,
    undoes  INTEGER,                  -- the request that this one took back
    undone  INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX journal_by_channel ON journal (server, channel, id);

CREATE TABLE changes (
    entry  INTEGER NOT NULL REFERENCES journal (id) ON DELETE CASCADE,
    kind   TEXT    NOT NULL,
    key    TEXT    NOT NULL,
    game   TEXT,
    before TEXT,
    after  TEXT,
    PRIMARY KEY (entry, kind, key)
);
CREATE INDEX changes_by_record ON changes (key, kind, entry);

-- The servers that the bot has been in. Some time after it leaves one, that server's data is purged.
CREATE TABLE memberships (
    server  INTEGER PRIMARY KEY,
    left_at INTEGER
);
