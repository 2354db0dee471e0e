//! The one task that commits. Whatever is waiting when it is free shares one statement.

use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::timeout,
};

use super::database::Database;
use crate::{
    now,
    room::Commit,
    store::{
        Epoch, StoreError,
        retention::{self, Played},
    },
};

const BATCH: usize = 1000;
/// With nothing to commit for this long, an empty batch finds out whether commits would get through.
const PROBE_EVERY: Duration = Duration::from_secs(1);
/// A commit that is still under way after this long counts as ill health.
const SLOW: Duration = Duration::from_secs(1);

/// The queue needs no bound of its own: a room has one commit in it at most.
pub(super) struct Committer {
    jobs: mpsc::UnboundedSender<Job>,
    health: watch::Receiver<Health>,
}

#[derive(Clone, Copy, Default)]
struct Health {
    has_failed: bool,
    writing_since: Option<Instant>,
}

type Job = (Row, oneshot::Sender<Result<(), StoreError>>);

/// As `commit.sql` reads it.
#[derive(Serialize)]
struct Row {
    code: String,
    epoch: i64,
    clock_ms: u64,
    record: Option<String>,
    seated: bool,
    played: u8,
    header_id: Option<String>,
    /// The game's header, under its column's name.
    billing: Option<String>,
    finished: bool,
    weight: u32,
    dropped_game: Option<String>,
    game: Option<String>,
    first: u32,
    outcomes: Vec<String>,
}

impl Row {
    fn new(commit: &Commit, Epoch(epoch): Epoch) -> serde_json::Result<Self> {
        let (record, batch) = (commit.record.as_ref(), commit.batch.as_ref());
        let header = record.and_then(|record| record.game.as_ref());
        let outcomes = batch.iter().flat_map(|batch| &batch.outcomes);
        Ok(Self {
            code: commit.code.into(),
            epoch,
            clock_ms: commit.clock_ms,
            record: record.map(serde_json::to_string).transpose()?,
            seated: record.is_some_and(|record| record.is_used()),
            played: record.map_or(Played::Never, Played::of) as u8,
            header_id: header.map(|header| header.id.to_string()),
            billing: header.map(serde_json::to_string).transpose()?,
            finished: header.is_some_and(|header| header.finished),
            weight: retention::weight(commit.game_length),
            dropped_game: commit.dropped_game.as_ref().map(|id| id.to_string()),
            game: batch.map(|batch| batch.game.to_string()),
            first: batch.map_or(0, |batch| batch.first),
            outcomes: outcomes.map(serde_json::to_string).collect::<Result<_, _>>()?,
        })
    }
}

impl Committer {
    pub fn spawn(db: Database) -> Self {
        let (jobs, mut queue) = mpsc::unbounded_channel();
        let (report, health) = watch::channel(Health::default());
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while timeout(PROBE_EVERY, queue.recv_many(&mut batch, BATCH)).await != Ok(0) {
                report.send_modify(|health| health.writing_since = Some(now()));
                let made = write(&db, &batch).await;
                let before =
                    report.send_replace(Health { has_failed: made.is_err(), writing_since: None });
                if let (Err(error), false) = (&made, before.has_failed) {
                    tracing::error!("cannot store moves: {error}. Games wait, and lose nothing");
                }
                for (row, answer) in batch.drain(..) {
                    let _ = answer.send(match &made {
                        Ok(made) if made.contains(&row.epoch) => Ok(()),
                        Ok(_) => Err(StoreError::Lost("it is deleted, or another node's".into())),
                        Err(error) => Err(error.clone()),
                    });
                }
            }
        });
        Self { jobs, health }
    }

    pub fn is_healthy(&self) -> bool {
        let Health { has_failed, writing_since } = *self.health.borrow();
        !has_failed && writing_since.is_none_or(|since| now() - since < SLOW)
    }

    pub async fn commit(&self, commit: &Commit, epoch: Epoch) -> Result<(), StoreError> {
        let (answer, answered) = oneshot::channel();
        let _ = self.jobs.send((Row::new(commit, epoch)?, answer));
        answered.await.map_err(|_| StoreError::Lost("the writer has stopped".into()))?
    }
}

/// The epochs whose commits were made.
async fn write(db: &Database, batch: &[Job]) -> Result<Vec<i64>, StoreError> {
    let rows = serde_json::to_string(&Vec::from_iter(batch.iter().map(|(row, _)| row)))?;
    let made = db.query(include_str!("commit.sql"), &[&rows]).await?;
    Ok(made.iter().map(|row| row.get(0)).collect())
}
