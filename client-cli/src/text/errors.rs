//! Error messages. Each says what went wrong and what to do next.

use std::fmt;

use photofinish_protocol::{NameError, Refusal, RefusalCode, limits::NAME_CLUSTERS};

use super::{Lang, texts};
use crate::client::{EndReason, Error};

texts! {
    no_terminal()
        "This needs a terminal. Run it in one, or use `photofinish bot` to play unattended.",
        "Il faut un terminal. Lancez-le dans un terminal, ou jouez avec `photofinish bot`.";
    terminal_failed(cause)
        "The terminal failed ({cause}). Run the same command again.",
        "Le terminal a échoué ({cause}). Relancez la même commande.";
    bad_address(typed)
        "“{typed}” is not a server. Give a host, host:8080 or https://host/games/.",
        "« {typed} » n’est pas un serveur. Donnez hôte, hôte:8080 ou https://hôte/jeux/.";
    bad_code(typed)
        "“{typed}” is not a room. Give its five letters, like KRTBM, or its link.",
        "« {typed} » n’est pas un salon. Donnez ses cinq lettres, comme KRTBM, ou son lien.";
    bad_replay(typed)
        "“{typed}” is not a replay. Give the whole link that is shown with a game’s results.",
        "« {typed} » n’est pas une partie à revoir. Donnez le lien entier, affiché avec ses résultats.";
    malformed_host_link()
        "That host link is incomplete. Copy all of it, up to its 32 letters and digits.",
        "Ce lien d’hôte est incomplet. Copiez-le en entier, avec ses 32 lettres et chiffres.";
    malformed_private_link()
        "That private link is incomplete. Copy all of it, up to its 32 letters and digits.",
        "Ce lien privé est incomplet. Copiez-le en entier, avec ses 32 lettres et chiffres.";
    needs_password(server, example)
        "{server} asks for a password. Put it in the link or in --server: {example}",
        "{server} demande un mot de passe. Mettez-le dans le lien ou dans --server : {example}";
    user_and_password() "USER:PASSWORD", "NOM:MOTDEPASSE";
    wrong_password(server)
        "{server} refused that user and password. Check them, and write / as %2F, ? as %3F, # as \
         %23 and % as %25.",
        "{server} refuse ce nom et ce mot de passe. Vérifiez-les, et écrivez %2F pour /, %3F pour \
         ?, %23 pour # et %25 pour %.";
    room_rests()
        "This room is waiting for one of its people.", "Ce salon attend un de ses membres.";
    no_seat_for_host()
        "The room is full. Give the name of an absent player, to take that seat.",
        "Le salon est complet. Donnez le nom d’un joueur absent pour prendre sa place.";
    unreachable(server, cause)
        "Cannot reach {server} ({cause}). Check the address, and that the server is running.",
        "Impossible de joindre {server} ({cause}). Vérifiez l’adresse et que le serveur tourne.";
    untrusted(server, cause)
        "The certificate of {server} is not trusted ({cause}), so nothing was sent. Tell whoever \
         runs it; for a private authority, set SSL_CERT_FILE.",
        "Le certificat de {server} n’est pas reconnu ({cause}) : rien n’a été envoyé. Prévenez qui \
         le gère ; pour une autorité privée, définissez SSL_CERT_FILE.";
    https_only(server, cause)
        "Cannot reach {server} ({cause}). It has used HTTPS, so plain HTTP is not tried. If it \
         has given up HTTPS, delete its line in photofinish/https, in your settings folder.",
        "Impossible de joindre {server} ({cause}). Il a déjà servi en HTTPS : HTTP n’est pas \
         essayé. S’il a renoncé à HTTPS, effacez sa ligne de photofinish/https, dans votre \
         dossier de configuration.";
    downgrade(server)
        "{server} redirects to plain HTTP, which is not followed. Tell whoever runs it.",
        "{server} redirige vers du HTTP non chiffré, ce qui est refusé. Prévenez qui le gère.";
    not_photofinish(server, status)
        "{server} does not answer as Photofinish does (HTTP {status}). Check the address.",
        "{server} ne répond pas comme Photofinish (HTTP {status}). Vérifiez l’adresse.";
    no_such_room(code, server)
        "There is no room {code} on {server}. Check the code, or ask for the link.",
        "Il n’y a pas de salon {code} sur {server}. Vérifiez le code ou demandez le lien.";
    key_needed()
        "This server needs a key to create a room. Ask whoever runs it, and pass --create-key.",
        "Ce serveur exige une clé pour créer un salon. Demandez-la, et passez --create-key.";
    wrong_key(server)
        "That is not the create key of {server}. Check it with whoever runs the server.",
        "Cette clé de création n’est pas celle de {server}. Vérifiez-la auprès de qui le gère.";
    key_withheld(server)
        "{server} needs a key to create a room. Yours was not given for that server, so it was \
         not sent. Pass --server and --create-key together, once.",
        "{server} exige une clé pour créer un salon. La vôtre n’a pas été donnée pour ce serveur, \
         et n’a pas été envoyée. Passez une fois --server et --create-key ensemble.";
    outdated()
        "This game needs a newer photofinish. Update it, or open the link in a browser.",
        "Cette partie demande un photofinish plus récent. Mettez-le à jour, ou ouvrez le lien dans \
         un navigateur.";
    name_invisible() "Type a name that others can see.", "Tapez un nom que les autres verront.";
    name_too_long(most)
        "Shorten the name to {most} characters.", "Raccourcissez le nom à {most} caractères.";
    name_control()
        "Take the control characters out of the name.",
        "Retirez les caractères de contrôle du nom.";
    left() "You have left the room.", "Vous avez quitté le salon.";
    replaced()
        "Your seat is now played from another window.",
        "Votre place est maintenant jouée depuis une autre fenêtre.";
    removed() "The host removed you from the room.", "L’hôte vous a retiré du salon.";
    forgotten() "The room has forgotten you, and your record.", "Le salon vous a oublié, ainsi que vos résultats.";
    deleted() "The room was deleted, with its games.", "Le salon a été supprimé, avec ses parties.";
}

