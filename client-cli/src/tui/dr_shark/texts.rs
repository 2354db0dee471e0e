//! Dr. Shark's texts, in English and French.

use photofinish_protocol::dr_shark::{
    Category, Ending, Haul, Joint, Piece, Proof, Sector, Service, Shape, Texture,
};

use super::pieces::sign;
use crate::text::{Lang, texts, texts_by};

texts! {
    dr_shark_summary()
        "Spies fish for proofs by touch, against the clock. Mind the sharks.",
        "Des espions repêchent des preuves à tâtons. Gare aux requins.";

    placing() "Pawns", "Pions";
    round_of(round, rounds) "Round {round}/{rounds}", "Manche {round}/{rounds}";
    place_your_pawn() "Your turn: place your pawn. You will search another sector first.",
        "À vous : posez votre pion. Vous fouillerez d’abord un autre secteur.";
    move_your_pawn() "Your turn: which sector will you search?", "À vous : quel secteur fouiller ?";
    ready_to_dive(seconds) "Ready? Dive, and you have {seconds} s.",
        "Prêt ? Plongez, et vous aurez {seconds} s.";
    feel_and_pull() "Rub with the mouse or the nine keys, then pull a piece that suits.",
        "Tâtez à la souris ou avec les neuf touches, puis tirez le bon indice.";
    grab_how_many() "How big a handful?", "Quelle taille de poignée ?";
    sort_by_colour() "Put each piece on its pile.", "Posez chaque indice sur sa pile.";
    pick_each_colour() "Keep one piece of each colour.", "Gardez un indice de chaque couleur.";
    pick_from_heap() "Take one piece, or rummage for others.", "Prenez un indice, ou fouillez encore.";
    pool_covered(seconds) "The pool opens again in {seconds}…", "La piscine rouvre dans {seconds}…";
    is_placing(name) "{name} places a pawn.", "{name} pose son pion.";
    is_moving(name) "{name} chooses a sector.", "{name} choisit un secteur.";
    is_about_to_dive(name) "{name} is about to dive.", "{name} va plonger.";
    is_searching(name, sector) "{name} searches sector {sector}.", "{name} fouille le secteur {sector}.";
    is_hiring(name) "{name} may hire an agent.", "{name} peut engager un agent.";
    last_search_done() "That was the last search!", "C’était la dernière fouille !";

    sector_key() "sector", "secteur";
    dive_key() "dive", "plonger";
    pad_key() "piece", "indice";
    pull_key() "pull", "tirer";
    stir_key() "stir", "brasser";
    rummage_key() "rummage", "fouiller";
    grab_key() "grab", "saisir";
    pile_key() "pile", "pile";
    take_key() "take", "prendre";
    surface_key() "stop", "arrêter";
    decline_key() "no agent", "pas d’agent";
    undo_key() "start over", "recommencer";
    hurry_key() "hurry the bots", "presser les robots";
    unhurry_key() "normal speed", "vitesse normale";
    go_on_key() "go on", "continuer";
    dossiers_hint() "dossiers", "dossiers";

    pool_holds(clues, sharks) "In the pool: {clues} pieces, {sharks} sharks",
        "Dans l’eau : {clues} indices, {sharks} requins";
    handful_rule() "Sort it all, then keep one piece of each colour. A shark spoils its colour.",
        "Triez tout, puis gardez un indice par couleur. Un requin gâche sa couleur.";
    handful_rule_together()
        "Sort it all, then keep one piece of each colour. Each shark but the first spoils its colour.",
        "Triez tout, puis gardez un indice par couleur. Dès le deuxième, un requin gâche la sienne.";
    heap_rule() "One piece only, so find the one that you need. A shark cannot be taken.",
        "Un seul indice : trouvez celui qui vous manque. On ne prend pas un requin.";
    hand_in_water() "A hand goes into the water…", "Une main plonge dans l’eau…";
    more_to_sort(count) "{count} more ", "encore {count} ";
    lost_to_sharks(colours) "Lost to sharks: {colours}", "Aux requins : {colours}";
    shark() "SHARK", "REQUIN";
    kept(count) "Kept {count}", "Gardé {count}";
    you_lack() "You still need", "Il vous manque";
    they_lack(name) "{name} needs", "Il manque à {name}";
    nothing_begun() "No proof is begun: any piece helps.", "Rien d’entamé : tout indice est bon.";
    points(score) "score {score}", "score {score}";
    dossiers_key() "■ piece held (2: two copies)   □ missing   ★ finished proof",
        "■ indice acquis (2 : en double)   □ manquant   ★ preuve finie";
    dossier_headings() "   proofs    loose    score", "  preuves  indices    score";

    time_is_up() "Time is up!", "Temps écoulé !";
    bitten() "SHARK!", "REQUIN !";
    surfaced() "Back to the surface.", "Retour à la surface.";
    fine_search() "A fine search!", "Belle fouille !";
    shape_again() "That shape again!", "Forme déjà prise !";
    texture_again() "That texture again!", "Texture déjà prise !";
    other_texture() "Not the same texture!", "Pas la même texture !";
    empty_handed() "empty-handed", "les mains vides";
    proof_done(proof, points) "★ Click! {proof}: {points} points ★", "★ Clic ! {proof} : {points} points ★";
    spoilt() "Sharks spoilt the handful!", "Poignée gâchée par les requins !";
    stop_question() "Stop, and give up what is not kept yet?", "Arrêter, et renoncer à ce qui n’est pas gardé ?";
    placed_for(name) "Time ran out: the pawn of {name} was placed at random.",
        "Temps écoulé : le pion de {name} est posé au hasard.";
    moved_for(name) "Time ran out: the pawn of {name} was moved at random.",
        "Temps écoulé : le pion de {name} est déplacé au hasard.";
    dived_for(name) "Time ran out: the search of {name} has begun.",
        "Temps écoulé : la fouille de {name} commence.";

    choose_agent() "You have earned a Service. Whom will you hire?", "Vous gagnez un Service. Qui engager ?";
    take_which(agent) "{agent} is at your service. Which piece do you want?",
        "{agent} est à votre service. Quel indice voulez-vous ?";
    give_which(number, count) "Which of yours do you give in return? ({number}/{count})",
        "Lequel des vôtres donnez-vous en échange ? ({number}/{count})";
    you_take() "You take", "Vous prenez";
    you_give() "You give", "Vous donnez";
    would_complete() "★ It completes a proof!", "★ Il termine une preuve !";
    would_help() "You need it.", "Il vous manque.";
    would_not_help() "No proof of yours needs it.", "Aucune de vos preuves ne l’attend.";

    practice_title() "A practice dive", "Plongée d’essai";
    show_answer() "show the piece", "voir l’indice";
    next_piece() "another piece", "un autre indice";
    how_to_feel()
        "Move the mouse over the water, or tap the nine keys. A piece lies any way round, with a \
         socket, a tab or both: each is round ) or pointed >. Rub its middle for a moment to tell \
         its texture.",
        "Passez la souris sur l’eau, ou tapez les neuf touches. Un indice, tourné au hasard, a un \
         creux, un tenon ou les deux : rond ) ou pointu >. Frottez un moment son milieu pour \
         sentir sa texture.";

    rule_of_proofs()
        "Fish pieces out of the pool and join them into proofs. A proof scores 3 to 12, a loose \
         piece 1. Each round, move to another sector and search it until the CLAP.",
        "Repêchez des indices pour assembler des preuves. Une preuve vaut de 3 à 12, un indice \
         seul 1. À chaque manche, changez de secteur et fouillez jusqu’au CLAP.";
    rule_of_sectors()
        "In A, B and C you pull pieces by touch: all of different shapes, all of different \
         textures, or all of one texture. A wrong piece or a shark ends the search, and you keep \
         the rest. In D, sort a handful and keep one piece of each colour that has no shark. In \
         E, look and take one.",
        "En A, B et C, on tire à tâtons : formes différentes, textures différentes, ou une seule \
         texture. Une erreur ou un requin arrête la fouille ; le reste est acquis. En D, triez \
         une poignée et gardez un indice par couleur sans requin. En E, regardez et prenez-en un.";
    rule_of_turns()
        "In turns, one spy dives while the others watch, or practise with t.",
        "Tour à tour, un espion plonge et les autres regardent, ou s’entraînent avec t.";
    rule_of_together()
        "Together, everybody chooses a sector in secret. If it is full, the lowest score gets in \
         first. Then all dive at once, for a little less time. In A, B and C your first shark or \
         mistake is forgiven, and costs 2 s. In D the first shark spoils no colour.",
        "Ensemble, chacun choisit un secteur en secret. S’il est plein, le plus petit score passe \
         d’abord. Puis tous plongent à la fois, un peu moins longtemps. En A, B et C, le premier \
         requin ou la première erreur est pardonné, et coûte 2 s. En D, le premier requin ne \
         gâche aucune couleur.";
    rule_of_one_pool()
        "There is one pool: ↑ marks a piece that another diver took from you. Beside a name, ! is \
         a mistake, ▲! a shark, and ✓ or ✗ a search that is over.",
        "Il n’y a qu’une piscine : ↑ marque un indice qu’un autre vous a pris. Près d’un nom, « ! » \
         est une erreur, ▲! un requin, et ✓ ou ✗ une fouille finie.";
    proof_terms(proof, pieces, points) "{proof}, {pieces} pieces, {points} points", "{proof}, {pieces} indices, {points} points";
    rule_of_chips()
        ")#> is a piece with a round socket, a grid texture and a pointed tab; [ and ] are flat \
         ends. A finished Weapon takes a piece from an opponent, and a Gadget swaps two for one.",
        ")#> est un indice quadrillé, à creux rond et tenon pointu ; [ et ] sont des bords plats. \
         Une Arme finie vole un indice ; un Gadget en échange deux contre un.";
}

