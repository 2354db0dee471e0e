//! What real play costs, on each kind of server.

use std::{path::Path, process, time::Duration};

use clap::{ValueEnum, value_parser};
use photofinish_tests::{
    DOMAIN, ServerProcess, Site, TestPostgres, TestRoot, free_address,
    load::{Meter, Pastime, RealCrowd, Spent, family_cpu, on_disk, pinned_server},
    percentile,
};
use tokio::time::sleep;

use crate::{
    report::{Column, Figure, Report, figures},
    window::noise,
};

/// A core carries as many players as would keep it so busy.
const CARRYING_SHARE: f64 = 0.5;
/// A core that is busier puts work off, and so makes each player look cheaper.
const BUSIEST_PERCENT: f64 = 90.0;
/// A phone gets 13 waking frames a second, less those that other frames replace.
const FEWEST_WAKES: f64 = 10.0;
/// The last game to start has left its countdown by then.
const SETTLING: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Plan {
    /// Those that get a column
    #[arg(long, value_delimiter = ',', default_value = "phones,tls,postgres,cluster,dr-shark")]
    cases: Vec<Case>,
    /// Each has four players. A case that fills a core is run again with half as many
    /// [default: 500, and 250 for cluster and dr-shark]
    #[arg(long, value_parser = value_parser!(u32).range(1..=4000))]
    rooms: Option<u32>,
    /// Seconds of play before measuring [default: 8, and 35 for dr-shark]
    #[arg(long)]
    warmup: Option<u64>,
    /// Seconds to measure
    #[arg(long, default_value_t = 25, value_parser = value_parser!(u64).range(1..))]
    seconds: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Case {
    /// Face Up on SQLite, with four claims a race, `shown` and the waking frames
    Phones,
    /// The same over the server's own TLS
    Tls,
    /// The same on PostgreSQL
    Postgres,
    /// The same on three nodes, which share the one core
    Cluster,
    /// Dr. Shark on SQLite, where everybody dives at once and shows their hand
    DrShark,
}

/// The processes of one case. The nodes are dropped first.
struct Servers {
    nodes: Vec<ServerProcess>,
    sites: Vec<Site>,
    /// It runs on the players' core.
    postgres: Option<TestPostgres>,
}

impl Case {
    fn title(self) -> &'static str {
        match self {
            Self::Phones => "Face Up",
            Self::Tls => "over TLS",
            Self::Postgres => "PostgreSQL, one node",
            Self::Cluster => "PostgreSQL, three nodes",
            Self::DrShark => "Dr. Shark together",
        }
    }

    async fn start(self, dir: &Path) -> Servers {
        if self == Self::Tls {
            let (root, https) = (TestRoot::default(), free_address());
            let [cert, key] = root.issue(DOMAIN, dir).map(|it| it.display().to_string());
            let listen = https.to_string();
            let flags = ["--tls-cert", &cert, "--tls-key", &key, "--https-listen", &listen];
            let node = pinned_server(dir, &flags).await;
            node.link(1).await;
            let sites = vec![Site::over_https(https, root.trust())];
            return Servers { nodes: vec![node], sites, postgres: None };
        }
        let (mut nodes, mut postgres) = (Vec::new(), None);
        if matches!(self, Self::Postgres | Self::Cluster) {
            let url = postgres.insert(TestPostgres::start().await.expect("PostgreSQL")).url();
            for _ in 0..if self == Self::Cluster { 3 } else { 1 } {
                nodes.push(pinned_server(dir, &["--database-url", &url]).await);
            }
        } else {
            nodes.push(pinned_server(dir, &[]).await);
        }
        Servers { sites: nodes.iter().map(|node| Site::clone(node)).collect(), nodes, postgres }
    }
}

impl Servers {
    fn meters(&self) -> Vec<Meter> {
        self.nodes.iter().map(|node| Meter::on(node.id())).collect()
    }

    fn resident_kib(&self) -> f64 {
        self.meters().iter().map(Meter::resident_kib).sum()
    }

    fn postgres_cpu(&self) -> Option<Duration> {
        self.postgres.as_ref().map(|postgres| family_cpu(postgres.id()))
    }
}

impl Plan {
    pub fn sockets(&self) -> u64 {
        self.cases.iter().map(|&case| u64::from(self.rooms(case)) * 4).max().unwrap_or(0)
    }

    fn rooms(&self, case: Case) -> u32 {
        self.rooms.unwrap_or(if matches!(case, Case::Cluster | Case::DrShark) { 250 } else { 500 })
    }

