//! `backup`, `restore` and `copy-to-postgres`.

use std::path::Path;

use super::{Result, signals};
use crate::{Config, counted, store};

pub(super) async fn backup(config: &Config, file: &Path) -> Result {
    if config.database_url.is_some() {
        return Err("these games are in PostgreSQL. Back them up with pg_dump".into());
    }
    let stop_requested = signals::stop_requested()?;
    let copied = tokio::select! {
        copied = store::backup(&config.data_dir, file) => copied?,
        () = stop_requested => return Err("interrupted. No backup was made".into()),
    };
    println!("Copied {copied} from {} to {}", config.data_dir.display(), file.display());
    if copied.rooms + copied.games == 0 {
        println!("That is no data at all. If your server has some, give its own --data-dir.");
    }
    Ok(())
}

pub(super) fn restore(config: &Config, file: &Path) -> Result {
    if config.database_url.is_some() {
        return Err("these games are in PostgreSQL. Restore a dump with psql".into());
    }
    let restored = store::restore(&config.data_dir, file)?;
    println!("Restored {} to {}", restored.totals, config.data_dir.display());
    if let Some(folder) = restored.set_aside {
        println!("The data that was there is now in {}", folder.display());
    }
    Ok(())
}

pub(super) async fn copy_to_postgres(config: &Config) -> Result {
    let url = config.database_url.as_ref();
    let url = url.ok_or("say where to copy the games, with --database-url")?;
    let copied = store::copy_to_postgres(&config.data_dir, url.reveal()).await?;
    println!("Copied {} and {}.", counted(copied.rooms, "room"), counted(copied.games, "game"));
    if !copied.skipped.is_empty() {
        println!("Left out, since the database has their codes: {}.", copied.skipped.join(", "));
    }
    Ok(())
}
