-- Times in ms are on a room's game clock. JSON is kept as text, exactly as a node wrote it.

CREATE TABLE nodes (
    id          bigint PRIMARY KEY,  -- random, and new at each start
    address     text NOT NULL,       -- its --advertise
    lease_until timestamptz NOT NULL
);

-- No lease could be renewed while the database was down, so none lapses just after its start.
CREATE VIEW live_nodes AS
    SELECT id, address FROM nodes
    WHERE greatest(lease_until, pg_postmaster_start_time() + interval '5 s') > now();

CREATE SEQUENCE epochs;

CREATE TABLE rooms (
    code     text PRIMARY KEY,
    record   text NOT NULL,      -- seats, host, settings
    game     text,               -- the id of the game that the record names
    clock_ms bigint NOT NULL,    -- the game's last outcome may be later
    seated   boolean NOT NULL,   -- once anybody has sat down
    used_at  timestamptz NOT NULL,
    owner    bigint,             -- nodes.id; it counts only while that node is live
    epoch    bigint              -- new at each claim. A write that names another is not made
);
CREATE INDEX ON rooms (game) WHERE game IS NOT NULL;

CREATE TABLE games (
    id          text PRIMARY KEY,
    number      bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    billing     text NOT NULL,   -- settings and players
    finished_at timestamptz
);
CREATE INDEX ON games (finished_at);

CREATE TABLE outcomes (
    game     text NOT NULL,
    position bigint NOT NULL,    -- from 0
    at_ms    bigint NOT NULL,
    outcome  text NOT NULL,
    PRIMARY KEY (game, position)
);
