//! Paoletta and Babanipoulos.

use photofinish_protocol::{
    IllegalMove,
    dr_shark::{Clue, DossierId, Exchange, NotOffered, Offer, Service, ServiceObstacle},
};

use super::{Table, table::Turn};

impl Table {
    /// The Services that the last search earned, and that can be carried out.
    pub(super) fn offers(&self, turn: Turn) -> Vec<Offer> {
        let possible = self.earned.iter().filter(|&&it| self.obstacle(turn, it).is_none());
        let offer = |&service: &Service| Offer {
            service,
            from: self.targets(turn),
            gives: service.price() as u8,
        };
        possible.map(offer).collect()
    }

    /// The Services that the last search earned, and that cannot be carried out.
    pub(super) fn not_offered(&self, turn: Turn) -> Vec<NotOffered> {
        let blocked = |&service| Some(NotOffered { service, why: self.obstacle(turn, service)? });
        self.earned.iter().filter_map(blocked).collect()
    }

    fn obstacle(&self, turn: Turn, service: Service) -> Option<ServiceObstacle> {
        if self.targets(turn).is_empty() {
            return Some(ServiceObstacle::NothingToTake);
        }
        let held = self.dossier(turn.dossier).loose.len();
        (held < service.price()).then_some(ServiceObstacle::TooFewToGive)
    }

    /// The opponents' dossiers that have a loose piece.
    fn targets(&self, turn: Turn) -> Vec<DossierId> {
        let ids = (0..self.dossiers.len() as u8).map(DossierId);
        ids.filter(|&id| id != turn.dossier && !self.dossier(id).loose.is_empty()).collect()
    }

    /// What this use of a Service would do.
    pub(super) fn exchange(
        &self,
        turn: Turn,
        service: Service,
        from: DossierId,
        took: Clue,
        gave: Vec<Clue>,
    ) -> Result<Exchange, IllegalMove> {
        let Some(offer) = self.offers(turn).into_iter().find(|offer| offer.service == service)
        else {
            return Err(IllegalMove::ServiceNotOffered);
        };
        if !offer.from.contains(&from) {
            return Err(IllegalMove::WrongDossier);
        }
        let (mine, theirs) = (self.dossier(turn.dossier), self.dossier(from));
        if !theirs.loose.contains(&took) {
            return Err(IllegalMove::NoSuchClue);
        }
        let mut held = mine.loose.clone();
        if gave.len() != service.price() || !gave.iter().all(|&clue| held.remove(clue)) {
            return Err(match service {
                Service::Paoletta => IllegalMove::GiveNothing,
                Service::Babanipoulos => IllegalMove::GiveTwo,
            });
        }
        let proofs = mine.completed_by(&[took], &gave);
        let their_proofs = theirs.completed_by(&gave, &[took]);
        Ok(Exchange { service, from, took, gave, proofs, their_proofs })
    }
}
