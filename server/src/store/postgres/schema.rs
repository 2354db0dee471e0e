//! The schema's versions.

use tokio_postgres::Transaction;

use super::{ConnectError, OUTCOMES, database::Database, outcome_rows};
use crate::store::rows;

/// The schema's version is the number of these that have been run. Never edit one: add another.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql"), include_str!("schema-2.sql")];

pub(super) const VERSION: i32 = MIGRATIONS.len() as i32;

/// Creates the schema or brings it up to date, and gives the secret that the nodes share.
pub(super) async fn set_up(db: &Database) -> Result<Vec<u8>, ConnectError> {
    let mut client = db.connection().await?;
    let transaction = client.transaction().await?;
    // Nodes that start together take turns.
    transaction.execute("SELECT pg_advisory_xact_lock(hashtext('photofinish'))", &[]).await?;
    let found = "SELECT to_regnamespace('photofinish') IS NULL, to_regclass('cluster') IS NULL";
    let found = transaction.query_one(found, &[]).await?;
    if found.get(0) {
        transaction.execute("CREATE SCHEMA photofinish", &[]).await?;
    }
    if found.get(1) {
        let create = "CREATE TABLE cluster (version integer NOT NULL, secret bytea NOT NULL)";
        transaction.execute(create, &[]).await?;
        let secret: [u8; 32] = rand::random();
        transaction.execute("INSERT INTO cluster VALUES (0, $1)", &[&&secret[..]]).await?;
    }
    let cluster = transaction.query_one("SELECT version, secret FROM cluster", &[]).await?;
    let version: i32 = cluster.get(0);
    let due = MIGRATIONS.get(version as usize..).ok_or(ConnectError::Newer(version))?;
    let is_upgrade = version > 0 && !due.is_empty();
    if is_upgrade {
        back_up(&transaction, version).await?;
    }
    for migration in due {
        transaction.batch_execute(migration).await?;
        if *migration == MIGRATIONS[1] {
            upgrade_records(&transaction).await?;
        }
        transaction.execute("UPDATE cluster SET version = version + 1", &[]).await?;
    }
    transaction.commit().await?;
    if is_upgrade {
        tracing::info!(
            "upgraded the data. As it was before, it is in the tables schema_{version}_*"
        );
    }
    Ok(cluster.get(1))
}

/// The part of the step to schema 2 that SQL cannot do. A damaged record stays as it is.
async fn upgrade_records(transaction: &Transaction<'_>) -> Result<(), ConnectError> {
    let update = "WITH header AS (UPDATE games SET billing = $4 WHERE id = $3)
                  UPDATE rooms SET record = $2 WHERE code = $1";
    for room in transaction.query("SELECT code, record, game FROM rooms", &[]).await? {
        let (code, game): (&str, Option<&str>) = (room.get(0), room.get(2));
        let outcomes = outcome_rows(&transaction.query(OUTCOMES, &[&game]).await?);
        if let Some((record, header)) = rows::upgraded(room.get(1), outcomes) {
            transaction.execute(update, &[&code, &record, &game, &header]).await?;
        }
    }
    Ok(())
}

async fn back_up(transaction: &Transaction<'_>, version: i32) -> Result<(), ConnectError> {
    transaction.batch_execute("LOCK rooms, games, outcomes").await?;
    for table in ["rooms", "games", "outcomes"] {
        let copy = format!("CREATE TABLE schema_{version}_{table} AS TABLE {table}");
        transaction.batch_execute(&copy).await?;
    }
    Ok(())
}

/// For the operator's commands, which never change the schema under a running server.
pub(super) async fn check(db: &Database) -> Result<(), ConnectError> {
    let client = db.connection().await?;
    if client.query_one("SELECT to_regclass('cluster') IS NULL", &[]).await?.get(0) {
        return Err(ConnectError::Empty);
    }
    match client.query_one("SELECT version FROM cluster", &[]).await?.get(0) {
        VERSION => Ok(()),
        found if found > VERSION => Err(ConnectError::Newer(found)),
        _ => Err(ConnectError::Older),
    }
}
