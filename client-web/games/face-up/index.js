// Face Up's entry point. It implements `Game`, from ../index.js.

import { loadAssets } from '../../page/assets.js';
import { h } from '../../page/dom.js';
import { seconds } from '../../page/language.js';
import { saveTime } from './best-times.js';
import { portrait } from './faces.js';
import { soloReport } from './solo.js';
import { loadWords, words } from './words.js';

export { lesson } from './lesson.js';
export { mount } from './screen.js';
export { results, scores } from './standings.js';

export const solo = { saveTime, report: soloReport };

const STYLES = ['tv.css', 'cards.css', 'screen.css', 'pages.css', 'solo.css'];

export const prepare = () =>
  Promise.all([loadAssets(import.meta.url, 'faces.svg', ...STYLES), loadWords()]);

/** @type {import('../index.js').Game['rules']} */
export async function rules({ setup }) {
  if (setup.game !== 'face_up') return [];
  const { lockout_ms, forfeit, next_clue } = setup.settings;
  const lines = [
    ...words.rules.always,
    lockout_ms > 0 && words.rules.lockout(seconds(lockout_ms)),
    forfeit && words.rules.forfeit,
    words.rules.nextClue[next_clue],
    words.keys,
  ];
  return lines.flatMap((line) => (line ? h('p', {}, line) : []));
}

/** @type {import('../index.js').Game['inSegment']} */
export const inSegment = ({ game }) => game?.kind === 'face_up' && Boolean(game.race);
export const segmentWords = () => words.segment;

export function preview() {
  const faces = [0, 1, 2, 3].map((n) =>
    portrait({ top: n % 3, middle: [0, 1, 2, 1][n] ?? 0, bottom: n }),
  );
  return h(
    'div',
    {},
    h('div', 'line-up', faces),
    h('p', {}, words.summary),
    h('p', 'help', words.facts),
  );
}

export function settings() {
  const { pause, lockout, forfeit, nextClue, handicap } = words.settings;
  return {
    pause_ms: { ...pause, show: seconds },
    lockout_ms: { ...lockout, show: seconds },
    forfeit,
    handicap_ms: { ...handicap, show: seconds },
    next_clue: { ...nextClue, show: (/** @type {'drawn' | 'winner'} */ who) => nextClue[who] },
  };
}

/** @type {import('../index.js').Game['advice']} */
export function advice({ setup }) {
  if (setup.game !== 'face_up' || setup.settings.next_clue !== 'winner' || setup.settings.forfeit)
    return [];
  return [{ ...words.suggestForfeit, command: { type: 'configure', settings: { forfeit: true } } }];
}