texts_by! {
    sector_title(Sector) {
        Sector::A => "Different shapes", "Formes différentes";
        Sector::B => "Different textures", "Textures différentes";
        Sector::C => "One texture", "Une seule texture";
        Sector::D => "A handful", "Une poignée";
        Sector::E => "One look", "Un coup d’œil";
    }
    sector_method(Sector) {
        Sector::A => "by touch, no shape twice", "à tâtons, jamais la même";
        Sector::B => "by touch, no texture twice", "à tâtons, jamais la même";
        Sector::C => "by touch, all like the first", "à tâtons, comme le premier";
        Sector::D => "sort it, keep one of each colour", "triez, gardez un par couleur";
        Sector::E => "see the pieces, take one", "regardez, prenez un indice";
    }
    proof_name(Proof) {
        Proof::Passport => "passport", "passeport";
        Proof::Banknote => "banknote", "billet";
        Proof::Submarine => "submarine", "sous-marin";
        Proof::IslandBase => "island", "île";
        Proof::WigAndGlasses => "wig", "perruque";
        Proof::DivingSuit => "dive suit", "scaphandre";
        Proof::SatelliteWatch => "watch", "montre";
        Proof::PenCamera => "spy pen", "stylo";
        Proof::HarpoonGun => "harpoon", "harpon";
        Proof::Dagger => "dagger", "poignard";
    }
    category_name(Category) {
        Category::FalseDocuments => "Documents", "Faux papiers";
        Category::Plans => "Plans", "Plans";
        Category::Disguises => "Disguises", "Déguisements";
        Category::Gadgets => "Gadgets", "Gadgets";
        Category::Weapons => "Weapons", "Armes";
    }
    texture_name(Texture) {
        Texture::Smooth => "smooth", "lisse";
        Texture::Grid => "grid", "quadrillé";
        Texture::Soft => "soft", "doux";
        Texture::Crocodile => "crocodile", "crocodile";
        Texture::Rough => "rough", "rugueux";
    }
    texture_feel(Texture) {
        Texture::Smooth => "level all over", "tout plat";
        Texture::Grid => "fine, close grooves", "fins sillons serrés";
        Texture::Soft => "broad, gentle swells", "larges ondulations";
        Texture::Crocodile => "large staggered scales", "grandes écailles";
        Texture::Rough => "sharp speckles", "grain très marqué";
    }
    socket(Option<Joint>) {
        None => "flat end", "bord plat";
        Some(Joint::Round) => "round socket", "creux rond";
        Some(Joint::Pointed) => "pointed socket", "creux pointu";
    }
    tab(Option<Joint>) {
        None => "flat end", "bord plat";
        Some(Joint::Round) => "round tab", "tenon rond";
        Some(Joint::Pointed) => "pointed tab", "tenon pointu";
    }
    agent_terms(Service) {
        Service::Paoletta =>
            "Takes one loose piece from an opponent.",
            "Prend un indice à un adversaire.";
        Service::Babanipoulos =>
            "Takes one loose piece from an opponent, and leaves two of yours.",
            "Prend un indice à un adversaire, et lui laisse deux des vôtres.";
    }
}

