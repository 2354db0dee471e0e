// The hauls of the last dive, side by side, and what they did to the lead.

import { h } from '../../../page/dom.js';
import { formatList } from '../../../page/language.js';
import { badge, nameTag, playerOf } from '../../../room/players.js';
import { endingOf } from '../news.js';
import { ownersOf } from '../panel.js';
import { designOf, faceUp, picture, proofStrip } from '../pieces.js';
import { words } from '../words.js';
import { togetherWords } from './words.js';

/**
 * @import { Dossier, DrSharkView, Proof, SpyHaul } from 'protocol'
 * @import { TurnState } from '../panel.js'
 */

/** @param {DrSharkView} game The dossiers that still play, best first. */
const ranked = ({ dossiers, spies }) =>
  dossiers
    .filter((_, at) => spies.some((spy) => spy.dossier === at))
    .sort((a, b) => b.score - a.score);

/** @param {DrSharkView} game Its index, or -1 while the best are level. */
function leaderOf(game) {
  const [first, second] = ranked(game);
  return first && first.score !== second?.score ? game.dossiers.indexOf(first) : -1;
}

/**
 * Says who took the lead between two views, and with what. Null if nobody did.
 * @param {DrSharkView} old
 * @param {TurnState} state
 */
export function leadChange(old, { view, game }) {
  const at = leaderOf(game);
  const [before, after] = [old.dossiers[at], game.dossiers[at]];
  if (!before || !after || at === leaderOf(old) || after.score <= before.score) return null;
  const count = (/** @type {Dossier} */ { tokens }, /** @type {Proof} */ proof) =>
    tokens.filter((it) => it === proof).length;
  const proofs = [...new Set(after.tokens)].filter((it) => count(after, it) > count(before, it));
  const why = formatList(proofs.map((proof) => words.proofs[proof])) || togetherWords.lead.loose;
  return togetherWords.lead.takes(ownersOf(view, after), why, after.score - before.score);
}

/** @param {TurnState} state */
export function standing({ view, game }) {
  const [first, second] = ranked(game);
  if (!first || !second) return '';
  if (first.score > second.score)
    return togetherWords.lead.holds(ownersOf(view, first), first.score - second.score);
  const spies = ranked(game).flatMap((it) => (it.score === first.score ? it.spies : []));
  return togetherWords.lead.level(ownersOf(view, { ...first, spies }), first.score);
}

/**
 * @param {TurnState} state
 * @param {SpyHaul} haul
 */
function haulColumn({ view, game, you }, haul) {
  const { spy, sector, kept, proofs, points } = haul;
  const [player, ending] = [playerOf(view, spy), endingOf(haul)];
  const at = game.dossiers.findIndex(({ spies }) => spies.includes(spy));
  const bitten = ending === 'shark' || Boolean(haul.lost?.length);
  return h(
    'li',
    { 'data-own': spy === you, 'data-leads': at === leaderOf(game) },
    h('span', 'who', badge(player), nameTag(player)),
    h('span', 'gain', h('small', {}, sector.toUpperCase()), h('b', {}, `+${points}`)),
    h('span', 'total', at === leaderOf(game) ? '★ ' : '= ', game.dossiers[at]?.score),
    h(
      'span',
      'made',
      proofs.map((proof) => proofStrip(designOf(game.designs, proof))),
    ),
    h(
      'span',
      'catch',
      kept.map(faceUp),
      bitten && h('span', { role: 'img', 'aria-label': words.shark }, picture('jaws')),
      ending === 'mistake' && h('span', { role: 'img', 'aria-label': words.endings.mistake }, '✕'),
    ),
  );
}

/**
 * Spies keep their columns from round to round, beside their teammates.
 * @param {TurnState} state
 */
export const haulColumns = (state) =>
  state.game.dossiers
    .flatMap(({ spies }) => spies)
    .flatMap((player) => {
      const haul = state.game.together?.hauls.find(({ spy }) => spy === player);
      return haul ? [haulColumn(state, haul)] : [];
    });
