-- 0: nobody ever played. 1: only solo or unfinished games. 2: people finished a game together.
ALTER TABLE rooms ADD COLUMN played INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN attendance TEXT;  -- JSON: who is connected. NULL unless in memory
ALTER TABLE rooms ADD COLUMN host_link TEXT;   -- the SHA-256 of the newest host link's key

ALTER TABLE games ADD COLUMN room TEXT;        -- rooms.code. NULL once that room has expired
ALTER TABLE games ADD COLUMN played INTEGER NOT NULL DEFAULT 1;
CREATE INDEX games_by_room ON games (room) WHERE room IS NOT NULL;

-- Rooms that the operator has deleted, until the server has dropped them from its memory.
CREATE TABLE deleted_rooms (code TEXT PRIMARY KEY) STRICT;

-- One row: where players reach the server.
CREATE TABLE server (url TEXT) STRICT;
INSERT INTO server VALUES (NULL);

-- Schema 1 does not say whether a room was played in, so anybody's seat counts as play.
UPDATE rooms SET played = 1 + (record LIKE '%"token_sha256":%"token_sha256":%') WHERE seated;
UPDATE games SET played = 2 WHERE billing LIKE '%"bot":null%"bot":null%';
UPDATE games SET room = code FROM rooms WHERE rooms.game = games.id;