pub fn letter(sector: Sector) -> char {
    char::from(b'A' + sector as u8)
}

pub fn agent(service: Service) -> &'static str {
    match service {
        Service::Paoletta => "Paoletta",
        Service::Babanipoulos => "Babanipoulos",
    }
}

impl Lang {
    /// A paragraph for each colour: its texture, and its proofs.
    pub(super) fn table_of_proofs(self) -> Vec<String> {
        let paragraph = |category: Category| {
            let own = Proof::ALL.into_iter().filter(|proof| proof.design().category == category);
            let terms = |it: Proof| {
                self.proof_terms(self.proof_name(it), it.clues().len(), it.design().points)
            };
            let (name, texture) = (self.category_name(category), category.texture());
            let feel = format!(
                "{} {}, {}",
                sign(texture),
                self.texture_name(texture),
                self.texture_feel(texture)
            );
            format!("{name} ({feel})\n{}", own.map(terms).collect::<Vec<_>>().join(" · "))
        };
        Category::ALL.map(paragraph).into()
    }

    pub(super) fn piece_name(self, piece: Piece) -> String {
        piece.clue.map_or_else(|| self.shark(), |clue| self.proof_name(clue.proof()))
    }

    pub(super) fn shape_name(self, shape: Shape) -> String {
        let [socket, tab] = shape.sides();
        format!("{}, {}", self.socket(socket), self.tab(tab))
    }

    pub(super) fn ending(self, haul: &Haul) -> String {
        match (haul.ending, haul.sector) {
            (Ending::Clap, _) => self.time_is_up(),
            (Ending::Shark, _) => self.bitten(),
            _ if haul.is_spoilt() => self.spoilt(),
            (Ending::Complete, _) if !haul.kept.is_empty() => self.fine_search(),
            (Ending::Surfaced | Ending::Complete, _) => self.surfaced(),
            (Ending::Mistake, Sector::A) => self.shape_again(),
            (Ending::Mistake, Sector::B) => self.texture_again(),
            (Ending::Mistake, _) => self.other_texture(),
        }
    }
}
