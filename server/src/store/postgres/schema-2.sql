ALTER TABLE rooms
    -- 0: nobody ever played. 1: only solo or unfinished games. 2: people finished a game together.
    ADD played smallint NOT NULL DEFAULT 0,
    ADD attendance text,  -- JSON: who is connected. It counts only while the owner is live
    ADD maker integer,    -- part of a hash of the address that made it
    ADD host_link text;   -- the SHA-256 of the newest host link's key

ALTER TABLE games
    ADD room text,        -- rooms.code. NULL once that room has expired
    ADD maker integer,    -- its room's
    ADD weight integer NOT NULL DEFAULT 1,  -- how many games it counts as
    ADD played smallint NOT NULL DEFAULT 1;
CREATE INDEX ON games (room, number) WHERE room IS NOT NULL;

-- Rooms that the operator has changed or deleted, until their owners have dropped them from memory.
CREATE TABLE outdated_rooms (code text NOT NULL, owner bigint NOT NULL);

-- Each challenge's games. Line 0 is the run to beat, and the others are first tries.
CREATE TABLE challenge_games (
    challenge text NOT NULL,
    line      bigint NOT NULL,
    game      text NOT NULL UNIQUE,  -- games.id. A try has its id before it begins
    device    text NOT NULL,         -- the SHA-256 of its player's key
    played_in text,                  -- a try's rooms.code
    name      text,                  -- line 0's, if its maker gave one
    run       text,                  -- JSON: line 0's result. A try's is in its game
    added_at  bigint NOT NULL,       -- Unix seconds
    PRIMARY KEY (challenge, line),
    UNIQUE (challenge, device)
);

-- The web client's files, so that during an upgrade each node can serve the other build's page.
CREATE TABLE builds (
    version    text PRIMARY KEY,
    started_at timestamptz NOT NULL,
    paths      text[] NOT NULL,
    bodies     bytea[] NOT NULL
);

ALTER TABLE cluster ADD url text;  -- where players reach the node that started last

-- Schema 1 does not say whether a room was played in, so anybody's seat counts as play.
UPDATE rooms SET played = 1 + (record LIKE '%"token_sha256":%"token_sha256":%')::int WHERE seated;
UPDATE games SET played = 2 WHERE billing LIKE '%"bot":null%"bot":null%';
UPDATE games SET room = code FROM rooms WHERE rooms.game = games.id;
