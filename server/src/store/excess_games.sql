-- The games to delete so that the rest weigh $1 at most, for either database. With each comes the
-- room that must go first, if one still shows it. $2 is one address's share of the store.
--
-- A game's depth is the weight of all that its maker has and would miss more. Games deeper than a
-- share go first, deepest first. Then go the solo and unfinished games, and then the others.
WITH in_room AS (
    SELECT id, number, played, weight, coalesce(CAST(maker AS text), room, id) AS maker,
           sum(weight) OVER (PARTITION BY coalesce(room, id) ORDER BY played DESC, number DESC)
               AS depth_in_room
    FROM games WHERE (SELECT sum(weight) FROM games) > CAST($1 AS bigint)
), ranked AS (
    SELECT id, number, played, weight,
           sum(weight) OVER (PARTITION BY maker ORDER BY played DESC, depth_in_room, number DESC)
               AS depth
    FROM in_room
), judged AS (
    -- A game that a room shows stays, unless it is far longer than people could make it.
    SELECT ranked.*, code, depth > CAST($2 AS bigint) AS is_past_share,
           code IS NULL OR (weight > 20 AND depth > CAST($2 AS bigint) AND attendance IS NULL)
               AS may_go
    FROM ranked LEFT JOIN rooms ON rooms.game = ranked.id
), kept_longest_first AS (
    SELECT id, code, may_go,
           sum(CASE WHEN may_go THEN weight ELSE 1 END) OVER (
               ORDER BY may_go, is_past_share, CASE WHEN NOT is_past_share THEN played END DESC,
                        depth, number DESC
           ) AS total
    FROM judged
)
SELECT id, code FROM kept_longest_first WHERE may_go AND total > CAST($1 AS bigint)
