//! Paoletta and Babanipoulos.

use photofinish_protocol::{
    PlayerId,
    dr_shark::{
        Clue, DossierId, Exchange, IllegalMove, NotOffered, Offer, Service, ServiceObstacle,
    },
};

use super::Table;

impl Table {
    /// The Services that this spy's last search earned, and that can be carried out.
    pub(super) fn offers(&self, spy: PlayerId) -> Vec<Offer> {
        let possible = self.earned_by(spy).filter(|&&it| self.obstacle(spy, it).is_none());
        let offer = |&service: &Service| Offer {
            service,
            from: self.targets(spy),
            gives: service.price() as u8,
        };
        possible.map(offer).collect()
    }

    /// The Services that this spy's last search earned, and that cannot be carried out.
    pub(super) fn not_offered(&self, spy: PlayerId) -> Vec<NotOffered> {
        let blocked = |&service| Some(NotOffered { service, why: self.obstacle(spy, service)? });
        self.earned_by(spy).filter_map(blocked).collect()
    }

    fn earned_by(&self, spy: PlayerId) -> impl Iterator<Item = &Service> {
        self.earned.iter().filter(move |(by, _)| *by == spy).flat_map(|(_, services)| services)
    }

    fn obstacle(&self, spy: PlayerId, service: Service) -> Option<ServiceObstacle> {
        if self.targets(spy).is_empty() {
            return Some(ServiceObstacle::NothingToTake);
        }
        let held = self.spy(spy).map_or(0, |it| self.dossier(it.dossier).loose.len());
        (held < service.price()).then_some(ServiceObstacle::TooFewToGive)
    }

    /// The opponents' dossiers that have a loose piece.
    fn targets(&self, spy: PlayerId) -> Vec<DossierId> {
        let ids = (0..self.dossiers.len() as u8).map(DossierId);
        let own = self.spy(spy).map(|spy| spy.dossier);
        ids.filter(|&id| Some(id) != own && !self.dossier(id).loose.is_empty()).collect()
    }

    /// What this use of a Service would do.
    pub(super) fn exchange(
        &self,
        spy: PlayerId,
        service: Service,
        from: DossierId,
        took: Clue,
        gave: Vec<Clue>,
    ) -> Result<Exchange, IllegalMove> {
        let Some(offer) = self.offers(spy).into_iter().find(|offer| offer.service == service)
        else {
            return Err(IllegalMove::ServiceNotOffered);
        };
        if !offer.from.contains(&from) {
            return Err(IllegalMove::WrongDossier);
        }
        let own = self.spy(spy).ok_or(IllegalMove::ServiceNotOffered)?.dossier;
        let (mine, theirs) = (self.dossier(own), self.dossier(from));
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
