//! Runs the server until it is asked to stop.

use std::sync::Arc;

use super::{Result, banner, signals};
use crate::{
    Addresses, Config, LinkState, PublicLink, Server, metrics,
    platform::Platform,
    store::{Postgres, Sqlite, Store},
};

pub(super) async fn run(config: Config) -> Result {
    if config.https.uses_acme() && config.database_url.is_some() {
        return Err("--domain cannot be used with --database-url, since any node may be asked \
            for the certificate. Let the balancer hold it, and give its address as --public-url"
            .into());
    }
    crate::raise_descriptor_limit();
    let mut stop_requested = std::pin::pin!(signals::stop_requested()?);
    let store: Arc<dyn Store> = match &config.database_url {
        Some(url) => tokio::select! {
            postgres = Postgres::connect(url.reveal()) => Arc::new(postgres?),
            () = &mut stop_requested => return Ok(()),
        },
        None => Arc::new(Sqlite::open(&config.data_dir)?),
    };
    let found = store.upkeep().totals().await?;
    let metrics_address = config.metrics_listen.map(metrics::serve).transpose()?;
    let server = Server::start(config.clone(), Arc::clone(&store))?;
    store_url(&*store, server.addresses()).await;
    banner::print_start(&config, server.addresses(), found);
    if let Some(address) = metrics_address {
        tracing::info!("metrics are at http://{address}/metrics");
    }
    if config.open && !config.https.is_on() {
        let addresses = server.addresses();
        open_in_browser(&addresses.local.clone().unwrap_or_else(|| addresses.best()));
    }
    tokio::select! {
        () = announce_links(&config, &server, &*store) => {}
        () = stop_requested => {}
    }
    server.stop().await;
    Ok(())
}

/// Prints the public link whenever there is a new one. It lasts as long as the server.
async fn announce_links(config: &Config, server: &Server, store: &dyn Store) {
    let (mut links, mut must_open) = (server.public_link(), config.open && config.https.is_on());
    let has_own_link = config.share.is_on() || config.https.is_on();
    let of_platform = Platform::detect().url.filter(|_| !has_own_link);
    let of_platform = of_platform.map(|url| PublicLink { url, state: LinkState::Ready });
    loop {
        let link = links.borrow_and_update().clone().or_else(|| of_platform.clone());
        let addresses = Addresses::of(config, server.address(), link.as_ref().map(|it| &it.url));
        store_url(store, addresses.clone()).await;
        if let Some(link) = link.filter(|link| link.state != LinkState::Waiting) {
            banner::print_link(config, &addresses, link.state);
            if std::mem::take(&mut must_open) {
                open_in_browser(&addresses.best());
            }
        }
        if links.changed().await.is_err() {
            return;
        }
    }
}

/// For `host-link`, which runs in another process.
async fn store_url(store: &dyn Store, addresses: Addresses) {
    if let Err(error) = store.upkeep().set_url(addresses.best()).await {
        tracing::warn!("`host-link` may give an old address: {error}");
    }
}

fn open_in_browser(url: &str) {
    if let Err(error) = open::that_detached(url) {
        tracing::warn!("cannot start a browser: {error}. Open {url} in one");
    }
}
