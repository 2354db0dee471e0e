/**
 * @param {number} count
 * @param {string} noun
 */
const some = (count, noun) => `${count} ${noun}${count < 2 ? '' : 's'}`;

/** @type {typeof import('./en.js').default} */
export default {
  summary: 'Cherchez à tâtons des pièces de puzzle dans l’eau noire. Gare aux requins.',
  facts: '2 à 6 joueurs · 5 à 20 minutes',
  goal: 'Repêchez des pièces, formez des preuves. Le meilleur dossier file en hélicoptère.',
  segment: { name: 'Fouille', previous: 'Fouille précédente', next: 'Fouille suivante' },
  round: 'Manche',
  over: 'La fête est finie.',
  covered: 'La piscine est couverte. Le sablier attend.',
  timeLeft: 'Secondes restantes',
  hurry: (seconds) => `Plus que ${seconds} secondes.`,
  dive: 'Plonger\u00a0!',
  pull: 'Repêcher',
  stir: 'Remuer',
  rummage: 'Farfouiller',
  surface: 'Arrêter',
  sure: 'Vraiment\u00a0?',
  practise: 'S’entraîner',
  hurryBots: 'Presser les robots',
  paces: {
    turns:
      'Un espion se déplace et plonge pendant que les autres regardent, ou s’entraînent. Un requin ou une mauvaise pièce met fin à la fouille.',
    together:
      'Chacun choisit un secteur en secret, et une case disputée va au plus petit score. Tous plongent ensemble dans la même piscine, pendant les cinq sixièmes de la durée d’une fouille\u00a0: un autre peut prendre votre pièce. En A, B et C, le premier requin ou la première erreur coûte 2\u00a0s, et la fois suivante met fin à la fouille. En D, le premier requin ne gâche aucune couleur.',
  },
  timedOut: {
    place: (name) => `Temps écoulé\u00a0: le pion de ${name} est posé au hasard.`,
    move: (name) => `Temps écoulé\u00a0: le pion de ${name} est déplacé au hasard.`,
    dive: (name) => `Temps écoulé\u00a0: la fouille de ${name} commence.`,
  },
  illegalMoves: {
    same_sector: 'Vous êtes déjà dans ce secteur. Choisissez-en un autre.',
    space_taken: 'Un autre espion est là. Choisissez une case libre.',
    no_such_space: 'Cette partie n’a pas cette case sombre. Choisissez-en une claire.',
    out_of_reach: 'Cette pièce est hors de portée. Repêchez-en une autre.',
    not_in_front: 'Cette pièce n’est plus devant vous.',
    second_handful: 'Une seule poignée par fouille. Continuez avec celle-ci.',
    already_sorted: 'Cette pièce est déjà triée. Passez à la suivante.',
    not_all_sorted: 'Triez toute la poignée avant de choisir.',
    shark: 'On ne prend pas un requin. Choisissez une autre pièce.',
    colour_lost: 'Un requin a gâché cette couleur. Choisissez-en une autre.',
    colour_kept: 'Vous avez déjà une pièce de cette couleur. Choisissez-en une autre.',
    service_not_offered: 'Ce Service n’est pas proposé. Prenez l’autre, ou refusez.',
    wrong_dossier: 'Choisissez un adversaire qui a une pièce isolée.',
    no_such_clue: 'Ce dossier n’a pas cette pièce. Choisissez-en une autre.',
    give_nothing: 'Paoletta ne donne rien en échange.',
    give_two: 'Donnez deux de vos pièces isolées.',
  },
  shark: 'Requin',
  noShark: 'C’est un requin. Prenez une autre pièce.',
  kept: (piece) => `Gardé\u00a0: ${piece}.`,
  points: (points) => some(points, 'point'),
  part: (proof, part) => `${proof}, pièce ${part}`,
  stock: (clues, sharks) => `${some(clues, 'pièce')}, ${some(sharks, 'requin')}`,
  ending: (names, count) =>
    `${names} ${count > 1 ? 's’envolent' : 's’envole'} en hélicoptère. Les requins s’occupent du reste.`,
  noEscape: 'L’hélicoptère repart à vide.',
  proofs: {
    passport: 'Passeport',
    banknote: 'Billet de banque',
    submarine: 'Sous-marin',
    island_base: 'Île secrète',
    wig_and_glasses: 'Perruque et lunettes',
    diving_suit: 'Tenue de plongée',
    satellite_watch: 'Montre satellite',
    pen_camera: 'Stylo caméra',
    harpoon_gun: 'Fusil-harpon',
    dagger: 'Poignard',
  },
  categories: {
    false_documents: 'Faux documents',
    plans: 'Plans',
    disguises: 'Déguisements',
    gadgets: 'Gadgets',
    weapons: 'Armes',
  },
  textures: {
    smooth: 'lisse',
    grid: 'quadrillé',
    soft: 'doux',
    crocodile: 'crocodile',
    rough: 'rugueux',
  },
  shapes: {
    flat_round: 'bosse ronde seule',
    flat_pointed: 'pointe seule',
    round_round: 'creux rond, bosse ronde',
    round_pointed: 'creux rond, pointe',
    pointed_round: 'creux pointu, bosse ronde',
    pointed_pointed: 'creux pointu, pointe',
    round_flat: 'creux rond seul',
    pointed_flat: 'creux pointu seul',
  },
  oneSlip: 'Une erreur ou un requin, et c’est fini.',
  sectors: {
    a: {
      name: 'Formes différentes',
      rule: 'À tâtons. Jamais deux fois la même forme.',
    },
    b: {
      name: 'Textures différentes',
      rule: 'À tâtons. Jamais deux fois la même texture.',
    },
    c: {
      name: 'Une seule texture',
      rule: 'À tâtons. Gardez la texture de la première pièce.',
    },
    d: {
      name: 'Une poignée à trier',
      rule: 'Triez une poignée par couleur, puis gardez une pièce de chaque couleur sans requin.',
    },
    e: {
      name: 'Une pièce, à vue',
      rule: 'Regardez dans la piscine, farfouillez, et prenez la pièce qu’il vous faut.',
    },
  },
  yours: {
    place: 'Posez votre pion. Vous plongerez dans un autre secteur.',
    move: 'À vous\u00a0! Changez de secteur.',
    dive: 'Le sablier démarre quand vous plongez.',
    search: 'Fouillez\u00a0!',
    service: 'Votre preuve vous vaut un Service.',
  },
  theirs: {
    place: (name) => `${name} pose son pion.`,
    move: (name) => `${name} choisit un secteur.`,
    dive: (name) => `${name} prend son souffle.`,
    search: (name) => `${name} plonge\u00a0:`,
    service: (name) => `${name} demande un Service.`,
  },
  touch: {
    pad: (number) => `Pièce ${number}`,
    rub: 'Frottez un cercle. Ce que sent votre doigt apparaît ici.',
    choose: 'Choisissez une pièce.',
  },
  keys: {
    blind:
      'Clavier\u00a0: 1 à 6 pour choisir, flèches pour frotter, Entrée pour repêcher, 0 pour remuer.',
  },
  aid: {
    title: 'Ce que cette fouille a déjà pris',
    open: 'permis',
    used: 'n’est plus permis',
    wanted: 'Il\u00a0manque',
    explained:
      'Les pièces qui manquent à vos preuves commencées. Un halo doré les signale, et une étoile marque celle qui complète une preuve.',
    completes: 'complète une preuve',
  },
  handful: {
    grab: 'Combien de pièces prenez-vous\u00a0?',
    risk: 'Élargissez l’épuisette du doigt. Un requin gâche sa couleur.',
    size: (size) => `En prendre ${size}`,
    sort: 'Touchez son tas.',
    left: (count) => `Encore ${count}.`,
    chance: (percent) => `Risque de requin\u00a0: ${percent}\u00a0%`,
    wrongPile: 'Mauvais tas\u00a0!',
    pick: 'Choisissez une pièce dans chaque tas.',
    taken: '✓ gardée',
    lost: '✕ perdu',
  },
  service: {
    paoletta: 'Vole une pièce isolée pour vous.',
    babanipoulos: 'Prend une pièce isolée contre deux des vôtres.',
    take: (names) => `Prenez-en une à ${names}`,
    give: (chosen, due) => `Donnez ${due} des vôtres (${chosen}/${due})`,
    hire: (agent) => `Envoyer ${agent}`,
    taken: 'Pris',
    given: 'Donné',
    decline: 'Non merci',
  },
  dossier: {
    all: 'Dossiers',
    empty: 'Rien pour l’instant.',
    left: 'a quitté la partie',
    points: 'points',
    lacks: (pieces) => `, il manque\u00a0: ${pieces}`,
    sum: (proofs, loose) => `${some(proofs, 'point')} de preuves + ${some(loose, 'pièce')} en vrac`,
  },
  endings: {
    shark: 'Requin\u00a0!',
    clap: 'CLAP\u00a0!',
    mistake: 'Mauvaise pièce\u00a0!',
    spoilt: 'Poignée gâchée\u00a0!',
    surfaced: 'On remonte',
    complete: 'Fouille finie\u00a0!',
  },
  news: {
    searched: (name, count, sector) =>
      `${name} ${count ? `rapporte ${some(count, 'pièce')}` : 'ne rapporte rien'} du secteur ${sector}.`,
    completed: (names, proofs) => `Preuve pour ${names}\u00a0: ${proofs}\u00a0!`,
    served: (name, agent, victim) => `${agent} prend une pièce à ${victim} pour ${name}.`,
    swapped: (name, agent, other) =>
      `${agent} échange deux pièces de ${name} contre une de ${other}.`,
    lost: (colours) => `Perdu à cause des requins\u00a0: ${colours}.`,
    notOffered: {
      nothing_to_take: (agent) => `Pas de ${agent}\u00a0: aucun adversaire n’a de pièce isolée.`,
      too_few_to_give: (agent) =>
        `Pas de ${agent}\u00a0: il lui faut deux pièces isolées à donner.`,
    },
    serviceTimedOut: (name) => `Temps écoulé\u00a0: ${name} n’engage personne.`,
    serviceLost: (name) => `L’agent de ${name} n’a plus personne à qui prendre.`,
    unserved: (name) => `Pas de Service pour ${name}.`,
    declined: (name) => `${name} renonce au Service.`,
    missed: (name) => `${name} n’est pas là et passe son tour.`,
    withdrew: (name) => `${name} a quitté la fête.`,
  },
  lesson: {
    title: 'Plongée d’essai',
    intro: 'Dans la piscine, on ne voit rien. Votre doigt doit reconnaître 8 formes et 5 textures.',
    begin: 'Essayer',
    next: 'Pièce suivante',
    again: 'Replonger',
    shapes: 'Formes',
    textures: 'Textures',
    feel: (at, count) =>
      `Pièce ${at} sur ${count}. Suivez son bord, frottez son milieu, puis choisissez sa forme et sa texture.`,
    right: {
      shape: 'C’est bien sa forme. Et sa texture\u00a0?',
      texture: 'C’est bien sa texture. Et sa forme\u00a0?',
    },
    wrong: {
      shape:
        'Pas cette forme. Faites tout le tour\u00a0: la pièce peut être dans n’importe quel sens.',
      texture: 'Pas cette texture. Frottez encore le milieu, elle se précise.',
    },
    named: (feel) => `Oui\u00a0: ${feel}.`,
    done: (right, count) => `${right} sur ${count} du premier coup.`,
    ready: 'À l’eau\u00a0!',
    sharks:
      'Chacun son tour, un requin met fin à la fouille. Tous ensemble, le premier est pardonné.',
    notReady:
      'Replongez, ou demandez à l’hôte de régler votre Toucher sur «\u00a0à découvert\u00a0».',
    how: [
      'À chaque manche, changez de secteur et fouillez-le jusqu’au CLAP. Une pièce isolée vaut 1 point, une preuve complète de 3 à 12.',
      'Au toucher, un requin est une pièce comme les autres. Il peut mettre fin à la fouille, mais vous gardez vos prises. Une arme ou un gadget complet permet de prendre une pièce à un adversaire.',
    ],
  },
  suggestTeams: {
    text: 'À quatre, on peut aussi jouer en deux équipes, avec un dossier chacune.',
    action: 'Jouer en équipes',
  },
  settings: {
    pace: {
      label: 'Rythme',
      help: 'Tous ensemble, personne n’attend, la plongée dure un sixième de moins et le premier requin est pardonné. Chacun son tour, c’est le jeu d’origine.',
      turns: 'Chacun son tour',
      together: 'Tous ensemble',
    },
    search: { label: 'Durée d’une fouille', help: 'Le temps d’une plongée, jusqu’au CLAP.' },
    think: {
      label: 'Temps de réflexion',
      help: 'Pour se déplacer, plonger ou demander un Service. Ensuite la partie avance toute seule.',
      endless: 'illimité',
    },
    teams: {
      label: 'Équipes à quatre',
      help: 'Deux paires, avec un dossier chacune. À six, on joue toujours par paires.',
    },
    touch: {
      label: 'Toucher',
      help: '«\u00a0À découvert\u00a0» montre chaque pièce entière, en gris, et nomme sa forme et sa texture\u00a0: pour les enfants et les lecteurs d’écran. Les requins restent cachés.',
      blind: 'à tâtons',
      clear: 'à découvert',
    },
    rounds: {
      label: 'Manches',
      help: 'Chaque espion plonge une fois par manche.',
      unset: 'selon le nombre d’espions',
    },
    team: { label: 'Équipe', help: '', unset: 'peu importe' },
    lagCap: {
      label: 'Latence compensée',
      help: 'Le CLAP attend au plus ce délai un geste parti à temps sur une ligne lente.',
    },
  },
};
