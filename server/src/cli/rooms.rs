//! `host-link` and `delete-room`.

use std::{io, time::Duration};

use photofinish_protocol::{JoinKey, RoomCode};
use tokio::time::{sleep, timeout};

use super::{Result, open_admin, place, status};
use crate::{
    Addresses, Config, counted,
    room::SecretHash,
    store::{Admin, StoredRoom},
};

/// How long `delete-room` waits for the server to close the room.
const CLOSE_TIME: Duration = Duration::from_secs(3);

pub(super) async fn host_link(config: &Config, code: RoomCode) -> Result {
    let admin = open_admin(config).await?;
    find(config, &*admin, code).await?;
    let key = JoinKey::from_random(rand::random());
    admin.set_host_link(code, SecretHash::of(key.as_str())).await?;
    let stored = admin.url().await?.filter(|_| config.public_url.is_none());
    let url = stored
        .unwrap_or_else(|| Addresses::of(config, config.listen, config.public_url.as_ref()).best());
    // The link is alone on the standard output, for scripts. A browser sends no fragment to a proxy.
    println!("{url}/r/{code}#host={}", key.as_str());
    eprintln!("Whoever opens this link first becomes the host of {code}. Earlier links are void.");
    Ok(())
}

pub(super) async fn delete(config: &Config, code: RoomCode, confirmed: bool) -> Result {
    let admin = open_admin(config).await?;
    let room = find(config, &*admin, code).await?;
    let what = format!("room {code} and its {}", counted(room.games, "finished game"));
    if !confirmed {
        print!("{}\nDelete {what}? This cannot be undone. [y/N] ", status::describe(&room));
        io::Write::flush(&mut io::stdout())?;
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        if !["y", "yes"].contains(&&*answer.trim().to_lowercase()) {
            return Err("nothing was deleted. Answer `y`, or give --yes".into());
        }
    }
    admin.delete_room(code).await?;
    let closed = async {
        while admin.is_deletion_pending(code).await.unwrap_or(false) {
            sleep(Duration::from_millis(50)).await;
        }
    };
    // A server that is slow to notice can store nothing more for the room.
    let _ = timeout(CLOSE_TIME, closed).await;
    println!("Deleted {what}.");
    Ok(())
}

async fn find(config: &Config, admin: &dyn Admin, code: RoomCode) -> Result<StoredRoom> {
    let missing = format!("there is no room {code} in {}. See `status --all`", place(config));
    Ok(admin.room(code).await?.ok_or(missing)?)
}
