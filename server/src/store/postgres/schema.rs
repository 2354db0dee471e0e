//! The schema's versions.

use std::time::Duration;

use super::{
    ConnectError, OUTCOMES,
    database::{Database, MIGRATION_TIME, Transaction},
    outcome_rows,
};
use crate::store::{StoreError, rows};

/// The schema's version is the number of these that have been run. Never edit one: add another.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql"), include_str!("schema-2.sql")];

pub(super) const VERSION: i32 = MIGRATIONS.len() as i32;

/// How many times to look, a second apart, whether the older nodes have gone. The lease of one
/// that was killed lasts 5 s.
const LOOKS_FOR_OLDER_NODES: u32 = 7;

/// Creates the schema or brings it up to date, and gives the secret that the nodes share.
pub(super) async fn set_up(db: &Database) -> Result<Vec<u8>, ConnectError> {
    for _ in 1..LOOKS_FOR_OLDER_NODES {
        match db.transact(MIGRATION_TIME, migrate).await {
            Err(ConnectError::OlderNodes(_)) => tokio::time::sleep(Duration::from_secs(1)).await,
            done => return done,
        }
    }
    db.transact(MIGRATION_TIME, migrate).await
}

async fn migrate(transaction: &Transaction<'_>) -> Result<Vec<u8>, ConnectError> {
    // Nodes that start together take turns.
    transaction.run("SELECT pg_advisory_xact_lock(hashtext('photofinish'))").await?;
    let found = "SELECT to_regnamespace('photofinish') IS NULL, to_regclass('cluster') IS NULL";
    let found = &transaction.query(found, &[]).await?[0];
    if found.get(0) {
        transaction.run("CREATE SCHEMA photofinish").await?;
    }
    if found.get(1) {
        transaction
            .run("CREATE TABLE cluster (version integer NOT NULL, secret bytea NOT NULL)")
            .await?;
        let secret = rand::random::<[u8; 32]>().to_vec();
        transaction.query("INSERT INTO cluster VALUES (0, $1)", &[&secret]).await?;
    }
    let cluster = &transaction.query("SELECT version, secret FROM cluster", &[]).await?[0];
    let version: i32 = cluster.get(0);
    let due = MIGRATIONS.get(version as usize..).ok_or(ConnectError::Newer(version))?;
    if version > 0 && !due.is_empty() {
        let older = "SELECT string_agg(address, ' and ' ORDER BY address) FROM live_nodes";
        if let Some(addresses) = transaction.query(older, &[]).await?[0].get(0) {
            return Err(ConnectError::OlderNodes(addresses));
        }
        back_up(transaction, version).await?;
        tracing::info!(
            "upgrading the data. As it was before, it stays in the tables schema_{version}_*"
        );
    }
    for migration in due {
        transaction.run(migration).await?;
        if *migration == MIGRATIONS[1] {
            upgrade_records(transaction).await?;
        }
        transaction.run("UPDATE cluster SET version = version + 1").await?;
    }
    Ok(cluster.get(1))
}

/// The part of the step to schema 2 that SQL cannot do. A damaged record stays as it is.
async fn upgrade_records(transaction: &Transaction<'_>) -> Result<(), StoreError> {
    let update = "WITH header AS (UPDATE games SET billing = $4 WHERE id = $3)
                  UPDATE rooms SET record = $2 WHERE code = $1";
    for room in transaction.query("SELECT code, record, game FROM rooms", &[]).await? {
        let (code, game): (&str, Option<String>) = (room.get(0), room.get(2));
        let outcomes = outcome_rows(&transaction.query(OUTCOMES, &[&game]).await?);
        if let Some((record, header)) = rows::upgraded(room.get(1), outcomes) {
            transaction.query(update, &[&code, &record, &game, &header]).await?;
        }
    }
    Ok(())
}

async fn back_up(transaction: &Transaction<'_>, version: i32) -> Result<(), StoreError> {
    transaction.run("LOCK rooms, games, outcomes").await?;
    for table in ["rooms", "games", "outcomes"] {
        transaction.run(&format!("CREATE TABLE schema_{version}_{table} AS TABLE {table}")).await?;
    }
    Ok(())
}

/// For the operator's commands, which never change the schema under a running server.
pub(super) async fn check(db: &Database) -> Result<(), ConnectError> {
    if db.query("SELECT to_regclass('cluster') IS NULL", &[]).await?[0].get(0) {
        return Err(ConnectError::Empty);
    }
    match db.query("SELECT version FROM cluster", &[]).await?[0].get(0) {
        VERSION => Ok(()),
        found if found > VERSION => Err(ConnectError::Newer(found)),
        _ => Err(ConnectError::Older),
    }
}
