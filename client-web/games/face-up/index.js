// Face Up's entry point. It implements `Game`, from ../index.js.

import { loadAssets } from '../../page/assets.js';
import { h, redrawer } from '../../page/dom.js';
import { seconds } from '../../page/language.js';
import { saveTime } from './best-times.js';
import { portrait } from './faces.js';
import { rulesOf } from './rules.js';
import { variantNotes, variantRows } from './variants.js';
import { loadWords, words } from './words.js';

export { lesson } from './lesson.js';
export { mount } from './screen.js';
export { results, scores } from './standings.js';
export { variantChooser as variants } from './variants.js';

/** @import { Game } from '../index.js' */

/** @type {typeof import('./extras/results.js')} */
let later;

export async function prepareResults() {
  later = await import('./extras/results.js');
  await later.prepare();
}
/** @type {NonNullable<Game['nextGame']>} */
export const nextGame = (room) => later.evenOut(room);
/** @type {Game['solo']} */
export const solo = { saveTime, report: (view, link) => later.soloReport(view, link) };

const STYLES = ['tv.css', 'cards.css', 'screen.css', 'pages.css'];

export const prepare = () =>
  Promise.all([loadAssets(import.meta.url, 'faces.svg', ...STYLES), loadWords()]);

/** @type {Game['rules']} */
export const rules = async ({ setup }) => (setup.game === 'face_up' ? rulesOf(setup.settings) : []);

/** @type {Game['inSegment']} */
export const inSegment = ({ game }) => game?.kind === 'face_up' && Boolean(game.race);
export const segmentWords = () => words.segment;

/** @type {Game['preview']} */
export function preview(room) {
  const notes = h('div', 'on-demand');
  const redraw = redrawer(notes);
  room?.onView(({ setup }) =>
    redraw(setup, () => setup.game === 'face_up' && variantNotes(setup.settings)),
  );
  const faces = [0, 1, 2, 3].map((n) =>
    portrait({ top: n % 3, middle: [0, 1, 2, 1][n] ?? 0, bottom: n }),
  );
  return h(
    'div',
    {},
    h('div', 'line-up', faces),
    h('p', {}, words.summary),
    h('p', 'help', words.facts),
    notes,
  );
}

export function settings() {
  const { pause, lockout, forfeit, nextClue, handicap, keepEven } = words.settings;
  return {
    ...variantRows(),
    keep_even: keepEven,
    pause_ms: { ...pause, show: seconds },
    lockout_ms: { ...lockout, show: seconds },
    forfeit,
    handicap_ms: { ...handicap, show: seconds, cleared: 0 },
    next_clue: { ...nextClue, show: (/** @type {'drawn' | 'winner'} */ who) => nextClue[who] },
  };
}

/** @type {Game['advice']} */
export function advice({ setup }) {
  if (setup.game !== 'face_up' || setup.settings.next_clue !== 'winner' || setup.settings.forfeit)
    return [];
  return [{ ...words.suggestForfeit, command: { type: 'configure', settings: { forfeit: true } } }];
}