impl Lang {
    pub fn error(self, error: &Error) -> String {
        match error {
            Error::BadAddress { typed } => self.bad_address(typed),
            Error::BadCode { typed } => self.bad_code(typed),
            Error::BadReplay { typed } => self.bad_replay(typed),
            Error::MalformedHostLink => self.malformed_host_link(),
            Error::MalformedPrivateLink => self.malformed_private_link(),
            Error::NeedsPassword { server } => {
                let login = format!("://{}@", self.user_and_password());
                self.needs_password(server, server.replacen("://", &login, 1))
            }
            Error::WrongPassword { server } => self.wrong_password(server),
            Error::AfterBadHostKey(error) => {
                format!("{} {}", self.refusal(&RefusalCode::BadHostKey.into()), self.error(error))
            }
            Error::NoSeatForHost => self.no_seat_for_host(),
            Error::Unreachable { server, cause } => self.unreachable(server, cause),
            Error::Untrusted { server, cause } => self.untrusted(server, cause),
            Error::HttpsOnly { server, cause } => self.https_only(server, cause),
            Error::Downgrade { server } => self.downgrade(server),
            Error::KeyWithheld { server } => self.key_withheld(server),
            Error::WrongKey { server } => self.wrong_key(server),
            Error::NotPhotofinish { server, status } => self.not_photofinish(server, status),
            Error::NoSuchRoom { server, code } => self.no_such_room(code, server),
            Error::Refused(refusal) if refusal.code == RefusalCode::BadKey => self.key_needed(),
            Error::Refused(_) if error.is_resting() => self.room_rests(),
            Error::Refused(refusal) => self.refusal(refusal),
            Error::Outdated => self.outdated(),
        }
    }

    pub(crate) fn end(self, end: &EndReason) -> String {
        match end {
            EndReason::Left => self.left(),
            EndReason::Replaced => self.replaced(),
            EndReason::Removed => self.removed(),
            EndReason::Forgotten => self.forgotten(),
            EndReason::Deleted => self.deleted(),
            EndReason::Failed(error) => self.error(error),
        }
    }

    pub(crate) fn name_error(self, error: NameError) -> String {
        match error {
            NameError::Invisible => self.name_invisible(),
            NameError::TooLong => self.name_too_long(NAME_CLUSTERS),
            NameError::Control => self.name_control(),
        }
    }

