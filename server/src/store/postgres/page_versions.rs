//! The web client's files of each build that has run, so that any node can serve any node's page.

use async_trait::async_trait;

use super::{
    Postgres,
    database::{LONG_TIME, Transaction},
};
use crate::store::{PageVersions, StoreError, WebFile};

/// An open tab may still ask for the files of a build that was replaced a while ago.
const BUILDS_KEPT: i64 = 5;

#[async_trait]
impl PageVersions for Postgres {
    async fn add(&self, version: &str, files: Vec<(String, &[u8])>) -> Result<(), StoreError> {
        let (paths, bodies): (Vec<_>, Vec<_>) = files.into_iter().unzip();
        let insert = "INSERT INTO builds VALUES ($1, now(), $2, $3)
                      ON CONFLICT (version) DO UPDATE SET started_at = now()";
        let prune = "DELETE FROM builds
                     WHERE version IN (SELECT version FROM builds ORDER BY started_at DESC OFFSET $1)";
        let add = async |transaction: &Transaction<'_>| {
            transaction.query(insert, &[&version, &paths, &bodies]).await?;
            transaction.query(prune, &[&BUILDS_KEPT]).await.map(drop)
        };
        self.db.transact(LONG_TIME, add).await
    }

    async fn files(&self, version: &str) -> Result<Vec<WebFile>, StoreError> {
        let select = "SELECT unnest(paths), unnest(bodies) FROM builds WHERE version = $1";
        let rows = self.db.query(select, &[&version]).await?;
        Ok(rows.iter().map(|row| (row.get(0), row.get(1))).collect())
    }
}
