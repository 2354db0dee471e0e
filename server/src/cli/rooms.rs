//! `host-link`, `forget` and `delete-room`.

use std::{io, time::Duration};

use photofinish_protocol::{JoinKey, Name, RoomCode};
use tokio::time::{sleep, timeout};

use super::{Result, open_admin, status, store_description};
use crate::{
    Addresses, Config, counted,
    room::SecretHash,
    store::{Admin, StoredRoom},
};

/// How long a command waits for the server to drop the room from its memory.
const CLOSE_TIME: Duration = Duration::from_secs(3);

pub(super) async fn host_link(config: &Config, code: RoomCode) -> Result {
    let admin = open_admin(config).await?;
    find(config, &*admin, code).await?;
    let key = JoinKey::from_random(rand::random());
    admin.set_host_link(code, SecretHash::of_key(&key)).await?;
    let stored = admin.url().await?.filter(|_| config.public_url.is_none());
    let url = stored
        .unwrap_or_else(|| Addresses::of(config, config.listen, config.public_url.as_ref()).best());
    // The link is alone on the standard output, for scripts. A browser sends no fragment to a proxy.
    println!("{url}/r/{code}#host={}", key.as_str());
    eprintln!(
        "Whoever opens this link first becomes the host and founder of {code}. Earlier links are void."
    );
    Ok(())
}

pub(super) async fn delete(config: &Config, code: RoomCode, confirmed: bool) -> Result {
    let admin = open_admin(config).await?;
    let room = find(config, &*admin, code).await?;
    let what = format!("room {code} and its {}", counted(room.games, "finished game"));
    if !confirmed {
        ask(&room, &format!("Delete {what}?"), "nothing was deleted")?;
    }
    admin.delete_room(code).await?;
    wait_for_server(&*admin, code).await;
    println!("Deleted {what}.");
    mention_games_out_of_reach(&*admin).await
}

pub(super) async fn forget(config: &Config, code: RoomCode, name: &str, confirmed: bool) -> Result {
    let name = Name::new(name).map_err(|_| "that cannot be anybody's name. See `status --all`")?;
    let admin = open_admin(config).await?;
    let room = find(config, &*admin, code).await?;
    if room.record.as_ref().is_none_or(|record| record.people_named(&name).is_empty()) {
        println!("{}", status::describe(&room));
        return Err(format!("room {code} has no person named {name}").into());
    }
    if !confirmed {
        let question = format!("Erase the wins, the records and the name of {name}?");
        ask(&room, &question, "nobody was forgotten")?;
    }
    admin.forget(code, &name).await?;
    wait_for_server(&*admin, code).await;
    println!("Room {code} has forgotten {name}, in its history and its replays too.");
    mention_games_out_of_reach(&*admin).await
}

async fn mention_games_out_of_reach(admin: &dyn Admin) -> Result {
    if let games @ 1.. = admin.games_without_a_room().await? {
        println!(
            "That does not reach the replays of {} from before an upgrade, or of rooms that have expired: \
             nothing says whose they are. --keep-games removes them by age.",
            counted(games, "game")
        );
    }
    Ok(())
}

fn ask(room: &StoredRoom, question: &str, otherwise: &str) -> Result {
    print!("{}\n{question} This cannot be undone. [y/N] ", status::describe(room));
    io::Write::flush(&mut io::stdout())?;
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    if ["y", "yes"].contains(&&*answer.trim().to_lowercase()) {
        Ok(())
    } else {
        Err(format!("{otherwise}. Answer `y`, or give --yes").into())
    }
}

/// A server that is slow to notice the change cannot undo it, so this need not wait long.
async fn wait_for_server(admin: &dyn Admin, code: RoomCode) {
    let noticed = async {
        while admin.is_outdated_in_memory(code).await.unwrap_or(false) {
            sleep(Duration::from_millis(50)).await;
        }
    };
    let _ = timeout(CLOSE_TIME, noticed).await;
}

async fn find(config: &Config, admin: &dyn Admin, code: RoomCode) -> Result<StoredRoom> {
    let missing =
        format!("there is no room {code} in {}. See `status --all`", store_description(config));
    Ok(admin.room(code).await?.ok_or(missing)?)
}
