//! Finds the public link in what a tunnel program prints.

use std::{collections::VecDeque, convert::Infallible, time::Duration};

use futures_util::{Stream, StreamExt, future::join_all};
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};
use url::Url;

use super::{Share, provider::Provider};
use crate::public_link::{LinkState, PublicLink, publish};

/// cloudflared prints its link before the name exists, and a resolver that is asked too early may
/// remember for half an hour that it does not.
const DNS_TIME: Duration = Duration::from_secs(10);
const FIRST_RECHECK: Duration = Duration::from_millis(250);
const SLOWEST_RECHECK: Duration = Duration::from_secs(30);
const LINES_KEPT: usize = 12;
const ADDRESSES_KEPT: usize = 16;

pub(super) struct LinkFinder<'a> {
    share: &'a Share,
    link: &'a watch::Sender<Option<PublicLink>>,
    /// Only from before there is a link. Later lines may hold visitors' addresses.
    recent: VecDeque<String>,
}

/// What the program has printed so far.
#[derive(Clone, Default, PartialEq)]
struct Printed {
    /// Those that may be the link, in order.
    addresses: Vec<Url>,
    /// Whether the program has said that its tunnel is up.
    is_up: bool,
}

impl<'a> LinkFinder<'a> {
    pub fn new(share: &'a Share, link: &'a watch::Sender<Option<PublicLink>>) -> Self {
        Self { share, link, recent: VecDeque::new() }
    }

    /// Keeps the link up to date for as long as the program runs, even if it prints no more.
    pub async fn follow(&mut self, lines: impl Stream<Item = String> + Unpin) -> Infallible {
        let (share, link) = (self.share, self.link);
        let known = Printed { addresses: Vec::from_iter(share.known_url.clone()), is_up: false };
        let (printed, news) = watch::channel(known);
        let publishing = async {
            match share.provider {
                Provider::Cloudflared { .. } => {
                    publish_announced(share, link, news, DNS_TIME).await
                }
                Provider::Tailscale => publish_announced(share, link, news, Duration::ZERO).await,
                Provider::Command(_) => publish_first_that_leads_back(share, link, news).await,
            }
        };
        tokio::join!(self.read(lines, &printed), publishing);
        std::future::pending().await
    }

    async fn read(
        &mut self,
        mut lines: impl Stream<Item = String> + Unpin,
        printed: &watch::Sender<Printed>,
    ) {
        // Funnel may be waiting for the host to open an address that it has printed.
        let patience = if matches!(self.share.provider, Provider::Tailscale) { 3 } else { 20 };
        let reading = async {
            while let Some(line) = lines.next().await {
                self.take(line, printed);
            }
            std::future::pending::<()>().await;
        };
        let _ = timeout(Duration::from_secs(patience), reading).await;
        if self.link.borrow().is_none() && !printed.borrow().is_up {
            let name = self.share.provider.name();
            tracing::warn!("{name} has given no working link yet{}", self.recent_output());
        }
        while let Some(line) = lines.next().await {
            self.take(line, printed);
        }
    }

    fn take(&mut self, line: String, printed: &watch::Sender<Printed>) {
        printed.send_if_modified(|printed| {
            let before = printed.clone();
            printed.add(&line, &self.share.provider, self.share.port);
            *printed != before
        });
        if self.link.borrow().is_some() {
            self.recent.clear();
        } else if !line.is_empty() {
            self.recent.push_back(line.replace(char::is_control, " "));
            self.recent.drain(..self.recent.len().saturating_sub(LINES_KEPT));
        }
    }

    /// To end a sentence with.
    pub fn recent_output(&self) -> String {
        let lines: String = self.recent.iter().map(|line| format!("\n  {line}")).collect();
        if lines.is_empty() { lines } else { format!(". It said:{lines}") }
    }
}

