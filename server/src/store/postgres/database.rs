//! Connections to PostgreSQL, and a time limit on everything that is asked of it.
//!
//! A pooler in transaction mode may give each transaction another session. So no statement is
//! prepared under a name, and each transaction brings its own settings, the schema among them.

use std::{error::Error, time::Duration};

use deadpool_postgres::{Manager, Object, Pool, Runtime};
use tokio::time::timeout;
use tokio_postgres::{Row, error::Severity};

use super::{
    schema::VERSION,
    url::Target,
    values::{Values, with_types},
};
use crate::store::StoreError;

/// Under a lease's length, so that a query on a dead connection does not cost the lease.
pub(super) const QUERY_TIME: Duration = Duration::from_secs(3);
/// For work that grows with a room, or with the whole store.
pub(super) const LONG_TIME: Duration = Duration::from_secs(60);
pub(super) const MIGRATION_TIME: Duration = Duration::from_hours(12);

/// The database gives up just before this end does. Otherwise a statement that waits for a lock
/// would keep its connection there, while this end opened another.
fn settings(limit: Duration) -> String {
    let statement_ms = limit.as_millis() - 500;
    let (lock_ms, idle_ms) = if limit > QUERY_TIME { (10_000, 10_000) } else { (2000, 2000) };
    // The last line overrules a database that is set to acknowledge commits before it makes them.
    format!(
        "SET LOCAL search_path = photofinish;
         SET LOCAL statement_timeout = {statement_ms};
         SET LOCAL lock_timeout = {lock_ms};
         SET LOCAL idle_in_transaction_session_timeout = {idle_ms};
         SET LOCAL client_min_messages = warning;
         SELECT set_config('synchronous_commit', 'on', true)
         WHERE current_setting('synchronous_commit') = 'off'"
    )
}

/// None of these holds the password.
#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error("--database-url {0}. Give one like postgres://user@host/database")]
    Url(&'static str),
    #[error(
        "cannot use the database: {0}. Check --database-url, that PostgreSQL is running, and that \
         its user owns the database"
    )]
    Unusable(String),
    #[error(
        "the database was set up by a newer server (schema {0}; this one reads up to {VERSION}). \
         It is untouched: upgrade this one"
    )]
    Newer(i32),
    #[error("the database was set up by an older server. Start this version once, to upgrade it")]
    Older,
    #[error("no server has used this database. Give the server's own --database-url")]
    Empty,
    #[error("{0} is set, and this server cannot honour it. Unset it")]
    Variable(&'static str),
    #[error(
        "--database-url has the option {0:?}, which this server cannot honour as it is given. Leave it out"
    )]
    Option(String),
    #[error(
        "this version changes the stored format, and nodes of an older one are running at {0}. \
         The data is untouched: stop them all, and then start this one"
    )]
    OlderNodes(String),
}

impl From<StoreError> for ConnectError {
    fn from(error: StoreError) -> Self {
        Self::Unusable(error.to_string())
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        if was_rolled_back(&error) {
            Self::Unavailable(cause(&error))
        } else {
            Self::Lost(cause(&error))
        }
    }
}

#[derive(Clone)]
pub(super) struct Database(Pool);

pub(super) struct Transaction<'a>(deadpool_postgres::Transaction<'a>);

impl Database {
    /// It connects when it is first used.
    pub fn new(target: &Target, connections: usize) -> Result<Self, ConnectError> {
        let pool = Pool::builder(Manager::new(target.config.clone(), target.tls.clone()))
            .max_size(connections)
            .runtime(Runtime::Tokio1)
            .create_timeout(Some(QUERY_TIME))
            .wait_timeout(Some(QUERY_TIME));
        pool.build().map(Self).map_err(|error| ConnectError::Unusable(cause(&error)))
    }

    async fn connection(&self) -> Result<Object, StoreError> {
        self.0.get().await.map_err(|error| StoreError::Unavailable(cause(&error)))
    }

    /// One statement. It is sent at once with its `BEGIN` and its `COMMIT`, so that it costs one
    /// round trip, and a node that freezes holds no lock.
    pub async fn query(&self, sql: &str, values: Values<'_>) -> Result<Vec<Row>, StoreError> {
        let client = self.connection().await?;
        let (begin, values) = (format!("BEGIN; {}", settings(QUERY_TIME)), with_types(values));
        let query = async {
            let (begun, rows, committed) = tokio::join!(
                biased;
                client.batch_execute(&begin),
                client.query_typed(sql, &values),
                client.batch_execute("COMMIT")
            );
            Ok(begun.and(rows).and_then(|rows| committed.map(|()| rows))?)
        };
        let rows = timeout(QUERY_TIME, query).await.unwrap_or_else(|_| Err(no_answer()));
        // After a failover this connection may be to a server that only reads.
        rows.inspect_err(|_| drop(Object::take(client)))
    }

    /// Several statements, all or none.
    pub async fn transact<T, E: From<StoreError>>(
        &self,
        limit: Duration,
        work: impl AsyncFnOnce(&Transaction<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut client = self.connection().await?;
        let transact = async {
            let transaction = Transaction(client.transaction().await.map_err(StoreError::from)?);
            transaction.run(&settings(limit)).await?;
            let done = work(&transaction).await?;
            transaction.0.commit().await.map_err(StoreError::from)?;
            Ok(done)
        };
        let done = timeout(limit, transact).await.unwrap_or_else(|_| Err(no_answer().into()));
        done.inspect_err(|_| drop(Object::take(client)))
    }
}

impl Transaction<'_> {
    pub async fn query(&self, sql: &str, values: Values<'_>) -> Result<Vec<Row>, StoreError> {
        Ok(self.0.query_typed(sql, &with_types(values)).await?)
    }

    /// Any number of statements that take no values.
    pub async fn run(&self, sql: &str) -> Result<(), StoreError> {
        Ok(self.0.batch_execute(sql).await?)
    }
}

fn no_answer() -> StoreError {
    StoreError::Lost("the database did not answer".into())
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
