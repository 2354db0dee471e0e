//! Says which rule a refused move broke.

use photofinish_protocol::{Refusal, dr_shark::IllegalMove};

use crate::text::Lang;

pub(super) fn text(refusal: &Refusal, lang: Lang) -> String {
    match (lang, IllegalMove::of(refusal)) {
        (Lang::Fr, Some(reason)) => reason_in_french(reason).into(),
        _ => lang.refusal(refusal),
    }
}

fn reason_in_french(reason: IllegalMove) -> &'static str {
    use IllegalMove::*;
    match reason {
        SameSector => "Vous êtes déjà dans ce secteur. Choisissez-en un autre.",
        SpaceTaken => "Un autre espion est là. Choisissez une case libre.",
        NoSuchSpace => "Cette partie n’a pas cette case sombre. Choisissez-en une claire.",
        OutOfReach => "Cet indice est hors de portée. Tirez-en un autre.",
        NotInFront => "Cet indice n’est plus devant vous.",
        SecondHandful => "Une seule poignée par fouille. Continuez avec celle-ci.",
        AlreadySorted => "Cet indice est déjà trié. Passez au suivant.",
        NotAllSorted => "Triez toute la poignée avant de choisir.",
        Shark => "On ne prend pas un requin. Choisissez un autre indice.",
        ColourLost => "Un requin a gâché cette couleur. Choisissez-en une autre.",
        ColourKept => "Vous avez déjà un indice de cette couleur. Choisissez-en une autre.",
        ServiceNotOffered => "Ce Service n’est pas proposé. Prenez l’autre, ou refusez.",
        WrongDossier => "Choisissez un adversaire qui a un indice isolé.",
        NoSuchClue => "Ce dossier n’a pas cet indice. Choisissez-en un autre.",
        GiveNothing => "Paoletta ne donne rien en échange.",
        GiveTwo => "Donnez deux de vos indices isolés.",
    }
}
