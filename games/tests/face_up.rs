//! Face Up's rules, one test to a rule.

#![allow(clippy::unwrap_used)]

use std::{collections::HashSet, time::Duration};

use photofinish_games::{
    Bot, Chance, Moment, Outcome, Presence, Signal, Step,
    face_up::{FaceUp, Table},
};
use photofinish_protocol::{
    BotLevel, GameView, Move, PlayerId, PrivateGameView, RefusalCode,
    face_up::{Call, Face, FaceUpView, NextClue, Pile, Placing, Settings, Suspect},
};
use rand::prelude::*;

const ANA: PlayerId = PlayerId(1);
const BEN: PlayerId = PlayerId(2);

fn ms(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

/// Ana has no lag. Ben's round trip is 100 ms.
struct Sitting {
    game: FaceUp,
    now: Moment,
    chance: Chance,
    outcomes: Vec<Outcome>,
}

impl Sitting {
    fn new(seed: u64, settings: Settings) -> Self {
        let (mut chance, mut outcomes) = (Chance::seed_from_u64(seed), Vec::new());
        let step = &mut Step { now: Moment::ZERO, chance: &mut chance, outcomes: &mut outcomes };
        let game = FaceUp::deal(settings, &[ANA, BEN].map(|it| (it, Presence::Remote)), step);
        Self { game, now: Moment::ZERO, chance, outcomes }
    }

    fn usual() -> Self {
        Self::new(1, Settings::default())
    }

    fn act<T>(&mut self, act: impl FnOnce(&mut FaceUp, &mut Step) -> T) -> T {
        let step =
            &mut Step { now: self.now, chance: &mut self.chance, outcomes: &mut self.outcomes };
        let done = act(&mut self.game, step);
        self.game.shown(self.now);
        done
    }

    fn view(&self) -> FaceUpView {
        self.game.view()
    }

    fn wait(&mut self, span: Duration) {
        let until = self.now + span;
        while let Some(due) = self.game.deadline().filter(|&due| due <= until) {
            self.now = self.now.max(due);
            self.act(FaceUp::tick);
        }
        self.now = until;
    }

    /// Waits for the next clues, and 500 ms more. Gives how long the clues took.
    fn reveal(&mut self) -> Duration {
        let wait = self.game.deadline().unwrap() - self.now;
        self.wait(wait);
        let cue = self.game.cue().unwrap();
        self.signal(BEN, Signal::Written { cue, round_trip: Some(ms(100)) });
        self.signal(ANA, Signal::Written { cue, round_trip: Some(ms(0)) });
        self.signal(ANA, Signal::Echoed { cue });
        self.wait(ms(100));
        self.signal(BEN, Signal::Echoed { cue });
        self.wait(ms(400));
        wait
    }

    fn signal(&mut self, player: PlayerId, signal: Signal) {
        self.act(|game, step| game.signal(player, signal, step));
    }

    fn wanted(&self) -> Suspect {
        self.view().find(self.view().race.unwrap().clues).unwrap()
    }

    fn play(&mut self, player: PlayerId, play: Move) -> Result<(), RefusalCode> {
        self.act(|game, step| game.play(player, play, step)).map_err(|refusal| refusal.code)
    }

    fn claim(&mut self, player: PlayerId, right: bool) -> Result<(), RefusalCode> {
        let suspect = Suspect::at((self.wanted().index() + usize::from(!right)) % 36).unwrap();
        let race = self.view().race.unwrap().id;
        self.play(player, Move::Claim { race, suspect })
    }

    /// Runs a whole race, and gives its clues.
    fn race(&mut self, winner: PlayerId) -> Face {
        self.reveal();
        let clues = self.view().race.unwrap().clues;
        self.claim(winner, true).unwrap();
        self.wait(ms(100));
        clues
    }

    fn pick(&mut self, player: PlayerId, pile: Pile) -> Result<(), RefusalCode> {
        self.play(player, Move::PickPile { pile })
    }

    fn cards(&self, player: PlayerId) -> u8 {
        self.view().detective(player).unwrap().cards
    }
}

fn winner_picks() -> Settings {
    Settings { next_clue: NextClue::Winner, ..Settings::default() }
}

#[test]
fn the_36_suspects_are_every_face_once_shuffled_for_each_game() {
    let faces = |seed| {
        let cards = Sitting::new(seed, Settings::default()).view().suspects;
        cards.iter().map(|card| card.face).collect::<Vec<_>>()
    };
    assert_eq!(HashSet::<Face>::from_iter(faces(1)), HashSet::from(Face::all()));
    assert_ne!(faces(1), faces(2));
}

#[test]
fn where_the_card_lies_names_the_call_and_the_winner_ends_up_with_it() {
    let (mut sitting, mut calls) = (Sitting::usual(), Vec::new());
    for race in 0..34 {
        let (winner, before) = (if race % 3 == 0 { BEN } else { ANA }, sitting.view());
        let suspect = before.find(sitting.race(winner)).unwrap();
        let (after, holder) = (sitting.view(), before.suspects[suspect.index()].holder);
        let expected = match holder {
            None => (Call::HautLesMains, None),
            Some(holder) if holder == winner => (Call::EnPrison, None),
            Some(_) => (Call::TransfertDePrisonnier, holder),
        };
        let verdict = after.last.unwrap();
        assert_eq!((verdict.call, verdict.from), expected);
        assert_eq!(after.suspects[suspect.index()].holder, Some(winner));
        calls.push(verdict.call);
    }
    assert!(calls.contains(&Call::EnPrison) && calls.contains(&Call::TransfertDePrisonnier));
}

#[test]
fn one_clue_leaves_after_each_race_and_a_round_shows_all_19() {
    let mut sitting = Sitting::new(1, winner_picks());
    let mut clues = sitting.race(ANA);
    let mut seen = Pile::ALL.map(|pile| vec![clues[pile]]);
    for _ in 0..16 {
        let pile = sitting.game.private_view(ANA).pick_from[0];
        sitting.pick(ANA, pile).unwrap();
        let next = sitting.race(ANA);
        clues[pile] = next[pile];
        assert_eq!(next, clues);
        seen[pile as usize].push(next[pile]);
    }
    seen.iter_mut().for_each(|pile| pile.sort_unstable());
    assert_eq!(seen[..2], [[0, 0, 1, 1, 2, 2], [0, 0, 1, 1, 2, 2]]);
    assert_eq!(seen[2], [0, 0, 1, 1, 2, 2, 3]);
    assert_eq!(sitting.view().pick, None, "a round's last race has no pile to pick");
    let held = sitting.cards(ANA);
    sitting.reveal();
    assert_eq!(sitting.cards(ANA), held, "holders keep their suspects for the second round");
}

#[test]
fn the_same_clues_twice_running_are_a_new_race_with_a_new_id() {
    let (mut sitting, mut races) = (Sitting::usual(), Vec::new());
    for _ in 0..34 {
        sitting.reveal();
        races.push(sitting.view().race.unwrap());
        sitting.claim(BEN, true).unwrap();
        sitting.wait(ms(0));
    }
    assert!(races.windows(2).any(|pair| pair[0].clues == pair[1].clues));
    assert_eq!(races.iter().map(|race| &race.id).collect::<HashSet<_>>().len(), 34);
}

#[test]
fn after_34_races_the_most_suspects_wins_and_equal_counts_share() {
    let mut shared = 0;
    for seed in 0..40 {
        let mut sitting = Sitting::new(seed, Settings::default());
        for race in 0..34 {
            assert!(!sitting.game.is_over() && sitting.view().winners.is_empty());
            sitting.race(if race % 2 == 0 { ANA } else { BEN });
        }
        let most = sitting.cards(ANA).max(sitting.cards(BEN));
        let best: Vec<_> = [ANA, BEN].into_iter().filter(|&it| sitting.cards(it) == most).collect();
        assert!(sitting.game.is_over());
        assert_eq!(sitting.view().winners, best);
        shared += best.len() - 1;
    }
    assert!((1..40).contains(&shared));
}

#[test]
fn about_14_races_in_a_game_are_for_a_card_that_somebody_holds() {
    let contested = |seed| {
        let mut sitting = Sitting::new(seed, Settings::default());
        (0..34).for_each(|_| _ = sitting.race(ANA));
        f64::from(sitting.view().results[0].defences)
    };
    let mean = (0..100).map(contested).sum::<f64>() / 100.0;
    assert!((13.0..15.0).contains(&mean), "{mean}");
}

#[test]
fn a_countdown_opens_the_game_and_each_pause_has_a_secret_length_with_the_clues_covered() {
    let mut sitting = Sitting::usual();
    assert_eq!(sitting.view().countdown_until, Some(3000));
    assert_eq!(sitting.reveal(), ms(3000));
    let mut pauses = HashSet::new();
    for _ in 0..20 {
        sitting.claim(BEN, true).unwrap();
        sitting.wait(ms(0));
        assert_eq!((sitting.view().race, sitting.view().countdown_until), (None, None));
        pauses.insert(sitting.reveal());
    }
    assert_eq!(pauses.len(), 20);
    assert!(pauses.iter().all(|pause| (ms(1600)..=ms(2400)).contains(pause)));
}

#[test]
fn a_wrong_call_locks_its_player_out_from_when_it_is_judged() {
    let mut sitting = Sitting::usual();
    sitting.reveal();
    sitting.claim(ANA, false).unwrap();
    sitting.wait(ms(99));
    assert_eq!(sitting.view().detectives[0].miss, None, "Ben could still precede it");
    assert_eq!(sitting.claim(ANA, true), Err(RefusalCode::ClaimPending));
    sitting.wait(ms(3000));
    assert_eq!(sitting.claim(ANA, true), Err(RefusalCode::LockedOut));
    sitting.wait(ms(1));
    assert_eq!(sitting.view().detectives[0].locked_until, None);
    assert_eq!(sitting.claim(ANA, true), Ok(()));
}

#[test]
fn a_lockout_ends_with_its_race() {
    let mut sitting = Sitting::new(1, Settings { lockout_ms: 10_000, ..Settings::default() });
    sitting.reveal();
    sitting.claim(ANA, false).unwrap();
    sitting.wait(ms(200));
    sitting.claim(BEN, true).unwrap();
    sitting.wait(ms(0));
    sitting.reveal();
    assert_eq!(sitting.claim(ANA, true), Ok(()));
}

#[test]
fn with_forfeit_a_wrong_call_sends_back_the_latest_suspect_but_only_if_it_precedes_the_winner() {
    let mut sitting = Sitting::new(3, Settings { forfeit: true, ..Settings::default() });
    let mut latest = None;
    while sitting.cards(ANA) < 2 {
        latest = sitting.view().find(sitting.race(ANA));
    }
    sitting.reveal();
    sitting.claim(ANA, false).unwrap();
    sitting.wait(ms(100));
    assert_eq!(sitting.view().detectives[0].miss.unwrap().forfeited, latest);
    assert_eq!(sitting.view().suspects[latest.unwrap().index()].holder, None);
    assert_eq!(sitting.cards(ANA), 1);

    sitting.wait(ms(3000));
    sitting.claim(ANA, false).unwrap();
    sitting.wait(ms(50));
    sitting.claim(BEN, true).unwrap();
    sitting.wait(ms(0));
    assert_eq!(sitting.view().last.unwrap().winner, BEN);
    assert_eq!(sitting.view().detectives[0].miss.unwrap().number, 1, "Ben was quicker");
}

#[test]
fn only_the_winner_picks_a_pile_once_and_everybody_sees_it_500_ms_before_the_reveal() {
    let mut sitting = Sitting::new(1, winner_picks());
    sitting.race(ANA);
    sitting.wait(sitting.game.deadline().unwrap() - sitting.now - ms(1));
    assert_eq!(sitting.pick(BEN, Pile::Top), Err(RefusalCode::NotNow));
    assert_eq!(sitting.pick(ANA, Pile::Top), Ok(()));
    assert_eq!(sitting.pick(ANA, Pile::Middle), Err(RefusalCode::NotNow));
    assert_eq!(sitting.view().pick.unwrap().pile, Some(Pile::Top));
    assert!(sitting.reveal() >= ms(500));
}

#[test]
fn a_pile_with_one_clue_left_cannot_be_picked() {
    let mut sitting = Sitting::new(1, winner_picks());
    let picks = [(); 6].map(|()| {
        sitting.race(ANA);
        sitting.pick(ANA, Pile::Top).is_ok()
    });
    assert_eq!(picks, [true, true, true, true, true, false]);
}

#[test]
fn a_right_claim_joins_the_photo_finish_for_a_second_after_the_verdict() {
    for (after, listed) in [(1000, true), (1001, false)] {
        let mut sitting = Sitting::usual();
        sitting.reveal();
        let (race, suspect) = (sitting.view().race.unwrap().id, sitting.wanted());
        sitting.claim(BEN, true).unwrap();
        sitting.wait(ms(after));
        assert_eq!(sitting.play(ANA, Move::Claim { race, suspect }), Err(RefusalCode::TooLate));
        let finish = sitting.view().last.unwrap().finish;
        let lines: Vec<_> =
            finish.iter().map(|it| (it.placing, it.reaction_ms, it.credit_ms)).collect();
        let all = [(Placing::Won, 400, 100), (Placing::Late, 1500, 0)];
        assert_eq!(lines, all[..1 + usize::from(listed)]);
    }
}

#[test]
fn a_player_who_drops_keeps_their_cards_and_one_who_withdraws_does_not() {
    let mut sitting = Sitting::usual();
    sitting.race(BEN);
    sitting.signal(BEN, Signal::Presence(Presence::Away));
    assert_eq!(sitting.cards(BEN), 1);
    sitting.signal(BEN, Signal::Withdrew);
    assert!(sitting.view().suspects.iter().all(|card| card.holder.is_none()));
}

#[test]
fn a_game_is_rebuilt_from_its_outcomes_alone() {
    let mut sitting = Sitting::usual();
    (0..34).for_each(|race| _ = sitting.race(if race % 3 == 0 { ANA } else { BEN }));
    let table = Table::replay(sitting.outcomes.iter().filter_map(Outcome::face_up)).unwrap();
    assert_eq!(
        (table.cards(), table.standings()),
        (sitting.view().suspects, sitting.view().results)
    );
}

#[test]
fn bots_react_by_their_level_sooner_to_a_repeat_and_now_and_then_miss_by_one_feature() {
    let mut sitting = Sitting::usual();
    sitting.reveal();
    let private = PrivateGameView::FaceUp(sitting.game.private_view(ANA));
    let (view, mut repeat) = (sitting.view(), sitting.view());
    let clues = view.race.clone().unwrap().clues;
    repeat.race.as_mut().unwrap().id.0.push('2');
    let views = [view.clone(), repeat].map(GameView::FaceUp);
    for (level, mean_s) in [(BotLevel::Easy, 4.0), (BotLevel::Normal, 2.2), (BotLevel::Hard, 1.2)] {
        let (mut total_s, mut misses) = ([0.0; 2], 0);
        for _ in 0..500 {
            let mut bot = Bot::new(level);
            for (shown, total_s) in views.iter().zip(&mut total_s) {
                bot.look(ANA, (shown, &private), Moment::ZERO, &mut sitting.chance);
                let at = bot.deadline().unwrap();
                *total_s += (at - Moment::ZERO).as_secs_f64();
                let Some(Move::Claim { suspect, .. }) = bot.act(at) else { panic!("no claim") };
                let face = view.suspects[suspect.index()].face;
                let differences = Pile::ALL.iter().filter(|&&it| face[it] != clues[it]).count();
                assert!(differences <= 1);
                misses += differences;
            }
        }
        assert!((total_s[0] / 500.0 / mean_s - 1.0).abs() < 0.05, "{level:?}: {total_s:?}");
        assert!(total_s[1] < 0.7 * total_s[0] && (10..150).contains(&misses), "{level:?}");
    }
}
