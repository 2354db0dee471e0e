//! `--share-command` through a real `sshd` on loopback.

use std::process::Stdio;

use photofinish_tests::{ServerProcess, Site, eventually, free_address, output_of, program};
use tokio::{net::TcpStream, process::Command};

use crate::{guess, running_game, use_up_guesses};

#[tokio::test]
async fn a_game_is_played_through_ssh_whose_visitors_cannot_choose_their_address() {
    let Some(sshd) = program("sshd", "openssh-server") else { return };
    let (dir, relay, public) = (tempfile::tempdir().unwrap(), free_address(), free_address());
    let key = dir.path().join("key").display().to_string();
    output_of(Command::new("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f", &key])).await;
    // Run by root, sshd needs this folder. Run by anybody else, it does not.
    let _ = std::fs::create_dir("/run/sshd");
    let mut sshd = Command::new(sshd);
    sshd.args(["-D", "-f", "/dev/null", "-h", &key, "-oStrictModes=no", "-oPidFile=none"]);
    sshd.args([format!("-oListenAddress={relay}"), format!("-oAuthorizedKeysFile={key}.pub")]);
    let _sshd = sshd.stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    eventually("sshd", async || TcpStream::connect(relay).await.is_ok()).await;

    let ssh = format!(
        "ssh -F /dev/null -i {key} -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null \
         -p {} -R {public}:127.0.0.1:{{port}} 127.0.0.1 'echo Your link: http://{public}; cat'",
        relay.port()
    );
    let mut command = ServerProcess::command(dir.path());
    command.env("NO_PROXY", "127.0.0.1").args(["--share-command", &ssh]);
    let server = ServerProcess::spawn(command.args(["--unlimited-from", "127.0.0.1"])).await;
    let site = Site::at(public);
    assert_eq!(server.link(1).await, site.url());
    running_game(&site).await;

    server.logs("hides its visitors' addresses").await;
    use_up_guesses(&site, &[("x-forwarded-for", "203.0.113.1")]).await;
    assert_eq!(guess(&site, &[("x-forwarded-for", "203.0.113.2")]).await, 429);
    assert_eq!(guess(&server, &[]).await, 404);

    server.kill().await;
    eventually("the relay to close", async || TcpStream::connect(public).await.is_err()).await;
}
