/** @typedef {(text: string) => string} Phrase */

export default {
  solo: {
    first: 'First time set',
    record: 'Personal best',
    over: 'Clock stopped',
    ahead: (/** @type {string} */ gap) => `${gap} quicker than your best so far.`,
    behind: (/** @type {string} */ gap) => `${gap} off your best.`,
    beatIt: 'Now beat it.',
    bests: 'Your best times on this device',
    result: 'Your result, as text',
    copy: 'Copy the result',
    copied: 'Result copied.',
    challenge: 'Challenge your friends',
    how: 'The link gives them the same suspects and clues, against your ghost. The replay would give the answers away.',
    named: /** @type {Phrase} */ ((name) => `The challenge is signed ${name}.`),
    dare: 'Can you beat me?',
    board: 'See who has tried',
    noLink: /** @type {Phrase} */ ((why) => `There is no link yet. ${why}`),
    retry: 'Try again',
    title: 'Face Up against the clock',
    figures: (/** @type {string} */ best, /** @type {number} */ misses) =>
      `Quickest ${best}, ${misses} ${misses === 1 ? 'miss' : 'misses'}`,
  },
  even: {
    offer:
      'That was one-sided. Handicaps, set from the times just measured, give everybody a chance.',
    action: 'Even it out',
    title: 'Handicaps for the next game',
    none: 'none',
    why: 'A handicap is added to each reaction. Being quicker still wins more.',
    kept: 'They are set again after each game.',
    clear: 'Remove the handicaps',
  },
  saved: {
    times: 'Your best times',
    title: 'Your challenges',
    yours: 'Your challenge',
    from: /** @type {Phrase} */ ((name) => `From ${name}`),
    more: (/** @type {number} */ count) => `${count} more`,
    remove: /** @type {Phrase} */ ((challenge) => `Take off this list: ${challenge}`),
    confirmRemove: 'Take this challenge off the list? Its link still works.',
  },
};
