//! Whole games between bots, on a virtual clock.

use photofinish_games::{Bot, Game, GameRng, GameTime, Outcome, Presence, Step, face_up};
use photofinish_protocol::{
    BotLevel, Command, GameView, PlayerId, Setup,
    face_up::{FaceUpView, Settings},
};

pub struct Played {
    pub game: Game,
    pub view: FaceUpView,
    /// For each bot, in the order of their levels.
    pub races_won: Vec<u32>,
}

pub fn play(settings: &Settings, levels: &[BotLevel], rng: &mut GameRng) -> Played {
    let mut bots: Vec<_> =
        (1..).zip(levels).map(|(id, &level)| (PlayerId(id), Bot::new(level))).collect();
    let players: Vec<_> = bots.iter().map(|&(id, _)| (id, Presence::Local)).collect();
    let mut outcomes = Vec::new();
    let mut step = Step { now: GameTime::ZERO, rng, outcomes: &mut outcomes };
    let mut game = Game::start(&Setup::FaceUp(settings.clone()), &players, &mut step).unwrap();
    for _ in 0..100_000 {
        let view = game.view();
        if game.is_over() {
            let GameView::FaceUp(view) = view else { unreachable!() };
            let won = |player| {
                let is_theirs = |it: &&Outcome| matches!(it.face_up(), Some(face_up::Outcome::Verdict { verdict, .. }) if verdict.winner == player);
                outcomes.iter().filter(is_theirs).count() as u32
            };
            return Played { game, view, races_won: players.iter().map(|it| won(it.0)).collect() };
        }
        for (id, bot) in &mut bots {
            bot.look(*id, (&view, &game.private_view(*id)), step.now, step.rng);
        }
        let next = bots.iter().filter_map(|(_, bot)| bot.deadline()).chain(game.deadline()).min();
        step.now = step.now.max(next.expect("somebody has something to do"));
        match bots.iter_mut().find_map(|(id, bot)| Some((*id, bot.act(step.now)?))) {
            Some((id, Command::Play(play))) => _ = game.play(id, play, &mut step),
            _ => game.tick(&mut step),
        }
    }
    panic!("the game never ended");
}
