//! Connections to PostgreSQL: their settings, their schema, and a time limit on every query.

use std::{error::Error, time::Duration};

use deadpool_postgres::{Hook, HookError, Manager, Object, Pool, Runtime};
use tokio::time::timeout;
use tokio_postgres::{Row, error::Severity, types::ToSql};

use super::url::Target;
use crate::store::StoreError;

/// The schema's version is the number of these that have been run. Never edit one: add another.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql")];

/// Under a lease's length, so that a query on a dead connection does not cost the lease.
const QUERY_TIME: Duration = Duration::from_secs(3);

/// The last line overrules a database that is set to acknowledge commits before it makes them.
const SESSION: &str = "
    SET search_path = photofinish;
    SET lock_timeout = '10s';
    SET client_min_messages = warning;
    SET idle_in_transaction_session_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';
";

/// None of these holds the password.
#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error("--database-url {0}. Give one like postgres://user@host/database")]
    Url(&'static str),
    #[error("cannot use the database: {0}. Check --database-url, and that PostgreSQL is running")]
    Unusable(String),
    #[error(
        "the database was set up by a newer server (schema {0}; this one reads up to {known}). It \
         is untouched: upgrade this one",
        known = MIGRATIONS.len()
    )]
    Newer(i32),
}

impl From<tokio_postgres::Error> for ConnectError {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Unusable(cause(&error))
    }
}

#[derive(Clone)]
pub(super) struct Database(Pool);

impl Database {
    /// It connects when it is first used.
    pub fn new(target: &Target, connections: usize) -> Result<Self, ConnectError> {
        let prepare = Hook::async_fn(|client, _| {
            Box::pin(async move {
                let prepared = timeout(QUERY_TIME, client.batch_execute(SESSION)).await;
                prepared.map_err(|_| HookError::message("no answer"))?.map_err(HookError::Backend)
            })
        });
        let pool = Pool::builder(Manager::new(target.config.clone(), target.tls.clone()))
            .max_size(connections)
            .runtime(Runtime::Tokio1)
            .create_timeout(Some(QUERY_TIME))
            .wait_timeout(Some(QUERY_TIME))
            .post_create(prepare);
        pool.build().map(Self).map_err(|error| ConnectError::Unusable(cause(&error)))
    }

    pub async fn connection(&self) -> Result<Object, ConnectError> {
        self.0.get().await.map_err(|error| ConnectError::Unusable(cause(&error)))
    }

    /// One statement, in a transaction of its own.
    pub async fn query(
        &self,
        sql: &str,
        values: &[&(dyn ToSql + Sync)],
    ) -> Result<Vec<Row>, StoreError> {
        let client = self.0.get().await.map_err(|error| StoreError::Unavailable(cause(&error)))?;
        let query = async { client.query(&client.prepare_cached(sql).await?, values).await };
        let unknown = match timeout(QUERY_TIME, query).await {
            Ok(Ok(rows)) => return Ok(rows),
            Ok(Err(error)) if was_rolled_back(&error) => {
                // After a failover this connection may be to a server that only reads.
                drop(Object::take(client));
                return Err(StoreError::Unavailable(cause(&error)));
            }
            Ok(Err(error)) => cause(&error),
            Err(_) => "the database did not answer".into(),
        };
        drop(Object::take(client));
        Err(StoreError::Lost(unknown))
    }

    /// Brings the schema up to date, and gives the secret that the nodes share.
    pub async fn set_up(&self) -> Result<Vec<u8>, ConnectError> {
        let mut client = self.connection().await?;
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
        for migration in MIGRATIONS.get(version as usize..).ok_or(ConnectError::Newer(version))? {
            transaction.batch_execute(migration).await?;
            transaction.execute("UPDATE cluster SET version = version + 1", &[]).await?;
        }
        transaction.commit().await?;
        Ok(cluster.get(1))
    }
}

/// A fatal error, unlike a plain one, may come after the commit.
fn was_rolled_back(error: &tokio_postgres::Error) -> bool {
    error.as_db_error().is_some_and(|error| error.parsed_severity() == Some(Severity::Error))
}

/// The innermost cause, without the details in which PostgreSQL may quote a row.
fn cause(error: &(dyn Error + 'static)) -> String {
    let innermost = std::iter::successors(Some(error), |&error| error.source()).last();
    innermost.unwrap_or(error).to_string().lines().next().unwrap_or_default().into()
}
