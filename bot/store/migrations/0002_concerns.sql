-- What happened, as a JSON list of facts. An entry without any is told by its summary.
ALTER TABLE journal ADD COLUMN facts TEXT;

-- The people and the sheets that each entry is about. Erasure and a person's export go by these.
CREATE TABLE concerns (
    entry INTEGER NOT NULL REFERENCES journal (id) ON DELETE CASCADE,
    id    TEXT    NOT NULL,
    PRIMARY KEY (entry, id)
) WITHOUT ROWID;
CREATE INDEX concerns_by_id ON concerns (id);

INSERT OR IGNORE INTO concerns
SELECT id, user FROM journal
UNION ALL SELECT entry, key FROM changes WHERE kind IN ('sheet', 'combatant', 'ledger')
UNION ALL SELECT entry, json_extract(before, '$.owner') FROM changes WHERE kind = 'sheet'
UNION ALL SELECT entry, json_extract(after, '$.owner') FROM changes WHERE kind = 'sheet'
UNION ALL SELECT entry, json_extract(coalesce(after, before), '$.asked') FROM changes WHERE kind = 'prompt'
UNION ALL SELECT entry, json_extract(coalesce(after, before), '$.other') FROM changes WHERE kind = 'prompt';

-- A mention is U+FDD2, "@" and the person's id.
WITH RECURSIVE mentions (entry, rest, found) AS (
    SELECT id, summary, 0 FROM journal
    UNION ALL
    SELECT entry, substr(rest, instr(rest, char(0xFDD2, 64)) + 2), 1 FROM mentions
    WHERE instr(rest, char(0xFDD2, 64))
)
INSERT OR IGNORE INTO concerns
SELECT entry, CAST(rest AS INTEGER) FROM mentions WHERE found AND CAST(rest AS INTEGER);

-- Format 1 kept only the name of a sheet that took part unchanged. It counts as a whole word, in a channel
-- where that sheet has been played.
WITH names AS (
    SELECT DISTINCT server, channel, key, json_extract(coalesce(after, before), '$.sheet.name') AS name
    FROM changes JOIN journal ON journal.id = entry WHERE kind = 'sheet'
)
INSERT OR IGNORE INTO concerns
SELECT journal.id, key FROM names JOIN journal USING (server, channel)
WHERE instr(summary, name) AND ' ' || summary || ' ' GLOB
    '*[^0-9A-Za-z]' || replace(replace(replace(name, '[', '[[]'), '*', '[*]'), '?', '[?]') || '[^0-9A-Za-z]*';

-- Who gave a sheet that its owner has yet to accept.
ALTER TABLE records ADD COLUMN giver INTEGER;
CREATE INDEX records_by_giver ON records (server, giver) WHERE giver IS NOT NULL;

-- Deleting or replacing a sheet leaves its XP log where it is, so that undo needs no copy of it. A log goes
-- once neither the sheet nor any version of it in the journal refers to it.
CREATE TRIGGER drop_unreachable_logs AFTER DELETE ON changes
WHEN OLD.kind = 'sheet' AND (
    OLD.before IS NULL OR OLD.after IS NULL
    OR json_extract(OLD.before, '$.log') IS NOT json_extract(OLD.after, '$.log')
)
BEGIN
    DELETE FROM records
    WHERE server = (SELECT server FROM journal WHERE id = OLD.entry)
    AND kind = 'ledger' AND key BETWEEN OLD.key AND OLD.key || '~~' AND json_extract(body, '$.sheet') = OLD.key
    AND coalesce(json_extract(body, '$.log'), '') NOT IN (
        SELECT coalesce(json_extract(body, '$.log'), '') FROM (
            SELECT server, body FROM records WHERE kind = 'sheet' AND key = OLD.key
                AND server = (SELECT server FROM journal WHERE id = OLD.entry)
            UNION ALL SELECT server, before FROM changes JOIN journal ON id = entry
                WHERE kind = 'sheet' AND key = OLD.key
            UNION ALL SELECT server, after FROM changes JOIN journal ON id = entry
                WHERE kind = 'sheet' AND key = OLD.key
        ) WHERE body NOT NULL AND server = (SELECT server FROM journal WHERE id = OLD.entry)
    );
END;

-- The cascade would come too late for the trigger above, which asks the entry for its server.
CREATE TRIGGER drop_sheet_changes_first BEFORE DELETE ON journal
BEGIN
    DELETE FROM changes WHERE entry = OLD.id AND kind = 'sheet';
END;

-- The request of the attack that an entry answers, so that they can be undone as one.
ALTER TABLE journal ADD COLUMN part_of INTEGER;
CREATE INDEX journal_by_exchange ON journal (part_of) WHERE part_of IS NOT NULL;
ALTER TABLE journal ADD COLUMN passes_turn INTEGER NOT NULL DEFAULT 0;

-- For an entry made in a public thread: that thread's channel, whose recap tells of it.
ALTER TABLE journal ADD COLUMN parent INTEGER;
CREATE INDEX journal_by_parent ON journal (parent) WHERE parent IS NOT NULL;
