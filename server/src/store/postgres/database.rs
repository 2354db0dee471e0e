//! Connections to PostgreSQL: their settings, and a time limit on every query.

use std::{error::Error, time::Duration};

use deadpool_postgres::{Hook, HookError, Manager, Object, Pool, Runtime};
use tokio::time::timeout;
use tokio_postgres::{Row, Transaction, error::Severity, types::ToSql};

use super::{schema::VERSION, url::Target};
use crate::store::StoreError;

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
}

impl From<tokio_postgres::Error> for ConnectError {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Unusable(cause(&error))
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

    /// Several statements, all or none.
    pub async fn transact<T>(
        &self,
        work: impl AsyncFnOnce(&Transaction<'_>) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let mut client =
            self.0.get().await.map_err(|error| StoreError::Unavailable(cause(&error)))?;
        let transaction = client.transaction().await?;
        let done = work(&transaction).await?;
        transaction.commit().await?;
        Ok(done)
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
