//! Plays one game between bots, on a virtual clock.

use std::time::Duration;

use photofinish_games::{Bot, Game, GameRng, GameTime, Presence, Step};
use photofinish_protocol::{
    BotLevel, Command, GameView, PlayerId, Refusal, Setup,
    dr_shark::{DrSharkView, Haul, Settings, Story, Task},
};
use rand::prelude::*;

#[derive(Default)]
pub struct Played {
    /// By dossier, which is by seat unless there are teams.
    pub scores: Vec<u32>,
    pub without_a_proof: usize,
    pub hauls: Vec<Haul>,
    pub minutes: f64,
    /// The share of the game in which a spy had a move to make or was in their own countdown.
    pub busy: f64,
}

/// A bot feels and sorts at a person's pace, but decides faster. A person needs about this much more.
fn hesitation(task: Task, rng: &mut GameRng) -> Duration {
    let seconds = match task {
        Task::Place | Task::Move => 2.2,
        Task::Dive => 0.8,
        Task::Service => 4.2,
        Task::Search => 0.0,
    };
    Duration::from_secs_f64(seconds * rng.random_range(0.5..1.5))
}

pub fn play(
    settings: &Settings,
    levels: &[BotLevel],
    at_human_pace: bool,
    seed: u64,
) -> Result<Played, Refusal> {
    let (rng, outcomes) = (&mut GameRng::seed_from_u64(seed), &mut Vec::new());
    let step = &mut Step { now: GameTime::ZERO, rng, outcomes };
    let mut bots: Vec<_> = (1..).map(PlayerId).zip(levels.iter().copied().map(Bot::new)).collect();
    let seats: Vec<_> = bots.iter().map(|&(id, _)| (id, Presence::Local)).collect();
    let mut game = Game::start(&Setup::DrShark(settings.clone()), &seats, step)?;
    let (mut played, mut before, mut busy) = (Played::default(), None, Duration::ZERO);
    loop {
        let view = game.view();
        let GameView::DrShark(shark) = &view else { unreachable!("Dr. Shark was started") };
        played.hauls.extend(new_hauls(before.replace(shark.clone()).as_ref(), shark));
        let Some(mut due) = game.deadline() else {
            let length = step.now - GameTime::ZERO;
            return Ok(Played {
                scores: shark.dossiers.iter().map(|dossier| dossier.score).collect(),
                without_a_proof: shark.dossiers.iter().filter(|it| it.tokens.is_empty()).count(),
                minutes: length.as_secs_f64() / 60.0,
                busy: busy.div_duration_f64(length) / levels.len() as f64,
                ..played
            });
        };
        let mut able = 0;
        for (id, bot) in &mut bots {
            let (private, task) =
                (game.private_view(*id), shark.turn_of(*id).map(|turn| turn.task));
            let late = task.filter(|_| at_human_pace).map(|task| hesitation(task, step.rng));
            bot.look(*id, (&view, &private), step.now + late.unwrap_or_default(), step.rng);
            able += u32::from(bot.deadline().is_some() || task == Some(Task::Search));
        }
        let next = loop {
            let acting =
                bots.iter_mut().filter(|(_, bot)| bot.deadline().is_some_and(|at| at <= due));
            let Some((id, bot)) = acting.min_by_key(|(_, bot)| bot.deadline()) else { break None };
            let at = bot.deadline().unwrap_or(due);
            if let Some(Command::Play(play)) = bot.act(at) {
                due = at.max(step.now);
                break Some((*id, play));
            }
        };
        busy += (due - step.now) * able;
        step.now = due;
        match next {
            Some((id, play)) => game.play(id, play, step)?,
            None => game.tick(step),
        }
    }
}

fn new_hauls(before: Option<&DrSharkView>, now: &DrSharkView) -> Vec<Haul> {
    if let Some(together) = &now.together {
        let was = before.and_then(|view| view.together.as_ref()).map(|it| &it.hauls);
        let new = together.hauls.iter().filter(|_| was != Some(&together.hauls));
        return new.map(|it| it.haul.clone()).collect();
    }
    let heard = before.and_then(|view| view.news.last()).map_or(0, |news| news.number);
    let stories = now.news.iter().filter(|news| news.number > heard).map(|news| &news.story);
    stories
        .filter_map(|it| if let Story::Searched(haul) = it { Some(haul.clone()) } else { None })
        .collect()
}
