//! The one thread that writes. Whatever is waiting when it is free shares one transaction.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{schema, wal};
use crate::store::StoreError;

/// A durable transaction costs far more CPU than a row in it, so a busy server starts one this
/// often at most. A quiet server never waits. `docs/performance.md` weighs the figure.
const SPACING: Duration = Duration::from_millis(4);
/// How often a write is tried while writes fail. A balancer may have sent all players elsewhere.
const PROBE_EVERY: Duration = Duration::from_secs(1);
/// Rows written between checkpoints. It keeps the log to a few megabytes.
const CHECKPOINT_ROWS: u64 = 1000;

/// The number of rows that a write changed.
type Answer = Result<usize, StoreError>;
/// It runs again if its transaction has to be repeated.
type Write = Box<dyn Fn(&Connection) -> Answer + Send>;

/// The queue needs no bound of its own: a room, or a request, has one write in it at most.
pub(super) struct Writer {
    running: Option<(mpsc::Sender<Job>, thread::JoinHandle<()>)>,
    healthy: Arc<AtomicBool>,
}

struct Job {
    write: Write,
    answer: oneshot::Sender<Answer>,
}

impl Writer {
    pub fn spawn(db: Connection) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let healthy = Arc::new(AtomicBool::new(true));
        let health = Arc::clone(&healthy);
        let thread = thread::Builder::new().name("store".into());
        let thread = thread.spawn(move || serve(db, &queue, &health))?;
        Ok(Self { running: Some((jobs, thread)), healthy })
    }

    pub async fn write(&self, write: impl Fn(&Connection) -> Answer + Send + 'static) -> Answer {
        let (answer, answered) = oneshot::channel();
        if let Some((jobs, _)) = &self.running {
            let _ = jobs.send(Job { write: Box::new(write), answer });
        }
        answered.await.map_err(|_| StoreError::Unavailable("the writer has stopped".into()))?
    }

    pub fn is_healthy(&self) -> bool {
        self.healthy.load(Ordering::Relaxed)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

fn serve(db: Connection, queue: &mpsc::Receiver<Job>, healthy: &AtomicBool) {
    let mut checkpointed_at = db.total_changes();
    loop {
        let first = match queue.recv_timeout(if healthy.load(Ordering::Relaxed) {
            Duration::MAX
        } else {
            PROBE_EVERY
        }) {
            Ok(first) => first,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                report(healthy, probe(&db).err().as_ref());
                continue;
            }
        };
        let began = Instant::now();
        let batch: Vec<_> = [first].into_iter().chain(queue.try_iter()).collect();
        let answers = commit(&db, &batch, healthy);
        for (job, answer) in batch.into_iter().zip(answers) {
            let _ = job.answer.send(answer);
        }
        if db.total_changes() - checkpointed_at >= CHECKPOINT_ROWS {
            // If it fails the log grows, and the next write reports a full disk.
            let _ = wal::checkpoint(&db, "PASSIVE");
            checkpointed_at = db.total_changes();
        }
        // Sleep now and not when the next write comes, which would wake this thread twice.
        thread::sleep(SPACING.saturating_sub(began.elapsed()));
    }
}

/// A write that meets damaged data fails alone. Any other failure fails the whole batch.
fn commit(db: &Connection, batch: &[Job], healthy: &AtomicBool) -> Vec<Answer> {
    let changes = db.total_changes();
    let made = transact(db, batch).or_else(|_| {
        // On a full disk the log cannot grow, but after a checkpoint its space is used again.
        let _ = wal::checkpoint(db, "RESTART");
        transact(db, batch)
    });
    // A transaction that wrote nothing does not show that writes work.
    if made.is_err() || db.total_changes() != changes {
        report(healthy, made.as_ref().err());
    }
    match made {
        Ok(made) => made.into_iter().map(Ok).collect(),
        Err(StoreError::Damaged(_)) if batch.len() > 1 => {
            batch.chunks(1).flat_map(|alone| commit(db, alone, healthy)).collect()
        }
        Err(error) => vec![Err(error); batch.len()],
    }
}

/// Not rusqlite's `Transaction`, which parses its `BEGIN` and its `COMMIT` every time.
fn transact(db: &Connection, batch: &[Job]) -> Result<Vec<usize>, StoreError> {
    let run = |sql| db.prepare_cached(sql)?.execute([]);
    let write_all = || {
        run("BEGIN IMMEDIATE")?;
        let made = batch.iter().map(|job| (job.write)(db)).collect::<Result<_, _>>()?;
        run("COMMIT")?;
        Ok(made)
    };
    // It fails, harmlessly, if SQLite has rolled back by itself.
    write_all().inspect_err(|_| drop(run("ROLLBACK")))
}

/// A write that changes nothing, to learn whether writes get through.
fn probe(db: &Connection) -> Result<(), StoreError> {
    Ok(db.pragma_update(None, "user_version", schema::version(db)?)?)
}

/// Logs a change of health, once.
fn report(healthy: &AtomicBool, failure: Option<&StoreError>) {
    let outage = failure.filter(|error| matches!(error, StoreError::Unavailable(_)));
    match (healthy.swap(outage.is_none(), Ordering::Relaxed), outage) {
        (true, Some(error)) => tracing::error!(
            "cannot store moves: {error}. Games wait, and lose nothing. Free some space on the \
             data directory's disk, and they resume by themselves"
        ),
        (false, None) => tracing::info!("moves can be stored again, and games resume"),
        _ => {}
    }
}