    /// English uses the server's message, which is often more exact. French goes by the codes.
    pub(crate) fn refusal(self, refusal: &Refusal) -> String {
        match self {
            Self::En => &refusal.message,
            Self::Fr => in_french(refusal.code).unwrap_or(&refusal.message),
        }
        .to_string()
    }
}

fn in_french(code: RefusalCode) -> Option<&'static str> {
    use RefusalCode::*;
    Some(match code {
        BadHostKey => "Ce lien d’hôte a déjà servi, ou a été remplacé. Demandez-en un autre.",
        BadLink => "Donnez une seule adresse https de 500 caractères au plus, sans identifiant.",
        BadPersonKey => {
            "Ce lien a déjà servi, ou a été remplacé. Refaites-en un sur l’autre appareil."
        }
        NotFounder => "Seule la personne qui a fondé le salon peut faire cela. Demandez-lui.",
        RoomResting => "Ce salon attend un de ses membres. Réessayez quand l’un d’eux sera là.",
        Unconfirmed => {
            "Cet appareil ne peut rien effacer. Prenez le premier, ou demandez un lien d’hôte."
        }
        BadMessage => "Le serveur n’a pas compris. Mettez photofinish à jour.",
        BadKey => "Ce serveur exige une clé pour créer un salon. Demandez-la à qui le gère.",
        BadName => "Choisissez un nom de 1 à 20 caractères visibles.",
        BadOrigin => "Ouvrez le jeu depuis l’adresse de ce serveur.",
        BadToken => "Cette place n’existe plus. Revenez avec un nom.",
        Busy => "Le serveur est occupé. Réessayez dans un instant.",
        ClaimPending => "Votre réponse est en cours d’examen. Attendez le verdict.",
        GameRunning => "Une partie est en cours. Attendez la fin ; d’ici là, on peut regarder.",
        IllegalMove => "Les règles l’interdisent. Faites un autre choix.",
        LockedOut => "Vous venez de vous tromper. Attendez la fin de la pénalité.",
        NameTaken => "Quelqu’un porte déjà ce nom ici. Choisissez-en un autre.",
        NoSuchPlayer => "Cette personne n’est plus là. Choisissez-en une autre.",
        NoSuchReplay => "Aucune partie terminée n’a cet identifiant. Vérifiez le lien.",
        NoSuchRoom => "Aucun salon n’a ce code. Vérifiez-le ou demandez le lien.",
        NotFound => "Il n’y a rien à cette adresse. Vérifiez-la.",
        NotHost => "Seul l’hôte peut faire cela. Demandez-lui.",
        NotNow => "Ce n’est pas possible pour le moment.",
        NotSeated => "Il faut une place pour faire cela.",
        NotYourTurn => "Ce n’est pas votre tour. Patientez.",
        RateLimited => "Trop d’essais. Patientez un peu, puis réessayez.",
        RoomDamaged => "Les données de ce salon sont illisibles. Créez-en un autre.",
        RoomFull => "Le salon est complet. Regardez en attendant une place.",
        RoomLocked => "L’hôte a verrouillé le salon. Demandez-lui de l’ouvrir.",
        SeatInUse => "Ce joueur est connecté. Choisissez la place d’un absent.",
        TooFewPlayers => "Il manque des joueurs. Invitez quelqu’un ou ajoutez un robot.",
        TooLate => "Cette course est finie. Attendez les prochains indices.",
        TooManyPlayers => "Il y a trop de joueurs pour ce jeu. Libérez des places.",
        TooSoon => "L’eau est encore agitée. Réessayez dans un instant.",
        UnsupportedProtocol => "Versions incompatibles. Mettez à jour le client ou le serveur.",
        NoSuchChallenge => "Aucun défi n’a ce lien. Vérifiez-le, ou demandez-en un autre.",
        NotASoloRun => "Un défi demande une partie en solo jouée jusqu’au bout.",
        NotMaker => "Seul l’auteur du défi le peut, depuis l’appareil où il l’a créé.",
        WrongPile => "Cet indice est d’une autre couleur. Changez de pile.",
        Unknown => return None,
    })
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Lang::En.error(self))
    }
}

impl std::error::Error for Error {}
