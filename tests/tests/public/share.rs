//! `--share`, with scripts in place of the tunnel programs, and nginx in place of their services.

use std::path::Path;

use photofinish_tests::{Nginx, ServerProcess, Site, error_of, eventually, installed, output_of};
use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

use crate::{guess, running_game, stand_in, use_up_guesses};

/// Each start leaves its arguments and the id of a child, and waits to be told its link.
const PROLOGUE: &str = r#"
    [ "$1" = --version ] && exit
    sleep 100 & echo $! > child
    echo "$@" > arguments.new && mv arguments.new arguments
    for _ in $(seq 600); do [ -s link ] || sleep 0.05; done
    link=$(cat link) && rm link arguments
"#;
const CLOUDFLARED: &str = r#"
    exec >&2
    echo "12:00:00Z INF Subject to terms (https://terms.invalid/), see https://docs.invalid/apps"
    echo "12:00:01Z INF +----------------------------------+"
    echo "12:00:01Z INF |  Your tunnel is ready. Visit it at:  |"
    echo "12:00:01Z INF |  $link      |"
    echo "12:00:01Z INF +----------------------------------+"
    echo "12:00:02Z INF Registered tunnel connection connIndex=0 protocol=http2"
    wait
"#;
const FUNNEL: &str = r#"
    printf 'Available on the internet:\n\n%s/\n|-- proxy http://127.0.0.1:%s\n' "$link" "$2"
    wait
"#;
/// The test's `Visitor` header stands for the address that the service sees.
const APPENDS: &str = r#"proxy_set_header X-Forwarded-For "$http_x_forwarded_for, $http_visitor";"#;

struct Shared {
    server: ServerProcess,
    dir: TempDir,
}

impl Shared {
    async fn start(program: &str, script: &str, flags: &[&str]) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let path = stand_in(dir.path(), program, &format!("{PROLOGUE}{script}"));
        let mut command = ServerProcess::command(dir.path());
        command.env("PATH", path).env("NO_PROXY", "127.0.0.1").env("TMPDIR", dir.path());
        Self { server: ServerProcess::spawn(command.args(flags)).await, dir }
    }

    async fn read(&self, name: &str) -> String {
        let path = self.dir.path().join(name);
        eventually(name, async || path.exists()).await;
        std::fs::read_to_string(path).unwrap().trim().into()
    }

    /// Puts a service in front of the port that the program was given, and has its link printed.
    async fn connect(&self, directives: &str) -> (Nginx, Site) {
        let arguments = self.read("arguments").await;
        let port = arguments.split([' ', ':']).find_map(|word| word.parse().ok()).unwrap();
        let nginx =
            Nginx::with_directives(([127, 0, 0, 1], port).into(), directives).await.unwrap();
        let site = Site::at(nginx.address);
        self.give_link(&site.url());
        (nginx, site)
    }

    fn give_link(&self, link: &str) {
        std::fs::write(self.dir.path().join("link"), link).unwrap();
    }

    async fn link_of_room(&self, code: &str) -> Option<String> {
        self.server.get(&format!("/api/rooms/{code}")).await.1["link"].as_str().map(Into::into)
    }
}

async fn ends(process: &str) {
    let is_running = async || {
        let status = std::fs::read_to_string(Path::new("/proc").join(process).join("stat"));
        status.is_ok_and(|status| !status.contains(") Z "))
    };
    eventually("the tunnel to end", async || !is_running().await).await;
}

#[tokio::test]
async fn cloudflareds_link_is_printed_and_its_visitors_are_told_apart() {
    if !installed("nginx", "nginx") {
        return;
    }
    let flags = ["--share", "--unlimited-from=127.0.0.1", "--trusted-proxy=127.0.0.2"];
    let shared = Shared::start("cloudflared", CLOUDFLARED, &flags).await;
    let arguments = shared.read("arguments").await;
    assert!(arguments.starts_with("tunnel --no-autoupdate --protocol http2"), "{arguments}");
    assert!(Path::new(arguments.split("--config ").nth(1).unwrap()).exists());
    let (_service, site) = shared.connect(APPENDS).await;
    assert_eq!(shared.server.link(1).await, site.url());
    let printed = shared.server.printed();
    assert!(printed.contains("Cloudflare carries") && printed.contains("changes at each start"));
    assert!(!printed.contains("unconfirmed"), "{printed}");
    running_game(&site).await;

    use_up_guesses(&site, &[("visitor", "203.0.113.1")]).await;
    let forged = [("visitor", "203.0.113.1"), ("x-forwarded-for", "203.0.113.9")];
    assert_eq!(guess(&site, &forged).await, 429);
    assert_eq!(guess(&site, &[("visitor", "203.0.113.2")]).await, 404);
    // The home network's port believes no header, and the tunnel's never means this machine.
    assert_eq!(guess(&shared.server, &[("x-forwarded-for", "203.0.113.1")]).await, 404);
    use_up_guesses(&site, &[("visitor", "127.0.0.1")]).await;
    let request = site.request(Method::POST, "/api/rooms").json(&json!({"game": "face_up"}));
    let request = request.header("origin", "https://a.test").header("x-forwarded-host", "a.test");
    assert_eq!(Site::answer(request).await.0, 403);
}

