//! Reads `--database-url` and the `PG…` variables, which mean what they do to `psql`.

use std::time::Duration;

use tokio_postgres::{
    Config,
    config::{SslMode, TargetSessionAttrs},
};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{
    ConnectError,
    tls::{self, Check},
};
use crate::env_values;

/// Variables that give an option which the URL leaves out, with that option's name.
const OPTION_VARIABLES: [(&str, &str); 8] = [
    ("PGSSLMODE", "sslmode"),
    ("PGSSLROOTCERT", "sslrootcert"),
    ("PGSSLNEGOTIATION", "sslnegotiation"),
    ("PGCHANNELBINDING", "channel_binding"),
    ("PGCONNECT_TIMEOUT", "connect_timeout"),
    ("PGHOSTADDR", "hostaddr"),
    ("PGOPTIONS", "options"),
    ("PGTARGETSESSIONATTRS", "target_session_attrs"),
];

/// Ignoring one of these could give another database, or a less safe connection, than was meant.
const UNSUPPORTED_VARIABLES: [&str; 12] = [
    "PGGSSENCMODE",
    "PGREQUIREAUTH",
    "PGREQUIREPEER",
    "PGREQUIRESSL",
    "PGSERVICE",
    "PGSSLCERT",
    "PGSSLCERTMODE",
    "PGSSLCRL",
    "PGSSLCRLDIR",
    "PGSSLKEY",
    "PGSSLMAXPROTOCOLVERSION",
    "PGSSLMINPROTOCOLVERSION",
];

pub(super) struct Target {
    pub config: Config,
    pub tls: MakeRustlsConnect,
}

impl Target {
    pub fn parse(url: &str) -> Result<Self, ConnectError> {
        // A password may really hold quotes or spaces, so it loses only a line's ending.
        Self::parse_with(url, |name| match name {
            "PGPASSWORD" => {
                env_values::raw(name).map(|it| it.trim_end_matches(['\r', '\n']).into())
            }
            _ => env_values::get(name),
        })
    }

    fn parse_with(url: &str, env: impl Fn(&str) -> Option<String>) -> Result<Self, ConnectError> {
        let (place, query) = url.trim().split_once('?').unwrap_or((url.trim(), ""));
        if !["postgres://", "postgresql://"].iter().any(|scheme| place.starts_with(scheme)) {
            return Err(ConnectError::Url("is not a PostgreSQL URL"));
        }
        // What follows a stray `@` would be taken for the host, and so be shown in an error.
        if place.matches('@').count() > 1 || query.contains('@') {
            return Err(ConnectError::Url("needs @ and ? in a password written as %40 and %3F"));
        }
        let is_asked_for = |name: &&str| env(name).is_some_and(|value| value != "disable");
        if let Some(name) = UNSUPPORTED_VARIABLES.into_iter().find(is_asked_for) {
            return Err(ConnectError::Variable(name));
        }
        let options = with_defaults(query, &env);
        let option = |name| options.iter().find(|(key, _)| key == name).map(|(_, value)| &**value);
        let authority = option("sslrootcert");
        // Any site can get a certificate from the system's authorities, so with them the name counts.
        let has_own_authority = authority.is_some_and(|file| file != "system");
        let checked = if has_own_authority { Check::Authority } else { Check::AuthorityAndName };
        let (mode, check) = match option("sslmode") {
            Some("disable") => (SslMode::Disable, Check::Nothing),
            Some("allow" | "prefer") | None if authority.is_none() => {
                (SslMode::Prefer, Check::Nothing)
            }
            Some("require") if authority.is_none() => (SslMode::Require, Check::Nothing),
            Some("allow" | "prefer" | "require" | "verify-ca") | None => {
                (SslMode::Require, checked)
            }
            Some("verify-full") => (SslMode::Require, Check::AuthorityAndName),
            Some(_) => return Err(ConnectError::Url("or PGSSLMODE has an unknown sslmode")),
        };
        // The library reads every option but those two, whose values it does not all know.
        let mut others = Vec::new();
        for (key, value) in
            options.iter().filter(|(key, _)| key != "sslmode" && key != "sslrootcert")
        {
            let pair = format!("{}={}", encode(key), encode(value));
            let alone = format!("postgres://?{pair}").parse::<Config>();
            others.push(alone.map(|_| pair).map_err(|_| ConnectError::Option(key.clone()))?);
        }
        let mut config: Config = format!("{place}?{}", others.join("&"))
            .parse()
            .map_err(|_| ConnectError::Url("has a host or a port that cannot be read"))?;
        fill_in(&mut config, place, &env)?;
        choose_defaults(config.ssl_mode(mode), |name| option(name).is_none());
        Ok(Self { config, tls: MakeRustlsConnect::new(tls::config(check, authority)?) })
    }
}

