// The end of a game against the clock: the time, this device's best ones, and a text to share.

import { h } from '../../page/dom.js';
import { language, millis, preciseSeconds } from '../../page/language.js';
import { shareButtons } from '../../page/share.js';
import { bestTimes } from './best-times.js';
import { words as texts } from './words.js';

/**
 * @param {import('protocol').View} view
 * @param {string} link To the replay.
 */
export function soloReport({ game, replay }, link) {
  if (game?.kind !== 'face_up' || !replay) return [];
  const [[detective], [standing]] = [game.detectives, game.results];
  if (!detective || !standing) return [];
  const words = texts.solo;
  const ms = detective.total_ms;
  const bests = bestTimes();
  const rival = bests.find((run) => run.replay !== replay);
  const [stamp, remark] = !rival
    ? [words.first, words.beatIt]
    : ms < rival.ms
      ? [words.record, words.ahead(preciseSeconds(rival.ms - ms))]
      : [words.over, words.behind(preciseSeconds(ms - rival.ms))];
  const text = h('textarea', { readonly: true, rows: 5, 'aria-label': words.result });
  text.value = [
    `🕵️ ${words.title}`,
    `⏱️ ${words.time(game.races_total, preciseSeconds(ms))}`,
    `⚡ ${words.figures(millis(standing.best_ms ?? 0), standing.wrong_calls)}`,
    link,
  ].join('\n');
  const day = new Intl.DateTimeFormat(language, { dateStyle: 'medium' });
  const rows = bests.map((run, rank) =>
    h(
      'li',
      { 'aria-current': run.replay === replay && 'true' },
      h('span', {}, rank + 1),
      h('b', {}, preciseSeconds(run.ms)),
      h('small', {}, day.format(run.date)),
    ),
  );
  return [
    h(
      'div',
      'headline solo',
      h('p', 'stamp', stamp),
      h('h1', {}, preciseSeconds(ms)),
      h('p', {}, remark),
    ),
    h('div', 'bests', h('h2', {}, words.bests), h('ol', {}, rows)),
    h('div', 'share-result', text, shareButtons(text, words)),
  ];
}
