//! Everybody dives at once.

use std::{collections::BTreeMap, time::Duration};

use photofinish_games::{
    Observation, Rules, Strategy,
    dr_shark::{DrShark, Outcome},
};
use photofinish_protocol::{BotLevel, Command, PlayerId, Refusal, dr_shark::*};
use serde_json::{Value, json};

use crate::harness::{Harness, face_up, piece, shark};

fn together(spies: u32, seed: u64) -> Harness {
    Harness::deal(spies, Settings { pace: Pace::Together, ..Settings::default() }, seed)
}

impl Harness {
    fn play_as(&mut self, spy: PlayerId, play: Move) -> Result<(), Refusal> {
        self.step(|game, step| game.play(spy, play, step))
    }

    fn choose_as(&mut self, spy: PlayerId, sector: Sector) {
        self.play_as(spy, Move::Move { sector, dark: None }).unwrap();
    }

    fn round(&self) -> Together {
        self.view().together.unwrap()
    }

    fn next_deadline(&mut self) {
        self.now = self.now.max(self.game.deadline().unwrap());
        self.step(DrShark::tick);
    }

    /// In order of priority, each chooses one of these. Then the countdown runs out.
    fn dive_in<const N: usize>(&mut self, sectors: [Sector; N]) -> [PlayerId; N] {
        let spies: [_; N] = self.round().priority.try_into().unwrap();
        spies.into_iter().zip(sectors).for_each(|(spy, sector)| self.choose_as(spy, sector));
        self.next_deadline();
        spies
    }
}

#[test]
fn a_choice_is_secret_until_all_are_in_and_whoever_loses_a_space_chooses_again() {
    let [first, second, third] = together(3, 1).round().priority[..] else { panic!() };
    let after_choosing = |sector| {
        let mut game = together(3, 1);
        game.choose_as(second, sector);
        assert_eq!(game.game.private_view(second).chosen, Some(sector));
        game
    };
    let (mut game, other) = (after_choosing(Sector::E), after_choosing(Sector::A));
    assert_eq!(
        (game.view(), game.game.private_view(first)),
        (other.view(), other.game.private_view(first))
    );

    game.choose_as(third, Sector::B);
    game.choose_as(first, Sector::E);
    assert_eq!(game.view().spy(first).unwrap().space.unwrap().sector, Sector::E);
    let loser = game.round().divers.into_iter().find(|diver| diver.spy == second).unwrap();
    assert_eq!((loser.lost, loser.turn.unwrap().task), (Some(Sector::E), Task::Move));
    let left: Vec<_> = game.game.private_view(second).spaces.iter().map(|it| it.sector).collect();
    assert_eq!(left, [Sector::A, Sector::C, Sector::D]);
    game.choose_as(second, Sector::A);
    assert!(
        game.round().divers.iter().all(|it| it.search.as_ref().unwrap().covered_until.is_some())
    );
}

#[test]
fn an_old_space_is_free_for_others_and_ties_of_priority_rotate() {
    let mut game = together(2, 1);
    let [first, second] = game.dive_in([Sector::A, Sector::B]);
    [first, second].into_iter().for_each(|spy| game.play_as(spy, Move::Surface).unwrap());
    assert_eq!((game.view().round, game.round().priority), (2, vec![second, first]));
    let refusal = game.play_as(first, Move::Move { sector: Sector::A, dark: None }).unwrap_err();
    assert_eq!(IllegalMove::of(&refusal), Some(IllegalMove::SameSector));
    game.dive_in([Sector::A, Sector::B]);
    assert_eq!(game.view().search_of(second).unwrap().sector, Sector::A);
}

#[test]
fn a_pull_that_crosses_with_a_handful_is_refused_and_costs_nothing() {
    let crossed = (0..20).filter(|&seed| {
        let mut game = together(2, seed);
        let [feeler, grabber] = game.dive_in([Sector::A, Sector::D]);
        game.play_as(grabber, Move::Grab { size: 20 }).unwrap();
        let search = game.view().search_of(feeler).unwrap().clone();
        let Some(&piece) = search.gone.first() else { return false };
        assert!(search.reach.iter().all(|pad| pad.is_some_and(|handle| handle != piece)));
        let refusal = game.play_as(feeler, Move::Pull { piece }).unwrap_err();
        assert_eq!(IllegalMove::of(&refusal), Some(IllegalMove::OutOfReach));
        game.play_as(feeler, Move::Pull { piece: search.reach[0].unwrap() }).unwrap();
        true
    });
    assert!(crossed.count() > 5);
}

#[test]
fn a_first_mistake_costs_two_seconds_and_a_second_ends_the_search() {
    let mut game = together(2, 1);
    let [spy, _] = game.dive_in([Sector::C, Sector::E]);
    for _ in 0..20 {
        let search = game.view().search_of(spy).unwrap().clone();
        if game.view().turn_of(spy).is_none() {
            let diver = game.round().divers.into_iter().find(|diver| diver.spy == spy).unwrap();
            assert!(search.forgiven.is_some() && diver.surfaced.unwrap().returned.len() == 1);
            return;
        }
        game.now =
            game.now + Duration::from_millis(search.ready_at.saturating_sub(game.now.as_ms()));
        game.play_as(spy, Move::Pull { piece: search.reach[0].unwrap() }).unwrap();
        let after = game.view().search_of(spy).unwrap().clone();
        if after.forgiven != search.forgiven {
            assert_eq!(after.ready_at, game.now.as_ms() + 2000);
        }
    }
    panic!("the search never ended");
}

