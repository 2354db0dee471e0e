//! Paoletta and Babanipoulos.

use photofinish_protocol::{
    Refusal,
    dr_shark::{Clue, DossierId, Exchange, Offer, Service},
};

use super::{Table, table::Turn, turns::illegal};

impl Table {
    /// The Services that the last search earned, and that can be carried out.
    pub(super) fn offers(&self, turn: Turn) -> Vec<Offer> {
        let ids = (0..self.dossiers.len() as u8).map(DossierId);
        let from: Vec<_> =
            ids.filter(|&id| id != turn.dossier && !self.dossier(id).loose.is_empty()).collect();
        let held = self.dossier(turn.dossier).loose.len();
        let possible =
            self.earned.iter().filter(|service| !from.is_empty() && service.price() <= held);
        let offer = |&service: &Service| Offer {
            service,
            from: from.clone(),
            gives: service.price() as u8,
        };
        possible.map(offer).collect()
    }

    /// What this use of a Service would do.
    pub(super) fn exchange(
        &self,
        turn: Turn,
        service: Service,
        from: DossierId,
        took: Clue,
        gave: Vec<Clue>,
    ) -> Result<Exchange, Refusal> {
        let Some(offer) = self.offers(turn).into_iter().find(|offer| offer.service == service)
        else {
            return Err(illegal("That Service is not on offer. Use the other, or decline."));
        };
        if !offer.from.contains(&from) {
            return Err(illegal("Choose an opponent's dossier that has a loose piece."));
        }
        let (mine, theirs) = (self.dossier(turn.dossier), self.dossier(from));
        if !theirs.loose.contains(&took) {
            return Err(illegal("That dossier has no such loose piece. Choose one that it has."));
        }
        let mut held = mine.loose.clone();
        if gave.len() != service.price() || !gave.iter().all(|&clue| held.remove(clue)) {
            return Err(illegal(match service {
                Service::Paoletta => "Paoletta gives nothing in exchange. Only take.",
                Service::Babanipoulos => "Give two loose pieces that you already hold.",
            }));
        }
        let proofs = mine.completed_by(&[took], &gave);
        let their_proofs = theirs.completed_by(&gave, &[took]);
        Ok(Exchange { service, from, took, gave, proofs, their_proofs })
    }
}
