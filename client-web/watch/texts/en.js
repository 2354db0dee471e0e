/** @typedef {(text: string) => string} Phrase */

export default {
  tv: {
    ask: {
      title: 'The big screen',
      advice:
        'Type a room’s code. This screen will show its games to everybody, and takes no seat.',
    },
    scan: 'Scan to play',
    orType: 'or type the code at',
    hide: 'Hide the code',
    hidden: { title: 'The code is hidden', advice: 'Ask the host for the link.' },
    locked: { title: 'The room is locked', advice: 'Ask the host to unlock it.' },
    fullScreen: 'Full screen',
    willPlay: /** @type {Phrase} */ ((names) => `Next game: ${names}`),
    next: /** @type {Phrase} */ ((host) => `${host} picks what comes next.`),
  },
  replay: {
    title: /** @type {Phrase} */ ((game) => `${game} replay`),
    tab: 'Replay',
    controls: 'Replay controls',
    play: 'Play',
    again: 'Play again',
    position: 'Position',
    speed: /** @type {Phrase} */ ((times) => `Speed: ${times}`),
    start: 'Start',
    results: 'Results',
    missing: {
      title: 'No trace of this replay',
      advice: 'The link may be cut short, or the game has been deleted. Ask for the link again.',
    },
    failed: { title: 'The replay did not load', action: 'Try again' },
  },
};
