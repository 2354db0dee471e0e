// The last race's times: who was how quick, and how much lag each was credited.

import { h } from '../../page/dom.js';
import { language, millis } from '../../page/language.js';
import { badge, nameTag, playerOf } from '../../room/players.js';
import { words } from './words.js';

/** @import { Finisher, Verdict, View } from 'protocol' */

/** Players who made no claim are listed only up to this many lanes. */
const ROOMY_LANES = 4;

/**
 * @param {View} view
 * @param {Verdict} verdict
 * @param {string[]} racers This player first.
 */
export function photoFinish(view, { finish }, racers) {
  const right = finish.filter(({ placing }) => placing !== 'wrong');
  const [first, second] = right;
  const gap = first && second && second.reaction_ms - first.reaction_ms;
  const margin =
    gap === undefined ? null : gap > 0 ? words.finish.by(millis(gap)) : words.finish.byUnderOneMs;
  const slowest = Math.max(1, ...finish.map(({ reaction_ms }) => reaction_ms));
  const wrong = finish.filter((finisher) => !right.includes(finisher));
  const idle = racers
    .filter((id) => finish.every(({ player }) => player !== id))
    .slice(0, Math.max(0, ROOMY_LANES - finish.length))
    .map((id) => playerOf(view, id));
  const lanes = [
    ...[...right, ...wrong].map((finisher) => lane(view, finisher, slowest)),
    ...idle.map((player) =>
      h('li', 'idle', badge(player), nameTag(player), h('small', {}, words.finish.idle)),
    ),
  ];
  return [
    h('h2', {}, words.finish.title, margin && h('b', {}, margin)),
    h('ol', { '--lanes': lanes.length, 'data-crowded': lanes.length > 5 }, lanes),
  ];
}

/**
 * @param {View} view
 * @param {Finisher} finisher
 * @param {number} slowest
 */
function lane(
  view,
  { player: id, placing, reaction_ms, credit_ms, handicap_ms, uncredited, too_quick },
  slowest,
) {
  const player = playerOf(view, id);
  const credit =
    uncredited && !player.bot ? words.finish.uncredited : words.finish.credit(credit_ms);
  return h(
    'li',
    { class: placing, 'data-mark': player.mark, '--length': `${(100 * reaction_ms) / slowest}%` },
    badge(player),
    nameTag(player),
    handicap(handicap_ms),
    too_quick && h('abbr', { title: words.finish.tooQuick }, '?!'),
    placing === 'wrong' ? h('s', {}, millis(reaction_ms)) : h('b', {}, millis(reaction_ms)),
    h('span', 'sr-only', words.finish.placings[placing]),
    h('small', {}, credit),
  );
}

/** @param {number} ms Nothing is shown for 0. */
export const handicap = (ms) =>
  ms > 0 &&
  h(
    'span',
    { class: 'handicap', title: words.settings.handicap.label },
    h('span', 'sr-only', `${words.settings.handicap.label} `),
    `+${(ms / 1000).toLocaleString(language)}\u202fs`,
  );
