//! The server's flags. Each is also an environment variable.

use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    num::NonZeroU16,
    path::PathBuf,
};

use clap::builder::{BoolishValueParser, PathBufValueParser, TypedValueParser};
use etcetera::BaseStrategy;
use ipnet::IpNet;
use url::{Host, Url};

use crate::{
    https::HttpsFlags,
    limits::GAMES_STORED,
    listen,
    logging::LogFormat,
    share::ShareFlags,
    store::{Keep, Retention},
};

#[derive(Clone, Debug, clap::Parser)]
pub struct Config {
    /// The address and port to listen on. The variable PORT changes the default
    #[arg(long, env = "PHOTOFINISH_LISTEN", value_name = "ADDR", value_parser = listen::parse)]
    #[arg(default_value = "0.0.0.0:8080", global = true)]
    pub listen: SocketAddr,

    /// Where games are stored
    #[arg(long, env = "PHOTOFINISH_DATA_DIR", value_name = "DIR", global = true)]
    #[arg(default_value_os_t = usual_data_dir())]
    #[arg(value_parser = PathBufValueParser::new().try_map(std::path::absolute))]
    pub data_dir: PathBuf,

    /// Store games in PostgreSQL, with any number of other nodes, and not in --data-dir
    #[arg(long, env = "PHOTOFINISH_DATABASE_URL", value_name = "URL", value_parser = secret)]
    #[arg(hide_env_values = true, global = true)]
    pub database_url: Option<Secret>,

    /// Where other nodes reach this one [default: --listen, or this machine's only address]
    #[arg(long, env = "PHOTOFINISH_ADVERTISE", value_name = "ADDR", value_parser = host_and_port)]
    pub advertise: Option<String>,

    /// The address that players use, for links and QR codes
    #[arg(long, env = "PHOTOFINISH_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    #[arg(global = true)]
    pub public_url: Option<Url>,

    /// Serve under this path, like /games [default: the path of --public-url]
    #[arg(long, env = "PHOTOFINISH_BASE_PATH", value_name = "PATH", value_parser = base_path)]
    base_path: Option<String>,

    /// Believe X-Forwarded-For and X-Forwarded-Host from these addresses
    #[arg(long, env = "PHOTOFINISH_TRUSTED_PROXY", value_name = "CIDR", value_parser = networks)]
    trusted_proxy: Vec<Networks>,

    /// Apply no per-address limit and no message-rate limit to these addresses
    #[arg(long, env = "PHOTOFINISH_UNLIMITED_FROM", value_name = "CIDR", value_parser = networks)]
    unlimited_from: Vec<Networks>,

    /// Let only those who know this key create rooms. Joining needs no key
    #[arg(long, env = "PHOTOFINISH_CREATE_KEY", value_name = "KEY", value_parser = secret)]
    #[arg(hide_env_values = true)]
    pub create_key: Option<Secret>,

    /// How long a room in which somebody played is kept after its last visit, like 30d or 6months
    #[arg(long, env = "PHOTOFINISH_KEEP_ROOMS", value_name = "TIME", default_value = "forever")]
    pub keep_rooms: Keep,

    /// How long a finished game is kept
    #[arg(long, env = "PHOTOFINISH_KEEP_GAMES", value_name = "TIME", default_value = "forever")]
    pub keep_games: Keep,

    /// Serve Prometheus metrics at /metrics on this address, like 127.0.0.1:9090
    #[arg(long, env = "PHOTOFINISH_METRICS_LISTEN", value_name = "ADDR", value_parser = listen::parse)]
    pub metrics_listen: Option<SocketAddr>,

    /// How the log is written. RUST_LOG sets its level
    #[arg(long, env = "PHOTOFINISH_LOG_FORMAT", value_name = "FORMAT", default_value = "plain")]
    #[arg(ignore_case = true)]
    pub log_format: LogFormat,

    /// Open this server's page in a browser
    #[arg(long, env = "PHOTOFINISH_OPEN", value_parser = BoolishValueParser::new())]
    pub open: bool,

    #[command(flatten)]
    pub share: ShareFlags,

    #[command(flatten)]
    pub https: HttpsFlags,
}

/// One flag's list.
#[derive(Clone, Debug)]
struct Networks(Vec<IpNet>);

/// Never printed by accident.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

impl Config {
    pub fn retention(&self) -> Retention {
        Retention { rooms: self.keep_rooms, games: self.keep_games, most_games: GAMES_STORED }
    }

    pub fn trusted_proxies(&self) -> impl Iterator<Item = &IpNet> {
        self.trusted_proxy.iter().flat_map(|list| &list.0)
    }

    pub fn unlimited_networks(&self) -> Vec<IpNet> {
        self.unlimited_from.iter().flat_map(|list| list.0.clone()).collect()
    }

    /// Like `/games`, or empty.
    pub fn base_path(&self) -> &str {
        let of_public_url = self.public_url.as_ref().map(|url| url.path().trim_end_matches('/'));
        self.base_path.as_deref().or(of_public_url).unwrap_or_default()
    }
}

