//! Says why a race went to somebody whose tap reached the server after another's.

use photofinish_protocol::{
    Player, RoomView,
    face_up::{Finisher, Placing, Verdict},
};

use crate::{
    text::{Lang, display_name, texts},
    tui::palette::mark,
};

texts! {
    won_despite_lag(winner, other, later, lag)
        "{winner} was quicker. The tap arrived {later}\u{a0}ms after {other}’s, over a link {lag}\u{a0}ms slower.",
        "{winner} a devancé {other}. Sa réponse est arrivée {later}\u{a0}ms après, mais avec {lag}\u{a0}ms de latence en plus.";
    won_despite_lag_briefly(winner)
        "{winner} was quicker, on a slower link.", "{winner} plus rapide, malgré sa latence.";
    won_by_handicap(winner, other, handicap)
        "{other} was quicker, but has {handicap}\u{a0}ms more handicap than {winner}.",
        "{other} a été plus rapide, mais a {handicap}\u{a0}ms de handicap de plus que {winner}.";
    won_by_handicap_briefly(other)
        "{other} was quicker, but has a handicap.", "{other} plus rapide, mais a un handicap.";
}

pub struct WinExplanation<'a> {
    winner: (&'a Finisher, &'a Player),
    /// The right claim that arrived first.
    other: (&'a Finisher, &'a Player),
}

/// The reaction without its handicap.
fn hand_ms(finisher: &Finisher) -> u32 {
    finisher.reaction_ms.saturating_sub(finisher.handicap_ms)
}

fn arrival_ms(finisher: &Finisher) -> u32 {
    hand_ms(finisher).saturating_add(finisher.credit_ms)
}

impl<'a> WinExplanation<'a> {
    /// `None` if the winner's tap also arrived first.
    pub fn of(verdict: &'a Verdict, room: &'a RoomView) -> Option<Self> {
        let placed = |placing| verdict.finish.iter().filter(move |it| it.placing == placing);
        let winner = placed(Placing::Won).next()?;
        let earlier = placed(Placing::Beaten).filter(|it| arrival_ms(it) < arrival_ms(winner));
        let other = earlier.min_by_key(|it| arrival_ms(it))?;
        Some(Self {
            winner: (winner, room.player(winner.player)?),
            other: (other, room.player(other.player)?),
        })
    }

    fn is_by_handicap(&self) -> bool {
        hand_ms(self.other.0) < hand_ms(self.winner.0)
    }

    /// The sentence with names, and then with the seats' marks, which is shorter.
    pub fn wordings(&self, lang: Lang) -> [String; 2] {
        let ((winner, who_won), (other, who_lost)) = (self.winner, self.other);
        let names = [who_won, who_lost].map(|player| display_name(&player.name));
        let marks = [who_won, who_lost].map(|player| mark(player).0.to_string());
        [names, marks].map(|[won, lost]| match self.is_by_handicap() {
            true => lang.won_by_handicap(
                won,
                lost,
                other.handicap_ms.saturating_sub(winner.handicap_ms),
            ),
            false => {
                let later = arrival_ms(winner) - arrival_ms(other);
                lang.won_despite_lag(
                    won,
                    lost,
                    later,
                    winner.credit_ms.saturating_sub(other.credit_ms),
                )
            }
        })
    }

    pub fn briefly(&self, lang: Lang) -> String {
        match self.is_by_handicap() {
            true => lang.won_by_handicap_briefly(mark(self.other.1).0),
            false => lang.won_despite_lag_briefly(mark(self.winner.1).0),
        }
    }
}
