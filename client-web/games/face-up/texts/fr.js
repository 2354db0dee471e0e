/** @type {typeof import('./en.js').default} */
export default {
  summary: 'Trois indices forment un visage. Désignez ce suspect avant les autres.',
  facts: '1 à 8 joueurs · environ 3 minutes',
  howTo: 'Trois indices, un visage. Touchez ce suspect en premier, même sous les verrous.',
  howToMemory:
    'Trois indices, un visage. Touchez ce suspect en premier. Une fois pris, il est retourné.',
  keys: 'Au clavier\u00a0: une lettre puis un chiffre, comme C2.',
  features: {
    top: ['chapeau', 'mèche rousse', 'bonnet rayé'],
    middle: ['masque', 'lunettes', 'cache-œil'],
    bottom: ['moustache', 'grand sourire', 'barbe', 'rouge à lèvres'],
  },
  piles: { top: 'Haut', middle: 'Milieu', bottom: 'Bas' },
  calls: {
    haut_les_mains: 'Suspect arrêté',
    transfert_de_prisonnier: 'Suspect volé',
    en_prison: 'Suspect gardé',
  },
  segment: { name: 'Course', previous: 'Course précédente', next: 'Course suivante' },
  race: 'Course',
  suspects: 'Suspects',
  covered: 'Les indices sont cachés',
  wanted: (features) => `On recherche\u00a0: ${features}`,
  heldBy: (name) => `détenu par ${name}`,
  heldByYou: 'détenu par vous',
  faceDown: 'face cachée',
  turnsDown: (place) => `${place} est retourné.`,
  ghostOf: (name) => `${name} (fantôme)`,
  time: (races, time) => `${races} suspects en ${time}`,
  tapTaken: (left) => `C’est noté\u00a0! Handicap\u00a0: ${left}`,
  variants: {
    title: 'Variantes',
    junior: { label: 'Junior', help: '12 grands suspects, et moitié moins de courses.' },
    memory: { label: 'Mémoire', help: 'Les suspects pris sont retournés. Retenez qui est où.' },
  },
  ready: 'À vos marques…',
  find: 'Trouvez ce suspect\u00a0!',
  searching: 'La traque est lancée.',
  pending: 'On examine la photo…',
  wrong: 'Mauvais suspect\u00a0!',
  forfeited: 'Erreur\u00a0: votre dernière prise est relâchée.',
  theyForfeit: (name) => `Erreur\u00a0: ${name} perd un suspect.`,
  rules: {
    always: [
      'Trois indices forment un visage. Qui touche ce suspect en premier le prend. La latence est déduite\u00a0: le plus rapide gagne.',
      'Un suspect détenu par un rival peut être volé, et les vôtres sont à défendre. Qui en a le plus après la dernière course gagne.',
    ],
    lockout: (time) => `Une erreur vous met sur la touche pendant ${time}.`,
    forfeit: 'Une erreur renvoie votre dernière prise sur la table.',
    nextClue: {
      drawn: 'Après chaque course, un indice est repioché. Il peut ressortir identique.',
      winner:
        'Après chaque course, son gagnant choisit l’indice à repiocher. Il peut ressortir identique.',
    },
  },
  lockedOut: 'sur la touche',
  lockedFor: (seconds) => `Mauvais suspect\u00a0! Attendez ${seconds}\u00a0s`,
  secondRound: 'Seconde manche\u00a0: indices remélangés.',
  pick: 'Choisissez l’indice à repiocher.',
  changes: 'repioché',
  picked: {
    top: 'L’indice du haut est repioché.',
    middle: 'L’indice du milieu est repioché.',
    bottom: 'L’indice du bas est repioché.',
  },
  verdicts: {
    youTake: 'Vous l’arrêtez.',
    youKeep: 'Vous gardez votre suspect.',
    youSteal: (from) => `Vous le volez à ${from}.`,
    taken: (name) => `${name} l’arrête.`,
    kept: (name) => `${name} garde son suspect.`,
    robbed: (name) => `${name} vous le vole.`,
    stolen: (name, from) => `${name} le vole à ${from}.`,
  },
  finish: {
    title: 'Photo-finish',
    by: (gap) => `à ${gap} près`,
    byUnderOneMs: 'à moins de 1\u00a0ms',
    credit: (ms) => `lat. ${ms}`,
    idle: 'rien vu',
    uncredited: 'non déduite',
    tooQuick: 'Plus vite qu’un œil ne peut voir',
    why: {
      lag: (gap) => `Le plus rapide gagne, arrivé ${gap} après à cause de la latence.`,
      handicap: 'Un autre a été plus rapide, mais son handicap s’ajoute.',
      capped: '+ Au-delà du plafond, la latence n’est pas déduite.',
      unusual: '↑ Bien plus de latence que d’habitude pour ce joueur.',
    },
    placings: { won: 'gagné', beaten: 'battu', late: 'trop tard', wrong: 'mauvais suspect' },
  },
  held: (count) => (count < 2 ? 'suspect' : 'suspects'),
  figures: {
    best: 'Record',
    median: 'Médiane',
    noMedian: 'Pas de médiane sans un temps dans la plupart des courses.',
    steals: 'Vols',
    defences: 'Défenses',
    wrongCalls: 'Erreurs',
  },
  lesson: {
    title: 'Le jeu en trois gestes',
    begin: 'Essayer une course',
    next: 'Course suivante',
    again: 'Recommencer',
    rival: 'un rival',
    wrong:
      'Raté\u00a0: il faut les trois indices. En partie, cela vous met un instant sur la touche.',
    before: {
      haut_les_mains: 'Voici les indices. Touchez le suspect qui réunit les trois.',
      transfert_de_prisonnier: 'Un suspect détenu par un rival peut encore être pris. Vite\u00a0!',
      en_prison: 'Vos suspects peuvent ressortir. Défendez celui-ci\u00a0!',
    },
    after: {
      haut_les_mains: 'Arrêté\u00a0! Ce suspect est à vous, derrière vos barreaux.',
      transfert_de_prisonnier: 'Volé\u00a0! Un de plus pour vous, un de moins pour l’autre.',
    },
    ending: 'Gardé\u00a0! Qui a le plus de suspects après la dernière course gagne.',
    memory: {
      before: {
        haut_les_mains: 'Touchez le suspect qui réunit les trois indices. Retenez aussi le détenu.',
        transfert_de_prisonnier:
          'Les suspects pris sont retournés. Quelle porte cache celui-ci\u00a0?',
        en_prison: 'Les vôtres peuvent ressortir. Où avez-vous mis celui-ci\u00a0?',
      },
      after: {
        haut_les_mains:
          'Arrêté\u00a0! Regardez bien les deux détenus\u00a0: ils vont être retournés.',
        transfert_de_prisonnier:
          'Volé de mémoire\u00a0! Un de plus pour vous, un de moins pour l’autre.',
      },
    },
  },
  settings: {
    keepEven: {
      label: 'Garder l’équilibre',
      help: 'Après chaque partie, les handicaps sont recalculés d’après les temps mesurés.',
    },
    pause: {
      label: 'Pause entre les courses',
      help: 'Elle varie un peu à chaque fois, pour que personne ne puisse anticiper.',
    },
    lockout: {
      label: 'Attente après une erreur',
      help: 'Le temps passé sur la touche après un mauvais suspect.',
    },
    handicap: { label: 'Handicap', help: 'Ajouté à chaque réaction de ce joueur.', unset: 'aucun' },
    forfeit: {
      label: 'Une erreur coûte un suspect',
      help: 'Votre dernière prise retourne sur la table.',
    },
    nextClue: {
      label: 'L’indice qui change',
      help: 'Après chaque course, un des trois indices est repioché. Il peut ressortir identique.',
      drawn: 'Tiré au sort',
      winner: 'Choisi par le gagnant',
    },
  },
  suggestForfeit: {
    text: 'Quand on sait quel indice change, répondre au hasard rapporte. Un gage rend le pari risqué.',
    action: 'Faire payer les erreurs',
  },
};