/// Where libpq's own default would do this server harm.
fn choose_defaults(config: &mut Config, is_unset: impl Fn(&'static str) -> bool) {
    if is_unset("application_name") {
        config.application_name("photofinish");
    }
    // One of several hosts may be a standby, which only reads.
    if is_unset("target_session_attrs") && config.get_hosts().len() > 1 {
        config.target_session_attrs(TargetSessionAttrs::ReadWrite);
    }
    // A provider's gateway forgets an idle connection long before the usual two hours.
    if is_unset("keepalives_idle") {
        config.keepalives_idle(Duration::from_secs(30));
    }
    if is_unset("keepalives_interval") {
        config.keepalives_interval(Duration::from_secs(5));
    }
}

/// The query's options, and then those of the variables.
fn with_defaults(query: &str, env: impl Fn(&str) -> Option<String>) -> Vec<(String, String)> {
    // To PostgreSQL a `+` is itself, and not a space.
    let query = query.replace('+', "%2B");
    let mut options = Vec::from_iter(url::form_urlencoded::parse(query.as_bytes()).into_owned());
    for (variable, name) in OPTION_VARIABLES {
        if options.iter().all(|(key, _)| key != name) {
            options.extend(env(variable).map(|value| (name.to_owned(), value)));
        }
    }
    options
}

fn encode(value: &str) -> String {
    String::from_iter(url::form_urlencoded::byte_serialize(value.as_bytes())).replace('+', "%20")
}

/// Takes from the variables whatever part of the address and the login the URL leaves out.
fn fill_in(
    config: &mut Config,
    place: &str,
    env: impl Fn(&str) -> Option<String>,
) -> Result<(), ConnectError> {
    if let (None, Some(user)) = (config.get_user(), env("PGUSER")) {
        config.user(user);
    }
    if let (None, Some(name)) = (config.get_dbname(), env("PGDATABASE")) {
        config.dbname(name);
    }
    if let ([], Some(host)) = (config.get_hosts(), env("PGHOST")) {
        config.host(host);
    }
    match (config.get_password(), env("PGPASSWORD")) {
        (None, Some(password)) => _ = config.password(password),
        (None, None) if env("PGPASSFILE").is_some() => {
            return Err(ConnectError::Variable("PGPASSFILE"));
        }
        _ => {}
    }
    let Some(port) = env("PGPORT") else { return Ok(()) };
    let port = port.trim().parse().map_err(|_| ConnectError::Variable("PGPORT"))?;
    match config.get_ports() {
        [] => _ = config.port(port),
        // The library gives 5432 to a host with no port, and that cannot be taken back.
        [5432] if port != 5432 && !place.contains(":5432") => {
            return Err(ConnectError::Url("has no port while PGPORT is set: put the port in it"));
        }
        _ => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(url: &str, variables: &[(&str, &str)]) -> Result<Config, String> {
        let env = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        Target::parse_with(url, env).map(|it| it.config).map_err(|error| error.to_string())
    }

    #[test]
    fn a_variable_gives_what_the_url_leaves_out() {
        let variables = [
            ("PGSSLMODE", "verify-full"),
            ("PGHOST", "db"),
            ("PGPORT", "6432"),
            ("PGUSER", "games"),
            ("PGDATABASE", "family"),
            ("PGOPTIONS", "-c a=b+c"),
        ];
        let config = parse("postgres://", &variables).unwrap();
        assert_eq!((config.get_ssl_mode(), config.get_ports()), (SslMode::Require, &[6432][..]));
        assert_eq!((config.get_user(), config.get_dbname()), (Some("games"), Some("family")));
        assert_eq!((config.get_hosts().len(), config.get_options()), (1, Some("-c a=b+c")));

        let config = parse("postgres://me@here:1/mine?sslmode=disable", &variables).unwrap();
        assert_eq!((config.get_ssl_mode(), config.get_ports()), (SslMode::Disable, &[1][..]));
        assert_eq!((config.get_user(), config.get_dbname()), (Some("me"), Some("mine")));
    }

    #[test]
    fn an_option_that_cannot_be_honoured_is_refused_by_name() {
        for option in ["pgbouncer=true", "sslcert=a.pem", "target_session_attrs=standby"] {
            let error = parse(&format!("postgres://me@here/mine?connect_timeout=5&{option}"), &[]);
            assert!(error.unwrap_err().contains(option.split('=').next().unwrap()), "{option}");
        }
    }

    #[test]
    fn a_standby_is_passed_over_and_an_idle_connection_is_kept_alive_unless_the_url_says_otherwise()
    {
        let chosen = |query| {
            let config = parse(&format!("postgres://me@one,two/mine{query}"), &[]).unwrap();
            (config.get_target_session_attrs(), config.get_keepalives_idle().as_secs())
        };
        assert_eq!(chosen(""), (TargetSessionAttrs::ReadWrite, 30));
        assert_eq!(
            chosen("?target_session_attrs=any&keepalives_idle=9"),
            (TargetSessionAttrs::Any, 9)
        );
    }

    #[test]
    fn no_garbled_url_panics_or_shows_its_password() {
        for url in crate::garbled::texts(&[
            "postgres://me:hunter2@a:1,b/db?sslmode=require&options=-c%20a",
        ]) {
            let error = parse(&url, &[]).err().unwrap_or_default();
            assert!(!error.contains("hunter2"), "{url:?}: {error}");
        }
    }

    #[test]
    fn a_variable_that_cannot_be_honoured_is_refused_by_name() {
        for name in UNSUPPORTED_VARIABLES.into_iter().chain(["PGSSLMODE", "PGPASSFILE", "PGPORT"]) {
            let error = parse("postgres://me@here/mine", &[(name, "1")]).unwrap_err();
            assert!(error.contains(name), "{error}");
        }
    }
}
