// Draws the dossiers: their tokens, and their unfinished proofs with the gaps.

import { h } from '../../page/dom.js';
import { seconds, t } from '../../page/language.js';
import { badge, nameTag, playerOf } from '../../room/players.js';
import { designOf, proofStrip, token } from './pieces.js';
import { words } from './words.js';

/**
 * @import { Dossier, DrSharkView, View } from 'protocol'
 * @import { Child } from '../../page/dom.js'
 */

/**
 * @param {{ view: View, game: DrSharkView, you: string | null }} state
 * @param {Dossier} dossier
 * @param {Child} [footnote]
 */
export function dossierCard({ view, game, you }, { spies, tokens, loose, score }, footnote) {
  const begun = game.designs.flatMap((design) => {
    const copies = (/** @type {number} */ part) =>
      loose.filter((clue) => clue.proof === design.proof && clue.part === part).length;
    const held = design.shapes.map((_, part) => copies(part));
    return held.some(Boolean) ? [proofStrip(design, held)] : [];
  });
  const owner = (/** @type {string} */ id) => {
    const player = playerOf(view, id);
    const spy = game.spies.find((spy) => spy.player === id);
    const room = view.setup.game === 'dr_shark' ? view.setup.settings : null;
    const notes = [
      id === you && t.seats.you,
      !spy && words.dossier.left,
      spy && game.turn && !player.connected && !player.bot && t.seats.away,
      view.stood_in.includes(id) ? t.seats.stoodIn : player.stand_in && t.seats.standingIn,
      spy && spy.touch !== room?.touch && words.settings.touch[spy.touch],
      spy &&
        (game.together ? room?.seats?.[id]?.search_s : spy.search_s !== room?.search_s) &&
        seconds(spy.search_s * 1000),
    ].filter(Boolean);
    return h(
      'span',
      { class: 'owner', 'data-turn': id === game.turn?.spy },
      h('span', {}, badge(player), nameTag(player)),
      notes.length > 0 && h('small', {}, notes.join(' · ')),
    );
  };
  return h(
    'li',
    { class: 'dossier', 'data-turn': spies.includes(game.turn?.spy ?? '') },
    h(
      'h2',
      {},
      h('span', 'owners', spies.map(owner)),
      h('b', 'score', score, h('span', 'sr-only', ` ${words.dossier.points}`)),
    ),
    h(
      'div',
      'contents',
      tokens.map((proof) => token(designOf(game.designs, proof))),
      begun,
      tokens.length + loose.length === 0 && h('small', {}, words.dossier.empty),
    ),
    footnote,
  );
}

/**
 * This player's dossier comes first.
 * @param {import('./panel.js').TurnState} state
 */
export function dossiers(state) {
  const isMine = (/** @type {Dossier} */ { spies }) => Number(spies.includes(state.you ?? ''));
  return [...state.game.dossiers]
    .sort((a, b) => isMine(b) - isMine(a))
    .map((dossier) => dossierCard(state, dossier));
}
