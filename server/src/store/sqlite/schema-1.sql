-- Times are Unix seconds, but for those in ms, which are on a room's game clock.

CREATE TABLE rooms (
    code     TEXT PRIMARY KEY,
    record   TEXT NOT NULL,     -- JSON: seats, host, settings
    game     TEXT,              -- the id of the game that the record names
    clock_ms INTEGER NOT NULL,  -- the game's last outcome may be later
    seated   INTEGER NOT NULL,  -- 1 once anybody has sat down
    used_at  INTEGER NOT NULL
) STRICT;
CREATE INDEX rooms_by_game ON rooms (game) WHERE game IS NOT NULL;

CREATE TABLE games (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    billing     TEXT NOT NULL,  -- JSON: settings and players
    finished_at INTEGER
) STRICT;
CREATE INDEX games_by_end ON games (finished_at);

CREATE TABLE outcomes (
    game     INTEGER NOT NULL,  -- games.number
    position INTEGER NOT NULL,  -- from 0
    at_ms    INTEGER NOT NULL,
    outcome  TEXT NOT NULL,     -- JSON
    PRIMARY KEY (game, position)
) STRICT, WITHOUT ROWID;
