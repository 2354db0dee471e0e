//! Expiry, and a node's side of the operator's commands. Every time is the database's.

use async_trait::async_trait;
use photofinish_protocol::RoomCode;

use super::{
    Postgres, challenges,
    database::{Database, LONG_TIME, Transaction},
    values::Values,
};
use crate::{
    limits::NEW_ROOM_GRACE,
    room::Attendance,
    store::{Retention, StoreError, Swept, Totals, Upkeep, retention, rows},
};

/// True of a room that a live node has in memory.
pub(super) const IN_MEMORY: &str =
    "(attendance IS NOT NULL AND EXISTS (SELECT FROM live_nodes WHERE id = rooms.owner))";
const SECONDS_UNUSED: &str = "extract(epoch FROM now() - used_at)";

#[async_trait]
impl Upkeep for Postgres {
    async fn totals(&self) -> Result<Totals, StoreError> {
        totals(&self.db).await
    }

    async fn set_url(&self, url: String) -> Result<(), StoreError> {
        self.db.query("UPDATE cluster SET url = $1", &[&url]).await.map(drop)
    }

    async fn set_attendance(
        &self,
        rooms: Vec<(RoomCode, Option<Attendance>)>,
    ) -> Result<(), StoreError> {
        // Rows are locked in the same order as by `commit.sql`, so that the two cannot deadlock.
        let update = "
            WITH held AS (
                SELECT code, json FROM unnest($1::text[], $2::text[]) AS listed (code, json)
                JOIN rooms USING (code) WHERE owner = $3 ORDER BY code FOR NO KEY UPDATE OF rooms
            )
            UPDATE rooms SET attendance = json, used_at = now() FROM held
            WHERE rooms.code = held.code";
        let (mut codes, mut attendances) = (Vec::new(), Vec::new());
        for (code, attendance) in rooms {
            codes.push(code.to_string());
            attendances.push(attendance.as_ref().map(serde_json::to_string).transpose()?);
        }
        self.db.query(update, &[&codes, &attendances, &self.lease.node.0]).await.map(drop)
    }

    async fn take_outdated(&self) -> Result<Vec<RoomCode>, StoreError> {
        let take = "
            DELETE FROM outdated_rooms WHERE owner = $1 OR owner NOT IN (SELECT id FROM nodes)
            RETURNING code";
        let rows = self.db.query(take, &[&self.lease.node.0]).await?;
        Ok(rows.iter().filter_map(|row| row.get::<_, &str>(0).parse().ok()).collect())
    }

    async fn sweep(&self, retention: Retention) -> Result<Swept, StoreError> {
        let expired_rooms = delete_rooms(&format!(
            "{SECONDS_UNUSED} > CASE WHEN played > 0 THEN $3::bigint WHEN seated THEN $2 ELSE $1 END
             LIMIT 200"
        ));
        // A game that never finished goes as soon as no room shows it.
        let expired_games = delete_games(
            "AND (finished_at IS NULL OR extract(epoch FROM now() - finished_at) > $1::bigint)
             LIMIT 200",
        );
        let [unseated, unplayed, played] = retention.room_seconds();
        let mut rooms = self.repeat(&expired_rooms, &[&unseated, &unplayed, &played]).await?;
        let mut games = self.repeat(&expired_games, &[&retention.games.seconds()]).await?;

        let [most, share] = retention.game_caps();
        let list =
            async |it: &Transaction<'_>| it.query(retention::EXCESS_GAMES, &[&most, &share]).await;
        let excess = self.db.transact(LONG_TIME, list).await?;
        for step in excess.chunks(200) {
            let (ids, codes): (Vec<String>, Vec<Option<String>>) = step
                .iter()
                .map(|row| (row.get::<_, String>(0), row.get::<_, Option<String>>(1)))
                .unzip();
            rooms += self.db.query(&delete_rooms("code = ANY($1)"), &[&codes]).await?.len();
            games += self.db.query(&delete_games("AND id = ANY($1)"), &[&ids]).await?.len();
        }
        challenges::sweep(&self.db).await?;
        Ok(Swept { rooms, games })
    }

    async fn evict_room(&self) -> Result<Option<RoomCode>, StoreError> {
        let order = retention::least_missed_room();
        let evict =
            delete_rooms(&format!("abs({SECONDS_UNUSED}) > $1::bigint ORDER BY {order} LIMIT 1"));
        let rows = self.db.query(&evict, &[&NEW_ROOM_GRACE.as_secs().cast_signed()]).await?;
        Ok(rows.first().and_then(|row| row.get::<_, &str>(0).parse().ok()))
    }
}

impl Postgres {
    /// Runs a deletion until it finds nothing more, and counts its rows.
    async fn repeat(&self, sql: &str, values: Values<'_>) -> Result<usize, StoreError> {
        let mut total = 0;
        while let deleted @ 1.. = self.db.query(sql, values).await?.len() {
            total += deleted;
        }
        Ok(total)
    }
}

pub(super) async fn totals(db: &Database) -> Result<Totals, StoreError> {
    let select = "
        SELECT (SELECT count(*) FROM rooms), (SELECT count(finished_at) FROM games),
               pg_total_relation_size('rooms') + pg_total_relation_size('games')
               + pg_total_relation_size('outcomes')";
    let row = &db.query(select, &[]).await?[0];
    Ok(rows::totals((row.get(0), row.get(1), row.get(2))))
}

/// SQL that deletes the rooms that `choice` picks among those not in memory. Their replays stay,
/// but no longer belong to the code, which a new room may get.
fn delete_rooms(choice: &str) -> String {
    format!(
        "WITH chosen AS MATERIALIZED (
             SELECT code FROM rooms WHERE NOT {IN_MEMORY} AND {choice} FOR UPDATE SKIP LOCKED
         ), unlinked AS (UPDATE games SET room = NULL FROM chosen WHERE room = code)
         DELETE FROM rooms USING chosen WHERE rooms.code = chosen.code RETURNING rooms.code"
    )
}

/// SQL that deletes the games that `choice` picks among those that no room shows.
fn delete_games(choice: &str) -> String {
    format!(
        "WITH chosen AS MATERIALIZED (
             SELECT id FROM games WHERE NOT EXISTS (SELECT FROM rooms WHERE rooms.game = games.id)
             {choice} FOR UPDATE SKIP LOCKED
         ), theirs AS (DELETE FROM outcomes USING chosen WHERE game = chosen.id)
         DELETE FROM games USING chosen WHERE games.id = chosen.id RETURNING games.id"
    )
}