fn usual_data_dir() -> PathBuf {
    let usual = etcetera::base_strategy::choose_native_strategy().map(|it| it.data_dir());
    usual.unwrap_or_default().join("photofinish-server")
}

fn public_url(typed: &str) -> Result<Url, &'static str> {
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && (url.username(), url.password(), url.query(), url.fragment())
                == ("", None, None, None)
            && base_path(url.path()).is_ok()
    };
    Url::parse(typed).ok().filter(is_plain).ok_or("give an address like https://example.org/games")
}

fn base_path(typed: &str) -> Result<String, &'static str> {
    let segments = typed.trim().split('/').filter(|segment| !segment.is_empty());
    let is_plain = |segment: &str| {
        segment.chars().all(|c| c.is_ascii_alphanumeric() || "-_.~".contains(c))
            && !segment.starts_with('.')
    };
    let path = segments.map(|segment| is_plain(segment).then(|| format!("/{segment}")));
    path.collect::<Option<_>>().ok_or("give a path of letters, digits and hyphens, like /games")
}

fn networks(typed: &str) -> Result<Networks, &'static str> {
    let network =
        |typed: &str| typed.parse::<IpAddr>().map(IpNet::from).ok().or(typed.parse().ok());
    let items = typed.split([',', ';', ' ']).filter(|item| !item.is_empty());
    let all = items.map(network).collect::<Option<_>>();
    all.map(Networks).ok_or("give addresses or ranges, like 10.0.0.0/8")
}

fn secret(typed: &str) -> Result<Secret, &'static str> {
    let secret = Some(typed.trim()).filter(|secret| !secret.is_empty());
    secret.map(|secret| Secret(secret.into())).ok_or("give a value, or leave it out")
}

fn host_and_port(typed: &str) -> Result<String, &'static str> {
    let typed = typed.trim().trim_start_matches("http://").trim_end_matches('/');
    let is_reachable = |(host, port): (&str, &str)| {
        port.parse::<NonZeroU16>().is_ok()
            && !["0.0.0.0", "[::]"].contains(&host)
            && Host::parse(host).is_ok()
    };
    let address = typed.rsplit_once(':').is_some_and(is_reachable).then(|| typed.into());
    address.ok_or("give a host and a port that other nodes can reach, like 10.0.0.2:8080")
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    fn parse(flags: &str) -> Result<Config, String> {
        Config::try_parse_from(["server"].into_iter().chain(flags.split(' ')))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn ordinary_ways_to_write_a_flag_all_work() {
        for typed in ["9000", ":9000", "0.0.0.0:9000"] {
            assert_eq!(listen::parse(typed).unwrap().to_string(), "0.0.0.0:9000");
        }
        for flags in ["--base-path games", "--base-path /games/", "--public-url http://a/games/"] {
            assert_eq!(parse(flags).unwrap().base_path(), "/games");
        }
        assert_eq!(parse("--base-path /").unwrap().base_path(), "");
        let config = parse("--trusted-proxy 10.0.0.1,fd00::/8,").unwrap();
        assert_eq!(
            format!("{:?}", Vec::from_iter(config.trusted_proxies())),
            "[10.0.0.1/32, fd00::/8]"
        );
    }

    #[test]
    fn no_garbled_value_panics_or_gives_a_base_path_that_could_leave_an_attribute() {
        let good = ["https://a.example/games/", "/games", "[::1]:8080", "10.0.0.0/8,::1", "1h30m"];
        for typed in crate::garbled::texts(&good) {
            let _ = (
                networks(&typed),
                host_and_port(&typed),
                listen::parse(&typed),
                typed.parse::<Keep>(),
            );
            let paths =
                [base_path(&typed).ok(), public_url(&typed).ok().map(|url| url.path().into())];
            assert!(
                !paths.iter().flatten().any(|path| path.contains(['"', '<', ' '])),
                "{typed:?}"
            );
        }
    }

    #[test]
    fn a_bad_flag_is_named_with_what_is_allowed() {
        for (flags, named, allowed) in [
            ("--lisen 80", "--lisen", "--listen"),
            ("--listen 0.0.0.0:99999", "--listen", "0.0.0.0:8080"),
            ("--public-url example.org", "--public-url", "https://"),
            ("--base-path /a<b", "--base-path", "/games"),
            ("--trusted-proxy 10.0.0.0/33", "--trusted-proxy", "10.0.0.0/8"),
            ("--keep-rooms 7", "--keep-rooms", "7d"),
            ("--keep-games 6m", "--keep-games", "6months"),
            ("--domain a.org:8443", "--domain", "games.example.org"),
            ("--tls-cert a.pem", "--tls-cert", "--tls-key"),
            ("--share=ngrok", "--share", "tailscale"),
            ("--share --domain a.org", "--share", "--domain"),
            ("--share-command ssh", "--share-command", "{port}"),
        ] {
            let error = parse(flags).unwrap_err();
            assert!(error.contains(named) && error.contains(allowed), "{error}");
        }
    }
}