/// Each piece that an outcome has put on a pad, by its handle.
fn note_hidden_pieces(outcome: &Value, pieces: &mut BTreeMap<String, Piece>) {
    if outcome["noise"].is_number() {
        pieces.insert(
            outcome["handle"].to_string(),
            serde_json::from_value(outcome["piece"].clone()).unwrap(),
        );
    }
    let inside = outcome.as_object().into_iter().flat_map(|it| it.values());
    inside
        .chain(outcome.as_array().into_iter().flatten())
        .for_each(|it| note_hidden_pieces(it, pieces));
}

/// Whatever is in dossiers, kept, or in a handful, and whatever is in front of any one diver, fits the box.
fn check_that_no_piece_is_in_two_places(view: &DrSharkView, hidden: &BTreeMap<String, Piece>) {
    let stock = Stock::for_spies(view.spies.len());
    let divers = &view.together.as_ref().unwrap().divers;
    let searches: Vec<_> = divers.iter().filter_map(|diver| diver.search.as_ref()).collect();
    let filed = view
        .dossiers
        .iter()
        .flat_map(|it| it.tokens.iter().flat_map(|it| it.clues()).chain(it.loose.clone()));
    let mut out: Vec<Piece> =
        filed.map(Piece::from).chain(searches.iter().flat_map(|it| it.kept.clone())).collect();
    assert_eq!(
        out.len() + usize::from(view.pool.clues),
        Clue::all().count() * usize::from(stock.copies)
    );
    out.extend(searches.iter().flat_map(|search| &search.handful).map(|found| found.piece));
    for search in searches {
        let on_pads =
            search.reach.iter().flatten().map(|handle| hidden[&json!(handle).to_string()]);
        let mut counts = BTreeMap::new();
        for piece in on_pads.chain(search.heap.iter().map(|found| found.piece)).chain(out.clone()) {
            let count = counts.entry((piece.category, piece.clue)).or_insert(0);
            *count += 1;
            assert!(
                *count <= if piece.is_shark() { stock.sharks } else { stock.copies },
                "{piece:?}"
            );
        }
    }
}

#[test]
fn no_piece_is_ever_in_two_places_however_pulls_cross() {
    let mut losses = 0;
    for seed in 0..10 {
        let mut game = together(2 + seed as u32 % 5, seed);
        let mut bots: Vec<(_, <DrShark as Rules>::Bot)> =
            game.players.iter().map(|it| (it.0, Default::default())).collect();
        let (mut hidden, mut noted) = (BTreeMap::new(), 0);
        while let Some(due) = game.game.deadline() {
            game.outcomes[noted..]
                .iter()
                .for_each(|it| note_hidden_pieces(&json!(it), &mut hidden));
            noted = game.outcomes.len();
            let view = game.view();
            check_that_no_piece_is_in_two_places(&view, &hidden);
            for (me, bot) in &mut bots {
                let private = &game.game.private_view(*me);
                bot.look(
                    &Observation {
                        me: *me,
                        level: BotLevel::Hard,
                        view: &view,
                        private,
                        now: game.now,
                    },
                    &mut game.rng,
                );
            }
            loop {
                let ready =
                    bots.iter_mut().filter(|(_, bot)| bot.deadline().is_some_and(|at| at <= due));
                let Some((spy, bot)) = ready.min_by_key(|(_, bot)| bot.deadline()) else {
                    break game.next_deadline();
                };
                game.now = game.now.max(bot.deadline().unwrap());
                if let Some(Command::Play(photofinish_protocol::Move::DrShark(play))) =
                    bot.act(game.now)
                {
                    break game.play_as(*spy, play).unwrap();
                }
            }
        }
        losses += game
            .outcomes
            .iter()
            .filter(|it| json!(it)["dr_shark"]["outcome"]["type"] == "lost")
            .count();
    }
    assert!(losses > 100, "{losses}");
}

#[test]
fn in_d_the_first_shark_that_is_sorted_spoils_no_colour_and_the_second_does() {
    let mut game = together(2, 1);
    let [spy, _] = game.dive_in([Sector::D, Sector::A]);
    let handful =
        face_up(&[shark(Proof::Dagger, 0), shark(Proof::Passport, 0), piece(Proof::Dagger, 0)]);
    let outcome = Box::new(Outcome::Grabbed { handful: handful.clone() });
    game.rig([Outcome::By { spy, outcome }]);
    game.next_deadline();
    let mut lost_after_sorting = |found: Found| {
        game.play_as(spy, Move::Sort { piece: found.handle, pile: found.piece.category }).unwrap();
        game.view().search_of(spy).unwrap().lost.clone()
    };
    assert_eq!(lost_after_sorting(handful[1]), []);
    assert_eq!(lost_after_sorting(handful[0]), [Category::Weapons]);
}
