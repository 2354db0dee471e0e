//! Challenges: joins a [`ChallengePage`] to the server, and runs each try in its room.

mod challenge_try;
mod page;

use std::time::Instant;

pub use challenge_try::{ChallengeTry, TryResult};
pub use page::{ChallengePage, PageRequest};
use photofinish_protocol::{
    JoinKey, Name, RefusalCode, ReplayId,
    challenge::{Challenge, ChallengeId},
};

use super::{
    RoomScreen,
    room_loop::{RoomExit, run_room},
    room_request::FoundRoom,
    run_replay,
    tty::Tty,
};
use crate::{
    client::{ChallengeLink, EndReason, Error, Server},
    exit_error::ExitError,
    server_lookup::find_server,
    storage::{SavedSeat, Storage},
    text::{Lang, texts},
};

texts! {
    challenge_deleted() "The challenge is deleted.", "Le défi est supprimé.";
    try_waits(link) "To finish your try: photofinish {link}", "Pour finir votre essai : photofinish {link}";
}

pub(super) struct FoundChallenge {
    server: Server,
    key: JoinKey,
    challenge: Challenge,
}

/// Makes a solo run into a challenge, and returns its link.
pub(super) async fn make(server: &Server, replay: &ReplayId, storage: &Storage) -> Option<String> {
    let key = storage.challenge_key(server);
    let challenge = server.make_challenge(*replay, key.clone()).await.ok()?;
    let link = server.challenge_link(&challenge);
    if link != server.own_challenge_link(challenge.id) {
        storage.save_makers_key(&link, &key);
    }
    Some(link)
}

pub(super) async fn find(
    link: ChallengeLink,
    default_server: &str,
    storage: &Storage,
) -> Result<FoundChallenge, Error> {
    let id = link.id.ok_or_else(|| Error::Refused(RefusalCode::NoSuchChallenge.into()))?;
    let server = find_server(Some(link.server), default_server, storage).await?;
    let key = storage.makers_key(&server.own_challenge_link(id));
    let key = key.unwrap_or_else(|| storage.challenge_key(&server));
    let challenge = server.challenge(id, key.clone()).await?;
    Ok(FoundChallenge { server, key, challenge })
}

/// Runs until the user quits. Returns the lines to print after the terminal is restored.
pub(super) async fn run(
    tty: &mut Tty,
    FoundChallenge { server, key, challenge }: FoundChallenge,
    name: Option<Name>,
    storage: &Storage,
    lang: Lang,
) -> Result<Vec<String>, ExitError> {
    storage.save_server(server.url().as_str());
    let (id, link) = (challenge.id, server.challenge_link(&challenge));
    let mut page = ChallengePage::new(challenge, link, name, Instant::now());
    loop {
        tty.draw(|canvas| page.draw(canvas))?;
        let Some(request) = page.on_input(&tty.input().await?, lang, Instant::now()) else {
            continue;
        };
        tty.draw(|canvas| page.draw(canvas))?;
        let done = match request {
            PageRequest::Quit => return Ok(Vec::new()),
            PageRequest::Replay(replay) => match server.replay(&replay).await {
                Ok(recording) => run_replay(tty, recording).await.map(Ok)?,
                Err(error) => Err(error),
            },
            PageRequest::Remove(line) => match server.remove_line(id, key.clone(), line).await {
                Ok(()) if line == 0 => return Ok(vec![lang.challenge_deleted()]),
                removed => removed,
            },
            PageRequest::Play(name) => {
                match play(tty, &server, id, &key, name, storage, lang).await {
                    Ok(RoomExit::TryOver(result)) => {
                        page.on_result(result);
                        Ok(())
                    }
                    Ok(_) => return Ok(vec![lang.try_waits(server.own_challenge_link(id))]),
                    Err(ExitError::Ended(EndReason::Failed(error))) => Err(error),
                    Err(error) => return Err(error),
                }
            }
        };
        let challenge = server.challenge(id, key.clone()).await;
        page.on_answer(done.and(challenge), lang, Instant::now());
    }
}

async fn play(
    tty: &mut Tty,
    server: &Server,
    id: ChallengeId,
    key: &JoinKey,
    name: Name,
    storage: &Storage,
    lang: Lang,
) -> Result<RoomExit, ExitError> {
    let begun = server.begin_try(id, key.clone(), &name).await?;
    storage.save_name(&name);
    let mut seat = SavedSeat::solo(server, begun.code, &name);
    seat.key = key.clone();
    let room = RoomScreen::challenge(ChallengeTry::new(begun.counts), lang);
    run_room(tty, &FoundRoom::at(server.clone(), begun.code), room, Some(seat), storage, lang).await
}
