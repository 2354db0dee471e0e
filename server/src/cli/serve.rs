//! Runs the server until it is asked to stop.

use std::{
    io::{self, Write},
    sync::Arc,
};

use super::{Result, place, signals};
use crate::{
    Addresses, Config, Server,
    limits::UNPLAYED_ROOM_TIME,
    metrics,
    store::{Keep, Postgres, Sqlite, Store, Totals},
};

pub(super) async fn run(config: Config) -> Result {
    crate::raise_descriptor_limit();
    let mut stop_requested = std::pin::pin!(signals::stop_requested()?);
    let store: Arc<dyn Store> = match &config.database_url {
        Some(url) => tokio::select! {
            postgres = Postgres::connect(url.reveal()) => Arc::new(postgres?),
            () = &mut stop_requested => return Ok(()),
        },
        None => Arc::new(Sqlite::open(&config.data_dir)?),
    };
    let summary = summary(&config, store.upkeep().totals().await?);
    let metrics_address = config.metrics_listen.map(metrics::serve).transpose()?;
    let server = Server::start(config, Arc::clone(&store))?;
    if let Err(error) = store.upkeep().set_url(server.addresses().best()).await {
        tracing::warn!("`host-link` may give an old address: {error}");
    }
    let _ = writeln!(io::stdout(), "{}\n{summary}", banner(server.addresses()));
    if let Some(address) = metrics_address {
        tracing::info!("metrics are at http://{address}/metrics");
    }
    stop_requested.await;
    server.stop().await;
    Ok(())
}

fn banner(Addresses { public, local, lan, contained }: Addresses) -> String {
    let lines = (local.into_iter().map(|url| ("on this machine", url)))
        .chain(lan.into_iter().map(|url| ("on this network", url)))
        .chain(contained.into_iter().map(|url| ("inside this container's network", url)))
        .chain(public.map(|url| ("from anywhere", url)));
    let lines: String = lines.map(|(from, url)| format!("  {url:<30}  {from}\n")).collect();
    format!(
        "Photofinish is ready. Open it in a browser, or give it to `photofinish --server`.\n\n{lines}"
    )
}

/// What is stored, for how long, and who may add to it.
fn summary(config: &Config, found: Totals) -> String {
    let rooms = match config.keep_rooms {
        Keep::Forever => "forever".into(),
        time => format!("{time} after their last visit"),
    };
    let unplayed = config.keep_rooms.min(Keep::For(UNPLAYED_ROOM_TIME));
    let creators = match config.create_key {
        Some(_) => "A create key is set: only those who know it can make a room.",
        None => "No create key is set: anybody who reaches this server can make a room.",
    };
    format!(
        "Found {found} in {place}\n\
         Rooms are kept {rooms}, and finished games {games}.\n\
         A room in which nobody ever played is kept {unplayed} at most.\n\
         {creators}",
        place = place(config),
        games = config.keep_games,
    )
}
