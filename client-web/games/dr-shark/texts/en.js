/**
 * @typedef {(text: string) => string} Phrase
 * @typedef {(count: number) => string} Count
 * @typedef {(one: number, other: number) => string} Counts
 */

/**
 * @param {number} count
 * @param {string} noun
 */
const some = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export default {
  summary: 'Feel for puzzle pieces in dark water, against the clock. Mind the sharks.',
  facts: '2 to 6 players · 5 to 20 minutes',
  goal: 'Fish for pieces and complete proofs. The best dossier escapes by helicopter.',
  segment: { name: 'Search', previous: 'Previous search', next: 'Next search' },
  round: 'Round',
  over: 'The party is over.',
  covered: 'The pool is covered. No time is lost.',
  timeLeft: 'Seconds left',
  hurry: /** @type {Count} */ ((seconds) => `${seconds} seconds left.`),
  dive: 'Dive!',
  pull: 'Pull it out',
  stir: 'Stir',
  rummage: 'Rummage',
  surface: 'Stop',
  sure: 'Sure?',
  practise: 'Practise',
  hurryBots: 'Hurry the bots',
  paces: {
    turns:
      'One spy moves and dives while the others watch, or practise. A shark or a wrong piece ends the search.',
    together:
      'Everybody chooses a sector in secret, and the lowest score gets a space that two want. All dive at once in one pool, for five sixths of the search time, so another spy may take your piece. In A, B and C your first shark or wrong piece costs 2\u00a0s, and the second ends the search. In D your first shark spoils no colour.',
  },
  timedOut: {
    place: /** @type {Phrase} */ ((name) => `Time ran out: ${name}’s pawn is placed at random.`),
    move: /** @type {Phrase} */ ((name) => `Time ran out: ${name}’s pawn is moved at random.`),
    dive: /** @type {Phrase} */ ((name) => `Time ran out: ${name}’s search has begun.`),
  },
  illegalMoves: {
    same_sector: 'You are in that sector. Move to another.',
    space_taken: 'Another spy stands there. Choose a free space.',
    no_such_space: 'This game has no such dark space. Choose a light one.',
    out_of_reach: 'That piece is out of reach. Pull one of those that you can feel.',
    not_in_front: 'That piece has gone. Take another.',
    second_handful: 'A search has one handful. Go on with this one.',
    already_sorted: 'That piece is on its pile. Sort another.',
    not_all_sorted: 'Sort the whole handful before you pick.',
    shark: 'A shark cannot be taken. Pick another piece.',
    colour_lost: 'A shark has lost you that colour. Pick another.',
    colour_kept: 'You have a piece of that colour. Pick another colour.',
    service_not_offered: 'That Service is not on offer. Use the other, or decline.',
    wrong_dossier: 'Choose an opponent’s dossier that has a loose piece.',
    no_such_clue: 'That dossier has no such loose piece. Choose one that it has.',
    give_nothing: 'Paoletta gives nothing in exchange. Only take.',
    give_two: 'Give two loose pieces that you already hold.',
  },
  shark: 'Shark',
  noShark: 'That is a shark. Take another piece.',
  kept: /** @type {Phrase} */ ((piece) => `Kept: ${piece}.`),
  points: /** @type {Count} */ ((points) => some(points, 'point')),
  part: (/** @type {string} */ proof, /** @type {number} */ part) => `${proof}, piece ${part}`,
  stock: /** @type {Counts} */ (
    (clues, sharks) => `${some(clues, 'piece')}, ${some(sharks, 'shark')}`
  ),
  ending: (/** @type {string} */ names, /** @type {number} */ count) =>
    `${names} ${count > 1 ? 'escape' : 'escapes'} by helicopter. The sharks see to the rest.`,
  noEscape: 'The helicopter leaves empty.',
  proofs: {
    passport: 'Passport',
    banknote: 'Banknote',
    submarine: 'Submarine',
    island_base: 'Island base',
    wig_and_glasses: 'Wig and glasses',
    diving_suit: 'Diving suit',
    satellite_watch: 'Satellite watch',
    pen_camera: 'Pen camera',
    harpoon_gun: 'Harpoon gun',
    dagger: 'Dagger',
  },
  categories: {
    false_documents: 'False documents',
    plans: 'Plans',
    disguises: 'Disguises',
    gadgets: 'Gadgets',
    weapons: 'Weapons',
  },
  textures: {
    smooth: 'smooth',
    grid: 'grid',
    soft: 'soft',
    crocodile: 'crocodile',
    rough: 'rough',
  },
  shapes: {
    flat_round: 'round tab only',
    flat_pointed: 'pointed tab only',
    round_round: 'round socket, round tab',
    round_pointed: 'round socket, pointed tab',
    pointed_round: 'pointed socket, round tab',
    pointed_pointed: 'pointed socket, pointed tab',
    round_flat: 'round socket only',
    pointed_flat: 'pointed socket only',
  },
  oneSlip: 'A wrong piece or a shark ends the search.',
  sectors: {
    a: {
      name: 'All different shapes',
      rule: 'By touch. Never pull the same shape twice.',
    },
    b: {
      name: 'All different textures',
      rule: 'By touch. Never pull the same texture twice.',
    },
    c: {
      name: 'All the same texture',
      rule: 'By touch. Keep to the texture of your first piece.',
    },
    d: {
      name: 'One handful to sort',
      rule: 'Sort a handful by colour, then keep one piece of each colour that has no shark.',
    },
    e: {
      name: 'One piece, eyes open',
      rule: 'Look into the pool, rummage, and take the one piece that you want.',
    },
  },
  yours: {
    place: 'Place your pawn. You will dive in another sector.',
    move: 'Your turn! Choose another sector.',
    dive: 'Ready? The clock starts when you dive.',
    search: 'Search!',
    service: 'Your proof earns you a Service.',
  },
  /** @type {Record<import('protocol').Task, Phrase>} */
  theirs: {
    place: (name) => `${name} is placing a pawn.`,
    move: (name) => `${name} is choosing a sector.`,
    dive: (name) => `${name} takes a deep breath.`,
    search: (name) => `${name} dives:`,
    service: (name) => `${name} is calling in a Service.`,
  },
  touch: {
    pad: /** @type {Count} */ ((number) => `Piece ${number}`),
    rub: 'Rub a circle. What your finger meets shows here.',
    choose: 'Choose a piece.',
  },
  keys: { blind: 'Keys: 1 to 6 choose, arrows rub, Enter pulls, 0 stirs.' },
  aid: {
    title: 'What this search has used',
    open: 'allowed',
    used: 'no longer allowed',
    wanted: 'Wanted',
    explained:
      'The pieces that your unfinished proofs lack. On offer, they have a golden glow. A star marks one that completes a proof.',
    completes: 'completes a proof',
  },
  handful: {
    grab: 'How many pieces do you grab?',
    risk: 'Drag the scoop wider for more choice. A shark spoils its colour.',
    size: /** @type {Count} */ ((size) => `Grab ${size}`),
    sort: 'Tap its pile.',
    left: /** @type {Count} */ ((count) => `${count} to sort.`),
    chance: /** @type {Count} */ ((percent) => `Risk of a shark: ${percent}%`),
    wrongPile: 'Wrong pile!',
    pick: 'Now pick one piece from each pile.',
    taken: '✓ kept',
    lost: '✕ lost',
  },
  service: {
    paoletta: 'Steals a loose piece for you.',
    babanipoulos: 'Takes a loose piece, and leaves two of yours.',
    take: /** @type {Phrase} */ ((names) => `Take one from ${names}`),
    give: /** @type {Counts} */ ((chosen, due) => `Give ${due} of yours (${chosen}/${due})`),
    hire: /** @type {Phrase} */ ((agent) => `Send ${agent}`),
    taken: 'Take',
    given: 'Give',
    decline: 'No thanks',
  },
  dossier: {
    all: 'Dossiers',
    empty: 'Nothing yet.',
    left: 'left',
    points: 'points',
    lacks: /** @type {Phrase} */ ((pieces) => `, lacking: ${pieces}`),
    sum: /** @type {Counts} */ (
      (proofs, loose) => `${some(proofs, 'point')} in proofs + ${some(loose, 'loose piece')}`
    ),
  },
  endings: {
    shark: 'Shark!',
    clap: 'CLAP!',
    mistake: 'Wrong piece!',
    spoilt: 'Spoilt by sharks!',
    surfaced: 'Back up for air',
    complete: 'Search done!',
  },
  news: {
    searched: (
      /** @type {string} */ name,
      /** @type {number} */ count,
      /** @type {string} */ sector,
    ) => `${name} brings ${count ? some(count, 'piece') : 'nothing'} back from ${sector}.`,
    completed: (/** @type {string} */ names, /** @type {string} */ proofs) =>
      `Proof for ${names}: ${proofs}!`,
    served: (
      /** @type {string} */ name,
      /** @type {string} */ agent,
      /** @type {string} */ victim,
    ) => `${agent} takes a piece from ${victim} for ${name}.`,
    swapped: (
      /** @type {string} */ name,
      /** @type {string} */ agent,
      /** @type {string} */ other,
    ) => `${agent} swaps two of ${name}’s pieces for one of ${other}’s.`,
    lost: /** @type {Phrase} */ ((colours) => `Lost to sharks: ${colours}.`),
    notOffered: {
      nothing_to_take: /** @type {Phrase} */ (
        (agent) => `No ${agent}: no opponent has a loose piece.`
      ),
      too_few_to_give: /** @type {Phrase} */ (
        (agent) => `No ${agent}: he needs two loose pieces to give.`
      ),
    },
    serviceTimedOut: /** @type {Phrase} */ ((name) => `${name} ran out of time, and hires nobody.`),
    serviceLost: /** @type {Phrase} */ ((name) => `${name}’s agent has nobody left to take from.`),
    unserved: /** @type {Phrase} */ ((name) => `${name} gets no Service.`),
    declined: /** @type {Phrase} */ ((name) => `${name} lets the Service go.`),
    missed: /** @type {Phrase} */ ((name) => `${name} is away and misses a turn.`),
    withdrew: /** @type {Phrase} */ ((name) => `${name} has left the party.`),
  },
  lesson: {
    title: 'Practice dive',
    intro: 'In the pool you see nothing. Your finger must tell 8 shapes and 5 textures apart.',
    begin: 'Try it',
    next: 'Next piece',
    again: 'Dive again',
    shapes: 'Shapes',
    textures: 'Textures',
    feel: /** @type {Counts} */ (
      (at, count) =>
        `Piece ${at} of ${count}. Trace its edge, rub its middle, then choose its shape and its texture.`
    ),
    right: {
      shape: 'That is its shape. And its texture?',
      texture: 'That is its texture. And its shape?',
    },
    wrong: {
      shape: 'Not that shape. Go all round the edge: the piece may lie any way up.',
      texture: 'Not that texture. Keep rubbing the middle, and it gets clearer.',
    },
    named: /** @type {Phrase} */ ((feel) => `Yes: ${feel}.`),
    done: /** @type {Counts} */ ((right, count) => `${right} of ${count} at the first try.`),
    ready: 'You are ready for the pool!',
    sharks: 'In turns a shark ends your search. All at once, the first is forgiven.',
    notReady: 'Dive again, or ask the host to set your Touch to “in plain sight”.',
    how: [
      'Each round, move to another sector and search it until the CLAP. A loose piece scores 1 point, and a complete proof 3 to 12.',
      'A shark feels like any other piece. It can end your search, but you keep what you had. Completing a weapon or a gadget lets you take a piece from an opponent.',
    ],
  },
  suggestTeams: {
    text: 'Four spies can also play as two teams, each with one dossier.',
    action: 'Play in teams',
  },
  settings: {
    pace: {
      label: 'Pace',
      help: 'All at once, nobody waits, dives are a sixth shorter and a first shark is forgiven. In turns is the printed game.',
      turns: 'In turns',
      together: 'All at once',
    },
    search: { label: 'Search time', help: 'How long a dive lasts, until the CLAP.' },
    think: {
      label: 'Thinking time',
      help: 'To move, dive or use a Service. After that the game goes on by itself.',
      endless: 'no limit',
    },
    teams: {
      label: 'Teams at four',
      help: 'Two pairs, each with one dossier. Six spies always play in pairs.',
    },
    touch: {
      label: 'Touch',
      help: '“In plain sight” shows each piece whole, in grey, and names its shape and texture: for children and screen readers. Sharks stay hidden.',
      blind: 'by feel',
      clear: 'in plain sight',
    },
    rounds: { label: 'Rounds', help: 'Each spy dives once a round.', unset: 'by number of spies' },
    team: { label: 'Team', help: '', unset: 'any' },
    lagCap: {
      label: 'Lag allowance',
      help: 'The CLAP waits this long at most for a move sent in time over a slow link.',
    },
  },
};
