// The last race's times: who was how quick, and how much lag each was credited.

import { h } from '../../page/dom.js';
import { language, millis, preciseSeconds } from '../../page/language.js';
import { badge, nameTag, playerOf } from '../../room/players.js';
import { isGhost } from './ghost.js';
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
  const margin = gap === undefined ? null : marginText(gap);
  const slowest = Math.max(1, ...finish.map(({ reaction_ms }) => reaction_ms));
  const wrong = finish.filter((finisher) => !right.includes(finisher));
  // A ghost's claim never travelled, so there is no order of arrival to explain.
  const note = explanation(right.filter(({ player }) => !isGhost(view, player)));
  const idle = racers
    .filter((id) => finish.every(({ player }) => player !== id))
    .slice(0, note ? 0 : Math.max(0, ROOMY_LANES - finish.length))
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
    note && h('p', 'why', note),
  ];
}

/** @param {number} gap In milliseconds. Four digits would not fit beside the title on a phone. */
function marginText(gap) {
  if (gap <= 0) return words.finish.byUnderOneMs;
  return words.finish.by(gap < 1000 ? millis(gap) : preciseSeconds(gap));
}

/**
 * Says why the winner was not the first to arrive, or else what a marked credit means.
 * @param {Finisher[]} right The winner first.
 */
function explanation(right) {
  const [winner, ...others] = right;
  if (!winner) return null;
  const own = (/** @type {Finisher} */ it) => it.reaction_ms - it.handicap_ms;
  const arrival = (/** @type {Finisher} */ it) => own(it) + it.credit_ms;
  const { why } = words.finish;
  if (others.some((it) => it.handicap_ms > winner.handicap_ms && own(it) < own(winner)))
    return why.handicap;
  const later = arrival(winner) - Math.min(...others.map(arrival));
  // Each figure is rounded, so a single millisecond shows nothing.
  if (later > 1) return why.lag(millis(later));
  if (right.some((it) => it.capped)) return why.capped;
  return right.some((it) => it.unusual) ? why.unusual : null;
}

/**
 * @param {string} sign
 * @param {string} title
 */
const mark = (sign, title) => h('abbr', { title }, sign);

/**
 * @param {View} view
 * @param {Finisher} finisher
 * @param {number} slowest
 */
function lane(
  view,
  {
    player: id,
    placing,
    reaction_ms,
    credit_ms,
    handicap_ms,
    uncredited,
    capped,
    unusual,
    too_quick,
  },
  slowest,
) {
  const player = playerOf(view, id);
  const { why } = words.finish;
  const credit = isGhost(view, id)
    ? null
    : uncredited && !player.bot
      ? words.finish.uncredited
      : words.finish.credit(credit_ms);
  return h(
    'li',
    {
      class: placing,
      'data-mark': player.mark,
      'data-ghost': isGhost(view, id),
      '--length': `${(100 * reaction_ms) / slowest}%`,
    },
    badge(player),
    nameTag(player),
    handicap(handicap_ms),
    too_quick && mark('?!', words.finish.tooQuick),
    placing === 'wrong' ? h('s', {}, millis(reaction_ms)) : h('b', {}, millis(reaction_ms)),
    h('span', 'sr-only', words.finish.placings[placing]),
    h('small', {}, credit, capped && mark('+', why.capped), unusual && mark('↑', why.unusual)),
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
