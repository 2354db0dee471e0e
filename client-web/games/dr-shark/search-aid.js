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
 * @import { Clue, Lack, Piece, Search } from 'protocol'
 * @import { TurnState } from './panel.js'
 * @typedef {Omit<Lack, 'in_pool'>} Wanted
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
 * What the proofs that are begun will lack once this search's pieces are filed, nearest to a proof
 * first. It lists only what this search could still bring.
 * @param {TurnState} state
 * @returns {Wanted[]}
 */
export function reachableLacks({ game: { search, designs }, dossier }) {
  const kept = search?.kept ?? [];
  const held = [...(dossier?.loose ?? []), ...kept.flatMap(({ clue }) => clue ?? [])];
  const shut = search?.sector === 'd' ? [...search.lost, ...kept.map((it) => it.category)] : [];
  const lacks = designs.flatMap(({ proof, category, shapes, texture }) => {
    const parts = shapes.map((shape, part) => {
      const clue = { proof, part };
      return { clue, shape, texture, copies: held.filter((it) => sameClue(it, clue)).length };
    });
    const complete = Math.min(...parts.map(({ copies }) => copies));
    const lacking = parts.filter(({ copies }) => copies === complete);
    if (lacking.length === parts.length || shut.includes(category)) return [];
    return lacking.map((part) => ({ ...part, missing: lacking.length }));
  });
  const isGone = (/** @type {Clue} */ clue) =>
    dossier?.lacks.some(
      (it) =>
        sameClue(it.clue, clue) &&
        it.in_pool <= kept.filter((piece) => sameClue(clue, piece.clue)).length,
    );
  return lacks
    .filter(({ clue }) => !isGone(clue))
    .filter(
      ({ shape, texture }) =>
        !search || (search.aid.shapes.includes(shape) && search.aid.textures.includes(texture)),
    )
    .sort((a, b) => a.missing - b.missing);
}

/**
 * How a piece on offer is marked. A star always means that it completes a proof.
 * @param {Wanted[]} lacks
 * @param {Clue | null} clue
 */
export function usefulness(lacks, clue) {
  const lack = lacks.find((it) => sameClue(it.clue, clue));
  const completes = lack?.missing === 1;
  return {
    note: lack && (completes ? words.aid.completes : words.aid.wanted),
    marks: { 'data-star': completes, 'data-wanted': Boolean(lack) },
  };
}

export const starLegend = () => h('small', 'legend', `★\u00a0${words.aid.completes}`);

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
  const legend = items.some((it) => it.hasAttribute('data-star')) && starLegend();
  return items.length > 0 ? [h('small', {}, words.aid.wanted), ...items, legend] : [];
}
