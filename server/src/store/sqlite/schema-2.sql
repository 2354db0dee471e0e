-- 0: nobody ever played. 1: only solo or unfinished games. 2: people finished a game together.
ALTER TABLE rooms ADD COLUMN played INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN attendance TEXT;  -- JSON: who is connected. NULL unless in memory
ALTER TABLE rooms ADD COLUMN host_link TEXT;   -- the SHA-256 of the newest host link's key
ALTER TABLE rooms ADD COLUMN maker INTEGER;    -- part of a hash of the address that made it
ALTER TABLE rooms ADD COLUMN epoch INTEGER NOT NULL DEFAULT 0;  -- raised by the operator's `forget`

ALTER TABLE games ADD COLUMN room TEXT;        -- rooms.code. NULL once that room has expired
ALTER TABLE games ADD COLUMN played INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN maker INTEGER;    -- its room's
ALTER TABLE games ADD COLUMN weight INTEGER NOT NULL DEFAULT 1;  -- how many games it counts as
CREATE INDEX games_by_room ON games (room, number) WHERE room IS NOT NULL;

-- Rooms that the operator has changed or deleted, until the server has dropped them from memory.
CREATE TABLE outdated_rooms (code TEXT PRIMARY KEY) STRICT;

-- Each challenge's games. Line 0 is the run to beat, and the others are first tries.
CREATE TABLE challenge_games (
    challenge TEXT NOT NULL,
    line      INTEGER NOT NULL,
    game      TEXT NOT NULL UNIQUE,  -- games.id. A try has its id before it begins
    device    TEXT NOT NULL,         -- the SHA-256 of its player's key
    played_in TEXT,                  -- a try's rooms.code
    name      TEXT,                  -- line 0's, if its maker gave one
    run       TEXT,                  -- JSON: line 0's result. A try's is in its game
    added_at  INTEGER NOT NULL,      -- Unix seconds
    PRIMARY KEY (challenge, line),
    UNIQUE (challenge, device)
) STRICT;

-- One row: where players reach the server.
CREATE TABLE server (url TEXT) STRICT;
INSERT INTO server VALUES (NULL);

-- Schema 1 does not say whether a room was played in, so anybody's seat counts as play.
UPDATE rooms SET played = 1 + (record LIKE '%"token_sha256":%"token_sha256":%') WHERE seated;
UPDATE games SET played = 2 WHERE billing LIKE '%"bot":null%"bot":null%';
UPDATE games SET room = code FROM rooms WHERE rooms.game = games.id;

-- With row ids, the outcomes of all rooms are appended to one page, and a commit writes fewer pages.
ALTER TABLE outcomes RENAME TO old_outcomes;
CREATE TABLE outcomes (
    game     INTEGER NOT NULL,  -- games.number
    position INTEGER NOT NULL,  -- from 0
    at_ms    INTEGER NOT NULL,
    outcome  TEXT NOT NULL,     -- JSON
    PRIMARY KEY (game, position)
) STRICT;
INSERT INTO outcomes SELECT game, position, at_ms, outcome FROM old_outcomes;
DROP TABLE old_outcomes;
