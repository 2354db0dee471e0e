//! The tunnel programs: their flags, their command lines, and what a host should know of each.

use std::{
    env::consts::{ARCH, OS},
    ffi::OsString,
    io::{ErrorKind, Write},
    process::{Command, Stdio},
};

use tempfile::{NamedTempFile, TempPath};

use super::{ShareError, process::CommandLine};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "A public link from home")]
pub struct ShareFlags {
    /// Open a public link through a tunnel, with no domain or open port
    #[arg(long, env = "PHOTOFINISH_SHARE", value_name = "TUNNEL", ignore_case = true)]
    #[arg(num_args = 0..=1, default_missing_value = "cloudflared")]
    #[arg(conflicts_with_all = ["share_command", "public_url", "domain", "tls_cert"])]
    share: Option<Service>,

    /// The same through this shell command, in which {port} is the local port to forward to
    #[arg(long, env = "PHOTOFINISH_SHARE_COMMAND", value_name = "COMMAND", hide_env_values = true)]
    #[arg(value_parser = share_command, conflicts_with_all = ["domain", "tls_cert"])]
    share_command: Option<String>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Service {
    /// No account, and a new link at each start
    #[value(aliases = ["cloudflare", "1", "true", "yes"])]
    Cloudflared,
    /// Funnel, whose link stays the same
    Tailscale,
}

impl ShareFlags {
    pub fn is_on(&self) -> bool {
        self.share.is_some() || self.share_command.is_some()
    }

    /// Whose service carries the traffic, and whether the link will last.
    pub fn terms(&self) -> Option<&'static str> {
        Some(match self.share {
            Some(Service::Cloudflared) => {
                "Cloudflare carries the traffic, and can read it. It offers this for testing, under\n\
                 its own terms, with no promise of uptime. The link changes at each start.\n\
                 For one that lasts, use --share=tailscale."
            }
            Some(Service::Tailscale) => {
                "Tailscale's Funnel carries the traffic. The link stays the same from week to week."
            }
            None => {
                self.share_command.as_ref()?;
                "The service in --share-command carries the traffic, and decides how long the link lasts."
            }
        })
    }
}

fn share_command(typed: &str) -> Result<String, &'static str> {
    let command = typed.contains("{port}").then(|| typed.trim().into());
    command.ok_or("write {port} where the command takes the local port to forward to")
}

pub(super) enum Provider {
    /// Without a `config` of ours, the rules in the user's own would override `--url`.
    Cloudflared {
        config: TempPath,
    },
    Tailscale,
    Command(String),
}

impl Provider {
    /// Fails if the program is not installed.
    pub fn new(flags: &ShareFlags) -> Result<Self, ShareError> {
        match (&flags.share_command, flags.share) {
            (Some(command), _) => Ok(Self::Command(command.clone())),
            (None, Some(Service::Tailscale)) => {
                require("tailscale", install_tailscale)?;
                Ok(Self::Tailscale)
            }
            (None, _) => {
                require("cloudflared", install_cloudflared)?;
                let mut config = NamedTempFile::with_suffix(".yml")?;
                config.write_all(b"no-autoupdate: true\n")?;
                Ok(Self::Cloudflared { config: config.into_temp_path() })
            }
        }
    }

    /// For the log. A command of the host's may hold a password.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Cloudflared { .. } => "cloudflared",
            Self::Tailscale => "tailscale",
            Self::Command(_) => "--share-command",
        }
    }

    pub fn command(&self, port: u16) -> CommandLine {
        let words = |line: String| Vec::from_iter(line.split(' ').map(OsString::from));
        match self {
            // By default it insists on QUIC, which many networks block, and takes 30 s to stop.
            Self::Cloudflared { config } => {
                let mut words = words(format!(
                    "tunnel --no-autoupdate --protocol http2 --grace-period 1s \
                     --url http://127.0.0.1:{port} --config"
                ));
                words.push(config.into());
                CommandLine::Program(self.name(), words)
            }
            Self::Tailscale => CommandLine::Program(self.name(), words(format!("funnel {port}"))),
            Self::Command(line) => CommandLine::Shell(line.replace("{port}", &port.to_string())),
        }
    }
}

fn require(program: &'static str, install: fn() -> String) -> Result<(), ShareError> {
    match Command::new(program).arg("--version").stdin(Stdio::null()).output() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            Err(ShareError::Missing { program, install: install() })
        }
        ran => Ok(ran.map(drop)?),
    }
}

fn install_cloudflared() -> String {
    let processor = match ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        other => other,
    };
    match OS {
        "macos" => "`brew install cloudflared`".into(),
        "windows" => "`winget install --id Cloudflare.cloudflared`, then open a new window".into(),
        _ => format!(
            "`curl -fLO https://github.com/cloudflare/cloudflared/releases/latest/download/\
             cloudflared-linux-{processor} && sudo install cloudflared-linux-{processor} \
             /usr/local/bin/cloudflared`"
        ),
    }
}

fn install_tailscale() -> String {
    let install = match OS {
        "macos" => "brew install tailscale",
        "windows" => "winget install --id Tailscale.Tailscale",
        _ => "curl -fsSL https://tailscale.com/install.sh | sh",
    };
    format!("`{install}`, then sign in with `tailscale up`")
}
