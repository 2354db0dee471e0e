//! Gives the server a core, and reads what it spends from Linux's `/proc`.

use std::{
    ffi::OsStr,
    fs,
    path::Path,
    time::{Duration, Instant},
};

use tempfile::TempDir;
use tokio::process::Command;

use crate::{ServerProcess, binary};

/// The unit of times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// Any program, on core 0.
pub fn pinned(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", "0"]).arg(program);
    command
}

/// Any build of the server. Rooms are created from 127.0.0.1, and every other address has its limits.
pub fn pinned_build(program: &Path, data_dir: &Path) -> Command {
    let mut command = pinned(program);
    command.args(["--listen", "127.0.0.1:0", "--unlimited-from", "127.0.0.1"]);
    command.arg("--data-dir").arg(data_dir);
    command
}

pub async fn pinned_server(data_dir: &Path, flags: &[&str]) -> ServerProcess {
    ServerProcess::spawn(pinned_build(&binary("photofinish-server"), data_dir).args(flags)).await
}

/// Moves this process to core 1.
pub fn pin_self() {
    let own = std::process::id().to_string();
    let pinned = std::process::Command::new("taskset").args(["-apc", "1", &own]).output();
    assert!(pinned.is_ok_and(|it| it.status.success()), "this needs Linux, taskset and two cores");
}

/// Ends this process, with advice, if it may not open so many.
pub fn allow_sockets(sockets: u64) {
    let needed = sockets + 100;
    let allowed = rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if allowed < needed {
        eprintln!("error: this needs {needed} open files, and `ulimit -Hn` allows {allowed}.");
        std::process::exit(2);
    }
}

/// Beside the build, because the usual temporary directory may be in memory, where a sync is free.
pub fn on_disk() -> TempDir {
    tempfile::tempdir_in(binary("photofinish-server").parent().unwrap()).unwrap()
}

/// What a process and its children, living or ended, have spent since it began.
pub fn family_cpu(parent: u32) -> Duration {
    let parent = parent.to_string();
    let ticks = fs::read_dir("/proc").unwrap().flatten().filter_map(|process| {
        let stat = fs::read_to_string(process.path().join("stat")).ok()?;
        let fields = Vec::from_iter(stat.rsplit_once(')')?.1.split_whitespace());
        let is_family = process.file_name() == *parent || fields[1] == parent;
        is_family.then(|| fields[11..15].iter().map(|it| it.parse::<u32>().unwrap()).sum::<u32>())
    });
    TICK * ticks.sum()
}

/// Reads one process.
#[derive(Clone, Copy)]
pub struct Meter {
    process: u32,
    since: Instant,
    before: Spent,
}

#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub wall: Duration,
    pub user: Duration,
    pub system: Duration,
    /// By cores 0 and 1 together, whatever ran on them.
    pub idle: Duration,
}

impl Meter {
    /// It counts from now.
    pub fn on(process: u32) -> Self {
        let meter = Self { process, since: Instant::now(), before: Spent::default() };
        Self { before: meter.spent(), ..meter }
    }

    pub fn spent(&self) -> Spent {
        let ticks =
            |line: &str, field| TICK * line.split_whitespace().nth(field).unwrap().parse().unwrap();
        let (stat, cores) = (self.read("stat"), fs::read_to_string("/proc/stat").unwrap());
        let (_name, stat) = stat.rsplit_once(')').unwrap();
        // Waiting for the disk is idle too.
        let idle = cores.lines().skip(1).take(2).map(|core| ticks(core, 4) + ticks(core, 5));
        Spent {
            wall: self.since.elapsed(),
            user: ticks(stat, 11) - self.before.user,
            system: ticks(stat, 12) - self.before.system,
            idle: idle.sum::<Duration>().saturating_sub(self.before.idle),
        }
    }

    pub fn resident_kib(&self) -> f64 {
        self.status_kib("VmRSS:")
    }

    pub fn peak_kib(&self) -> f64 {
        self.status_kib("VmHWM:")
    }

    fn status_kib(&self, name: &str) -> f64 {
        let status = self.read("status");
        let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        line.trim_end_matches("kB").trim().parse().unwrap()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.process)).unwrap()
    }
}

impl Spent {
    pub fn cpu(self) -> Duration {
        self.user + self.system
    }

    /// Of one core.
    pub fn share(self) -> f64 {
        self.cpu().div_duration_f64(self.wall)
    }
}
