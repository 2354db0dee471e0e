-- Many rooms' commits in one statement, so that a node which freezes holds no lock meanwhile.
-- Gives back those that were made: a room whose epoch has moved on is left out, and fails no other.
WITH held AS (
    SELECT batch.*, maker
    FROM json_to_recordset($1::text::json) AS batch (
        code text, epoch bigint, clock_ms bigint,
        record text, seated boolean, played smallint, header_id text, billing text,
        finished boolean, weight integer, dropped_game text, game text, first bigint, outcomes text[]
    )
    JOIN rooms USING (code, epoch)
    ORDER BY code
    FOR NO KEY UPDATE OF rooms
), put_records AS (
    UPDATE rooms
    SET record = held.record, game = header_id, clock_ms = held.clock_ms, seated = held.seated,
        played = greatest(rooms.played, held.played), used_at = now()
    FROM held
    WHERE rooms.code = held.code AND held.record IS NOT NULL
), change_games AS (
    UPDATE games
    SET billing = held.billing, played = held.played, weight = held.weight,
        finished_at = CASE WHEN finished THEN now() END
    FROM held
    WHERE id = header_id AND finished_at IS NULL
      AND (games.billing, games.weight) <> (held.billing, held.weight)
), drop_games AS (
    DELETE FROM games USING held WHERE id = dropped_game
), drop_outcomes AS (
    DELETE FROM outcomes USING held WHERE outcomes.game = dropped_game
), add_games AS (
    INSERT INTO games (id, billing, played, weight, room, maker, finished_at)
    SELECT header_id, billing, played, weight, code, maker, CASE WHEN finished THEN now() END
    FROM held
    WHERE header_id IS NOT NULL AND NOT EXISTS (SELECT FROM games WHERE id = header_id)
), add_outcomes AS (
    INSERT INTO outcomes (game, position, at_ms, outcome)
    SELECT game, first + nth - 1, clock_ms, outcome
    FROM held, unnest(outcomes) WITH ORDINALITY AS listed (outcome, nth)
    ON CONFLICT DO NOTHING
)
SELECT epoch FROM held