#[tokio::test]
async fn a_tunnel_that_dies_is_started_again_and_rooms_follow_its_new_link() {
    if !installed("nginx", "nginx") {
        return;
    }
    let shared = Shared::start("tailscale", FUNNEL, &["--share=tailscale"]).await;
    let mut at_home = running_game(&shared.server).await;
    let code = at_home.view["code"].as_str().unwrap().to_owned();
    for start in 1..=2 {
        let (_service, site) = shared.connect(APPENDS).await;
        assert_eq!(shared.server.link(start).await, site.url());
        let link = format!("{}/r/{code}", site.url());
        assert_eq!(shared.link_of_room(&code).await.unwrap(), link);
        let mut host_link = ServerProcess::command(shared.dir.path());
        assert!(output_of(host_link.args(["host-link", &code])).await.starts_with(&link));

        output_of(Command::new("sh").args(["-c", &format!("kill {}", shared.read("child").await)]))
            .await;
        eventually("the link to go", async || shared.link_of_room(&code).await.is_none()).await;
    }
    at_home.win_until(3).await;
    assert!(shared.server.printed().contains("stays the same"));
}

#[tokio::test]
async fn the_tunnel_and_its_children_end_however_the_server_does() {
    for signal in ["TERM", "HUP", "KILL"] {
        let shared = Shared::start("tailscale", FUNNEL, &["--share", "tailscale"]).await;
        shared.read("arguments").await;
        let child = shared.read("child").await;
        shared.server.signal(signal);
        ends(&child).await;
    }
}

#[tokio::test]
async fn a_link_that_cannot_be_reached_is_shown_as_unconfirmed() {
    let shared = Shared::start("tailscale", FUNNEL, &["--share=tailscale"]).await;
    shared.give_link("http://127.0.0.1:1");
    assert_eq!(shared.server.link(1).await, "http://127.0.0.1:1");
    assert!(shared.server.printed().contains("unconfirmed"));
}

#[tokio::test]
async fn funnels_address_for_enabling_it_is_passed_on_and_is_no_link() {
    for end in ["wait", "exit 0"] {
        let script = format!("echo 'Funnel is not enabled. To enable, visit:'; echo $link; {end}");
        let shared = Shared::start("tailscale", &script, &["--share=tailscale"]).await;
        shared.give_link("https://login.invalid/f/funnel");
        shared.server.logs("https://login.invalid/f/funnel").await;
        assert!(!shared.server.printed().contains("your friends"));
    }
}

#[tokio::test]
async fn a_command_gives_the_first_printed_address_that_leads_back() {
    if !installed("nginx", "nginx") {
        return;
    }
    let other = Shared::start("relay", "wait", &["--share-command", "relay {port}"]).await;
    let (_other_service, other_site) = other.connect("").await;
    let script =
        format!("echo Docs: {}. Forwarding $link to http://127.0.0.1:$1; wait", other_site.url());
    let shared = Shared::start("relay", &script, &["--share-command", "relay {port}"]).await;
    let appends =
        r#"proxy_set_header X-Forwarded-For "$http_x_forwarded_for, 203.0.113.1$http_visitor";"#;
    let (_service, site) = shared.connect(appends).await;
    assert_eq!(shared.server.link(1).await, site.url());
    use_up_guesses(&site, &[("visitor", "1")]).await;
    assert_eq!(guess(&site, &[("visitor", "2")]).await, 404);
}

#[tokio::test]
async fn a_missing_program_is_one_line_that_says_how_to_install_it() {
    let dir = tempfile::tempdir().unwrap();
    for (flag, advice) in [("--share", "cloudflared-linux-"), ("--share=tailscale", "tailscale up")]
    {
        let mut command = ServerProcess::command(dir.path());
        let error = error_of(command.env("PATH", dir.path()).arg(flag)).await;
        assert!(error.contains("not installed") && error.contains(advice), "{error}");
    }
}