impl Printed {
    fn add(&mut self, line: &str, provider: &Provider, port: u16) {
        let may_hold_link = match provider {
            // The link is in a box. Other lines have addresses of terms, docs and the API.
            Provider::Cloudflared { .. } => {
                self.is_up |= line.contains("Registered tunnel connection");
                self.addresses.is_empty() && line.ends_with('|') && line.contains("|  http")
            }
            Provider::Tailscale => {
                self.is_up |= line.contains("Available on the internet:");
                self.addresses.is_empty() && self.is_up
            }
            Provider::Command(_) => true,
        };
        // Many programs also print the address that they forward to.
        let is_local = |url: &Url| url.port() == Some(port) && is_this_machine(url);
        for url in addresses_in(line).filter(|url| may_hold_link && !is_local(url)) {
            if !self.addresses.contains(&url) {
                self.addresses.push(url);
            }
        }
        self.addresses.drain(..self.addresses.len().saturating_sub(ADDRESSES_KEPT));
    }
}

fn is_this_machine(url: &Url) -> bool {
    matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "0.0.0.0" | "[::1]"))
}

/// Without the colours, quotes and punctuation around them.
fn addresses_in(line: &str) -> impl Iterator<Item = Url> {
    let words = line.split(|c: char| !c.is_ascii_graphic() || r#""'`<>|(),"#.contains(c));
    words.filter_map(|word| {
        let start = word.find("https://").or_else(|| word.find("http://"))?;
        let url = Url::parse(word[start..].trim_end_matches(['.', ';', '!', ':'])).ok()?;
        (url.query().is_none() && url.fragment().is_none() && url.password().is_none())
            .then_some(url)
    })
}

/// For a program whose output is known. Its link is shown even if it cannot be reached from here.
async fn publish_announced(
    share: &Share,
    link: &watch::Sender<Option<PublicLink>>,
    mut printed: watch::Receiver<Printed>,
    delay: Duration,
) -> Option<()> {
    share.state.set_names_visitors(true);
    let announced = printed.wait_for(|it| it.is_up && !it.addresses.is_empty());
    let url = announced.await.ok()?.addresses.first()?.clone();
    sleep(delay).await;
    let mut wait = FIRST_RECHECK;
    while share.checker.check(&url).await.is_none() {
        publish(link, &url, LinkState::Unconfirmed);
        sleep(wait).await;
        wait = (wait * 2).min(SLOWEST_RECHECK);
    }
    publish(link, &url, LinkState::Ready);
    Some(())
}

/// For any other program. Some change their link while they run, and print the new one.
async fn publish_first_that_leads_back(
    share: &Share,
    link: &watch::Sender<Option<PublicLink>>,
    mut printed: watch::Receiver<Printed>,
) -> Option<()> {
    let mut wait = FIRST_RECHECK;
    loop {
        let addresses = printed.borrow_and_update().addresses.clone();
        let answers = join_all(addresses.iter().map(|url| share.checker.check(url))).await;
        let found = addresses.iter().zip(answers).find_map(|(url, answer)| Some((url, answer?)));
        let Some((url, confirmed)) = found else {
            let _ = timeout(wait, printed.changed()).await;
            wait = (wait * 2).min(SLOWEST_RECHECK);
            continue;
        };
        share.state.set_names_visitors(confirmed.names_visitors);
        if publish(link, url, LinkState::Ready) && !confirmed.names_visitors {
            tracing::warn!("this tunnel hides its visitors' addresses, so they share one's limits");
        }
        printed.changed().await.ok()?;
        wait = FIRST_RECHECK;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_garbled_line_gives_a_link_with_anything_but_plain_characters() {
        for line in
            crate::garbled::texts(&["\x1b[1m|  https://a-b.example/x  |", "(http://[::1]:80)."])
        {
            assert!(
                addresses_in(&line).all(|url| url.as_str().chars().all(|c| c.is_ascii_graphic()))
            );
        }
    }

    #[test]
    fn addresses_are_found_among_colours_and_punctuation_but_not_the_local_one() {
        let mut printed = Printed::default();
        for line in [
            "Forwarding \x1b[32mhttps://a.example\x1b[0m -> http://localhost:4000",
            "url=https://b.example. See (https://docs.example/help), or 'https://a.example/'",
            "Sign in at https://c.example/?token=secret",
        ] {
            printed.add(line, &Provider::Command(String::new()), 4000);
        }
        let found = Vec::from_iter(printed.addresses.iter().map(Url::as_str));
        assert_eq!(
            found,
            ["https://a.example/", "https://b.example/", "https://docs.example/help"]
        );
    }
}
