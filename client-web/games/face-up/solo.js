// The end of a game against the clock: the time, this device's best ones, and a text to share.

import { loadStyles } from '../../page/assets.js';
import { h } from '../../page/dom.js';
import { language, millis, stopwatch } from '../../page/language.js';
import { shareButtons } from '../../page/share.js';
import { bestTimes } from './bests.js';

const TEXTS = {
  en: {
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
    title: 'Face Up against the clock',
    time: (/** @type {number} */ races, /** @type {string} */ time) =>
      `${races} suspects in ${time}`,
    figures: (/** @type {string} */ best, /** @type {number} */ misses) =>
      `Quickest ${best}, ${misses} ${misses === 1 ? 'miss' : 'misses'}`,
  },
  fr: {
    first: 'Premier temps',
    record: 'Record battu',
    over: 'Chrono arrêté',
    ahead: (/** @type {string} */ gap) => `${gap} de mieux que votre record.`,
    behind: (/** @type {string} */ gap) => `À ${gap} de votre record.`,
    beatIt: 'Reste à le battre.',
    bests: 'Vos meilleurs temps sur cet appareil',
    result: 'Votre résultat, en texte',
    copy: 'Copier le résultat',
    copied: 'Résultat copié.',
    title: 'Face Up contre la montre',
    time: (/** @type {number} */ races, /** @type {string} */ time) =>
      `${races} suspects en ${time}`,
    figures: (/** @type {string} */ best, /** @type {number} */ misses) =>
      `Meilleure prise ${best}, ${misses} ${misses < 2 ? 'erreur' : 'erreurs'}`,
  },
};

await loadStyles(new URL('solo.css', import.meta.url));

/**
 * @param {import('protocol').View} view
 * @param {string} link To the replay.
 */
export function soloReport({ game, replay }, link) {
  if (game?.kind !== 'face_up' || !replay) return [];
  const [[detective], [standing]] = [game.detectives, game.results];
  if (!detective || !standing) return [];
  const words = TEXTS[language];
  const ms = detective.total_ms;
  const bests = bestTimes();
  const rival = bests.find((run) => run.replay !== replay);
  const [stamp, remark] = !rival
    ? [words.first, words.beatIt]
    : ms < rival.ms
      ? [words.record, words.ahead(stopwatch(rival.ms - ms))]
      : [words.over, words.behind(stopwatch(ms - rival.ms))];
  const text = h('textarea', { readonly: true, rows: 5, 'aria-label': words.result });
  text.value = [
    `🕵️ ${words.title}`,
    `⏱️ ${words.time(game.races_total, stopwatch(ms))}`,
    `⚡ ${words.figures(millis(standing.best_ms ?? 0), standing.wrong_calls)}`,
    link,
  ].join('\n');
  const day = new Intl.DateTimeFormat(language, { dateStyle: 'medium' });
  const rows = bests.map((run, rank) =>
    h(
      'li',
      { 'aria-current': run.replay === replay && 'true' },
      h('span', {}, rank + 1),
      h('b', {}, stopwatch(run.ms)),
      h('small', {}, day.format(run.date)),
    ),
  );
  return [
    h(
      'div',
      'headline solo',
      h('p', 'stamp', stamp),
      h('h1', {}, stopwatch(ms)),
      h('p', {}, remark),
    ),
    h('div', 'bests', h('h2', {}, words.bests), h('ol', {}, rows)),
    h('div', 'boast', text, shareButtons(text, words)),
  ];
}
