/** @typedef {(text: string) => string} Phrase */

export default {
  summary: 'Three clues make one face. Be the first to point at that suspect.',
  facts: '1 to 8 players · about 3 minutes',
  howTo: 'Three clues make one face. Tap that suspect first, even behind bars.',
  howToMemory: 'Three clues make one face. Tap that suspect first. Caught ones turn face down.',
  keys: 'Keyboard: a letter then a digit, like C2.',
  features: {
    top: ['felt hat', 'ginger quiff', 'striped cap'],
    middle: ['mask', 'glasses', 'eye patch'],
    bottom: ['moustache', 'grin', 'beard', 'lipstick'],
  },
  piles: { top: 'Top', middle: 'Middle', bottom: 'Bottom' },
  calls: {
    haut_les_mains: 'Hands up!',
    transfert_de_prisonnier: 'Prisoner transfer!',
    en_prison: 'Back to jail!',
  },
  segment: { name: 'Race', previous: 'Previous race', next: 'Next race' },
  race: 'Race',
  suspects: 'Suspects',
  covered: 'The clues are covered',
  wanted: /** @type {Phrase} */ ((features) => `Wanted: ${features}`),
  heldBy: /** @type {Phrase} */ ((name) => `held by ${name}`),
  heldByYou: 'held by you',
  faceDown: 'face down',
  turnsDown: /** @type {Phrase} */ ((place) => `${place} turns face down.`),
  ghostOf: /** @type {Phrase} */ ((name) => `${name}’s ghost`),
  time: (/** @type {number} */ races, /** @type {string} */ time) => `${races} suspects in ${time}`,
  tapTaken: /** @type {Phrase} */ ((left) => `Tap taken! Handicap: ${left}`),
  variants: {
    title: 'Variants',
    junior: { label: 'Junior', help: '12 large suspects, and half as many races.' },
    memory: { label: 'Memory', help: 'Caught suspects turn face down. Remember who is where.' },
  },
  ready: 'Get ready…',
  find: 'Find this suspect!',
  searching: 'The search is on.',
  pending: 'Checking the photo…',
  wrong: 'Wrong suspect!',
  forfeited: 'Wrong call: your latest catch goes free.',
  theyForfeit: /** @type {Phrase} */ ((name) => `Wrong call: ${name} loses a suspect.`),
  rules: {
    always: [
      'Three clues make one face. The first to tap that suspect takes it. Lag is taken off each time, so the quicker player wins.',
      'A suspect behind a rival’s bars can be stolen, and one behind yours must be defended. Whoever holds the most after the last race wins.',
    ],
    lockout: /** @type {Phrase} */ ((time) => `A wrong call keeps you out for ${time}.`),
    forfeit: 'A wrong call sends your latest catch back to the table.',
    nextClue: {
      drawn: 'After each race, one clue is drawn again. It may come up the same.',
      winner: 'After each race, its winner picks the clue to draw again. It may come up the same.',
    },
  },
  lockedOut: 'locked out',
  lockedFor: (/** @type {number} */ seconds) => `Wrong suspect! Wait ${seconds}\u00a0s`,
  secondRound: 'Second round: the clues are reshuffled.',
  pick: 'Pick the clue to draw again.',
  changes: 'redrawn',
  picked: {
    top: 'The top clue is drawn again.',
    middle: 'The middle clue is drawn again.',
    bottom: 'The bottom clue is drawn again.',
  },
  verdicts: {
    youTake: 'You make the arrest.',
    youKeep: 'You keep your suspect.',
    youSteal: /** @type {Phrase} */ ((from) => `You steal from ${from}.`),
    taken: /** @type {Phrase} */ ((name) => `${name} makes the arrest.`),
    kept: /** @type {Phrase} */ ((name) => `${name} keeps the suspect.`),
    robbed: /** @type {Phrase} */ ((name) => `${name} steals from you.`),
    stolen: (/** @type {string} */ name, /** @type {string} */ from) =>
      `${name} steals from ${from}.`,
  },
  finish: {
    title: 'Photo finish',
    by: /** @type {Phrase} */ ((gap) => `by ${gap}`),
    byUnderOneMs: 'by under 1\u00a0ms',
    credit: (/** @type {number} */ ms) => `lag ${ms}`,
    idle: 'no call',
    uncredited: 'no credit',
    tooQuick: 'Quicker than a person can see',
    why: {
      lag: /** @type {Phrase} */ (
        (gap) => `The winner was quicker. Lag made that tap arrive ${gap} later.`
      ),
      handicap: 'Another tap was quicker, but its handicap was added.',
      capped: '+ Lag over the room’s cap is not taken off.',
      unusual: '↑ Far more lag than this player usually has.',
    },
    placings: { won: 'won', beaten: 'beaten', late: 'too late', wrong: 'wrong suspect' },
  },
  held: /** @returns {string} */ (/** @type {number} */ count) =>
    count === 1 ? 'suspect' : 'suspects',
  figures: {
    best: 'Best',
    median: 'Median',
    noMedian: 'A median needs a time in most races.',
    steals: 'Steals',
    defences: 'Defences',
    wrongCalls: 'Misses',
  },
  lesson: {
    title: 'Learn it in three taps',
    begin: 'Try a race',
    next: 'Next race',
    again: 'Try again',
    rival: 'a rival',
    wrong: 'Not quite: all three clues must match. In a game, that locks you out for a moment.',
    before: {
      haut_les_mains: 'Here are the clues. Tap the suspect who matches all three.',
      transfert_de_prisonnier: 'A suspect behind a rival’s bars can still be caught. Go!',
      en_prison: 'Your own suspects can come up again. Defend this one!',
    },
    after: {
      haut_les_mains: 'Caught! That suspect is yours, behind your bars.',
      transfert_de_prisonnier: 'Stolen! One more for you, one fewer for them.',
    },
    ending: 'Kept! Hold the most suspects after the last race, and you win.',
    memory: {
      before: {
        haut_les_mains:
          'Tap the suspect who matches all three clues. Note the one behind bars, too.',
        transfert_de_prisonnier: 'Caught suspects turn face down. Which door hides this one?',
        en_prison: 'Your own can come up again. Where did you put this one?',
      },
      after: {
        haut_les_mains: 'Caught! Look well at the two behind bars: they are about to turn over.',
        transfert_de_prisonnier: 'Stolen from memory! One more for you, one fewer for them.',
      },
    },
  },
  settings: {
    keepEven: {
      label: 'Keep it even',
      help: 'After each game, the handicaps are set again from what was measured.',
    },
    pause: {
      label: 'Pause between races',
      help: 'It varies a little each time, so that nobody can time the clues.',
    },
    lockout: {
      label: 'Wait after a wrong call',
      help: 'How long the wrong suspect keeps you out of the race.',
    },
    handicap: {
      label: 'Handicap',
      help: 'Added to each of this player’s reactions.',
      unset: 'none',
    },
    forfeit: {
      label: 'A wrong call costs a suspect',
      help: 'Your latest catch goes back on the table.',
    },
    nextClue: {
      label: 'The clue that changes',
      help: 'After each race, one of the three clues is drawn again. It may come up the same.',
      drawn: 'Drawn at random',
      winner: 'The winner picks',
    },
  },
  suggestForfeit: {
    text: 'When everybody knows which clue changes, blind guesses pay. A forfeit makes them risky.',
    action: 'Make wrong calls cost a suspect',
  },
};
