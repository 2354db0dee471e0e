/**
 * @typedef {(text: string) => string} Phrase
 * @typedef {(name: string, gap: string) => string} Outcome
 */

export default {
  title: /** @type {Phrase} */ ((name) => `${name} challenges you`),
  yours: 'Your challenge',
  pitch: 'You get the same suspects and the same clues. Can you be quicker?',
  sendIt:
    'Send the link. Whoever opens it races your ghost, and their first try goes on the board.',
  learnFirst: 'New to Face Up? Learn it first',
  play: 'Play',
  practise: 'Practise',
  kinds: {
    first: 'Only your first try goes on the board. It starts as soon as you press Play.',
    resumed: 'Your try is not finished. It goes on where you left it.',
    maker: 'Racing your own ghost is practice. The board stays as it is.',
    again: 'This device has had its first try. Another is practice, and stays off the board.',
    nameTaken:
      'This name is on the board already, so this would be practice. If that is somebody else, choose another name.',
    full: 'The board is full, so this is practice.',
    refused:
      'This try cannot go on the board: the name is taken, or the board is full. Choose another name, or practise.',
  },
  rules: [
    'Three clues make one face. Tap that suspect, even behind bars. You get the same suspects and the same clues as the ghost did.',
    'Each race waits for you, then shows both times. The lower total wins, whoever holds more cards.',
  ],
  lessonEnd: 'Kept! In a challenge all your times are added up, and the lower total wins.',
  starting: 'Get ready…',
  challenge: 'Challenge',
  practice: 'Practice',
  confirmGiveUp: 'Give up? This is your only try for the board, and it will have no time.',
  confirmStop: 'Stop this practice run?',
  finishLater: 'Finish later',
  back: 'Back to the challenge',
  racesWon: (/** @type {number} */ count) => `${count}\u00a0${count === 1 ? 'race' : 'races'} won`,
  misses: (/** @type {number} */ count) => `${count}\u00a0${count === 1 ? 'miss' : 'misses'}`,
  results: {
    won: /** @type {Outcome} */ ((name, gap) => `You beat ${name} by ${gap}!`),
    lost: /** @type {Outcome} */ ((name, gap) => `${name} wins by ${gap}.`),
    tie: /** @type {Phrase} */ ((name) => `A dead heat with ${name}!`),
    givenUp: 'Try given up.',
    notCounted: 'This was practice, so it is not on the board.',
    place: (/** @type {number} */ place, /** @type {number} */ count) =>
      `You are number ${place} of ${count} on the board.`,
  },
  board: {
    title: 'The board',
    maker: 'set the challenge',
    running: 'not finished',
    givenUp: 'gave up',
    tooQuick: 'At least one tap was quicker than a person can see.',
    nobodyYet: 'Nobody has tried yet.',
    link: 'Link to this challenge',
    replay: /** @type {Phrase} */ ((name) => `Watch ${name}’s run`),
    remove: /** @type {Phrase} */ ((name) => `Remove ${name}`),
    confirmRemove: /** @type {Phrase} */ ((name) => `Remove ${name} from the board, for good?`),
    delete: 'Delete this challenge',
    confirmDelete:
      'Delete this challenge and its board, for everybody? Its link will stop working.',
    deleted: 'The challenge is deleted.',
  },
  missing: {
    title: 'No trace of this challenge',
    advice: 'It has been deleted, or its link is incomplete. Ask for the link again.',
  },
};