    pub async fn measure(&self) -> Report {
        let mut columns = Vec::new();
        for &case in &self.cases {
            columns.push(self.column(case).await);
        }
        let mut report = Report::new(columns);
        report.check_views();
        let claim = format!("Face Up's players got at least {FEWEST_WAKES} waking frames a second");
        report.check_each("wakes", &claim, |wakes| wakes >= FEWEST_WAKES);
        report
    }

    async fn column(&self, case: Case) -> Column {
        let mut rooms = self.rooms(case);
        loop {
            eprintln!("{}, with {rooms} rooms", case.title());
            let column =
                Column { title: case.title().into(), runs: vec![self.run(case, rooms).await] };
            let busiest = column.median("server_percent").max(column.median("players_percent"));
            if busiest <= BUSIEST_PERCENT {
                return column;
            }
            assert!(rooms > 1, "one room keeps a core {busiest:.0}% busy");
            eprintln!("  a core was {busiest:.0}% busy, which is too much to measure");
            rooms /= 2;
        }
    }

    async fn run(&self, case: Case, rooms: u32) -> Vec<Figure> {
        // The starts are spread over the length of one race, or of one round.
        let (pastime, warmup) = match case {
            Case::DrShark => (Pastime::DrSharkTogether, 35),
            _ => (Pastime::FaceUp, 8),
        };
        let warmup = Duration::from_secs(self.warmup.unwrap_or(warmup));
        let dir = on_disk();
        let servers = case.start(dir.path()).await;
        sleep(Duration::from_secs(1)).await;
        let idle_kib = servers.resident_kib();

        eprintln!("  seating");
        let spread = warmup.saturating_sub(SETTLING);
        let crowd = RealCrowd::gather(&servers.sites, pastime, rooms, spread).await;
        eprintln!("  warming up");
        sleep(warmup).await;
        eprintln!("  measuring");
        let postgres_before = servers.postgres_cpu();
        let (meters, own_meter) = (servers.meters(), Meter::on(process::id()));
        crowd.take_traffic();
        sleep(Duration::from_secs(self.seconds)).await;
        let (traffic, own) = (crowd.take_traffic(), own_meter.spent().share());
        let together = |all: Spent, one: Spent| Spent {
            user: all.user + one.user,
            system: all.system + one.system,
            ..all
        };
        let spent = meters.iter().map(Meter::spent).reduce(together).unwrap();
        let postgres = servers.postgres_cpu().zip(postgres_before);
        let postgres = postgres.map(|(after, before)| after.saturating_sub(before));
        let grown_kib = servers.resident_kib() - idle_kib;
        eprintln!("  checking");
        let wrong_views = crowd.stop().await;

        let players = f64::from(rooms * 4);
        let each = |count: u64| count as f64 / players / spent.wall.as_secs_f64();
        let each_us = |time: Duration| each(time.as_micros() as u64);
        let only_in = |game, value| if pastime == game { value } else { f64::NAN };
        let latency = |share| match &traffic.latencies_ms[..] {
            [] => f64::NAN,
            latencies => percentile(latencies.iter().copied(), share),
        };
        let own = own + postgres.unwrap_or_default().div_duration_f64(spent.wall);
        let hands = only_in(Pastime::DrSharkTogether, each(traffic.hands_heard));
        let [wakes, wake_bytes] =
            [traffic.wakes, traffic.wake_bytes].map(|it| only_in(Pastime::FaceUp, each(it)));
        let mut run = figures([
            ("players", "players", players),
            (
                "carried",
                "players on one core, kept half busy",
                players * CARRYING_SHARE / spent.share(),
            ),
            ("cpu_us", "CPU per player and second, µs", each_us(spent.cpu())),
            ("system_us", "  of which in the kernel", each_us(spent.system)),
            ("postgres_us", "  and PostgreSQL's, apart", postgres.map_or(f64::NAN, each_us)),
            ("player_kib", "memory per player, KiB", grown_kib / players),
            ("bytes", "bytes to a player, each second", each(traffic.bytes)),
            ("wake_bytes", "  of which waking frames, before TLS", wake_bytes),
            ("wakes", "waking frames to a player, each second", wakes),
            ("hands", "hands to a player, each second", hands),
            ("patches", "patches to a player, each second", each(traffic.patches)),
            ("moves", "moves by a player, each minute", 60.0 * each(traffic.moves)),
            ("p50_ms", "first claim to verdict applied, p50, ms", latency(0.5)),
            ("p99_ms", "first claim to verdict applied, p99, ms", latency(0.99)),
            ("server_percent", "all nodes, % of a core", 100.0 * spent.share()),
            ("players_percent", "players and PostgreSQL, % of a core", 100.0 * own),
            ("other_percent", "all else, % of a core", 100.0 * noise(spent, own)),
        ]);
        run.push(Figure::wrong_views(wrong_views));
        run
    }
}
