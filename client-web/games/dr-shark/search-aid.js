// Shows what a search may still take, and which pieces the dossier lacks.

import { h } from '../../page/dom.js';
import {
  blank,
  describeFeel,
  faceUp,
  pieceName,
  pieceOf,
  sameClue,
  SHAPES,
  swatch,
  TEXTURE_OF,
  TEXTURES,
} from './pieces.js';
import { words } from './words.js';

/**
 * @import { Piece, Search } from 'protocol'
 * @import { TurnState } from './panel.js'
 */

const MOST_WANTED = 8;

/**
 * A slot for each shape in sector A, or each texture in B and C. It shows any piece kept.
 * @param {Search} search
 */
export function searchAid({ sector, aid: open, kept }) {
  /**
   * @param {string} name
   * @param {SVGElement} drawing
   * @param {boolean} allowed
   * @param {Piece[]} pieces
   */
  const slot = (name, drawing, allowed, pieces) => {
    const last = pieces.at(-1);
    const label = [name, allowed ? words.aid.open : words.aid.used, ...pieces.map(pieceName)].join(
      ', ',
    );
    return h(
      'li',
      { 'data-used': !allowed, 'data-kept': Boolean(last), title: label },
      h(
        'span',
        { role: 'img', 'aria-label': label },
        last ? faceUp(last) : drawing,
        pieces.length > 1 && h('b', {}, `×${pieces.length}`),
      ),
      sector !== 'a' && h('small', { 'aria-hidden': 'true' }, name),
    );
  };
  return sector === 'a'
    ? SHAPES.map((shape) =>
        slot(
          words.shapes[shape],
          blank({ shape }),
          open.shapes.includes(shape),
          kept.filter((it) => it.shape === shape),
        ),
      )
    : TEXTURES.map((texture) =>
        slot(
          words.textures[texture],
          swatch(texture),
          open.textures.includes(texture),
          kept.filter((it) => TEXTURE_OF[it.category] === texture),
        ),
      );
}

/**
 * What the dossier lacks and this search could still bring, nearest to a proof first.
 * @param {TurnState} state
 */
export function reachableLacks({ game: { search }, dossier }) {
  const kept = search?.kept ?? [];
  return (dossier?.lacks ?? [])
    .filter(({ clue, in_pool }) => in_pool > 0 && !kept.some((it) => sameClue(clue, it.clue)))
    .filter(
      ({ shape, texture }) =>
        !search || (search.aid.shapes.includes(shape) && search.aid.textures.includes(texture)),
    );
}

/**
 * @param {TurnState} state
 * @param {'felt' | 'seen'} how `felt` draws the pieces in grey, and `seen` face up.
 */
export function wantedPieces(state, how) {
  const items = reachableLacks(state)
    .slice(0, MOST_WANTED)
    .map((lack) => {
      const piece = pieceOf(state.game.designs, lack.clue);
      const last = lack.missing === 1;
      const label = [
        how === 'felt' && describeFeel(lack),
        pieceName(piece),
        last && words.aid.completes,
      ]
        .filter(Boolean)
        .join(', ');
      return h(
        'span',
        { role: 'img', 'aria-label': label, title: label, 'data-star': last },
        how === 'felt' ? blank(lack) : faceUp(piece),
      );
    });
  return items.length > 0 ? [h('small', {}, words.aid.wanted), ...items] : [];
}
