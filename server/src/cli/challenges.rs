//! `remove-line`.

use photofinish_protocol::{Name, challenge::ChallengeId};

use super::{Result, open_admin, store_description};
use crate::{Config, store::Entry};

pub(super) async fn remove_line(config: &Config, id: ChallengeId, name: &str) -> Result {
    let name = Name::new(name).map_err(|_| "that cannot be anybody's name")?;
    let admin = open_admin(config).await?;
    let entries = admin.entries(id).await?;
    if entries.is_empty() {
        return Err(format!("there is no such challenge in {}", store_description(config)).into());
    }
    // The newest, so that somebody who took the maker's name does not cost them their challenge.
    let Some(entry) = entries.iter().rfind(|entry| entry.has_name(&name)) else {
        let names: Vec<_> = entries.iter().filter_map(Entry::name).map(Name::to_string).collect();
        return Err(format!("that board has no {name}. It has {}", names.join(", ")).into());
    };
    admin.remove_entry(id, entry.number).await?;
    match entry.number {
        0 => println!("Deleted the challenge, which {name} made."),
        _ => println!("Took {name} off the board."),
    }
    Ok(())
}
