// Draws pieces and proofs. A piece's body is 100 units square, and its tab reaches 39 beyond.

import { h, svg } from '../../page/dom.js';
import { words } from './words.js';

/** @import { Category, Clue, Design, Piece, Proof, Shape, Texture, Words } from 'protocol' */

/** @type {Shape[]} */
export const SHAPES = [
  'flat_round',
  'flat_pointed',
  'round_round',
  'round_pointed',
  'pointed_round',
  'pointed_pointed',
  'round_flat',
  'pointed_flat',
];
/** @type {Record<Category, Texture>} */
export const TEXTURE_OF = {
  false_documents: 'smooth',
  plans: 'grid',
  disguises: 'soft',
  gadgets: 'crocodile',
  weapons: 'rough',
};
export const TEXTURES = Object.values(TEXTURE_OF);
export const CATEGORIES = /** @type {Category[]} */ (Object.keys(TEXTURE_OF));

/** @type {Record<string, string>} */
const TABS = { flat: '', round: 'V29.3a25 25 0 1 1 0 41.4', pointed: 'V25l39 25-39 25' };
/** @type {Record<string, string>} */
const SOCKETS = { flat: '', round: 'V70.7a25 25 0 1 0 0-41.4', pointed: 'V75l39-25-39-25' };

/** @param {Shape} shape */
function outlineOf(shape) {
  const [left = '', right = ''] = shape.split('_');
  return `M0 0H100${TABS[right]}V100H0${SOCKETS[left]}z`;
}

/** The clip path of each shape. Add them to the page once. */
export function clipPaths() {
  const clipPath = (/** @type {Shape} */ shape) =>
    svg('clipPath', { id: `cut-${shape}` }, svg('path', { d: outlineOf(shape) }));
  return svg('svg', { class: 'sr-only', 'aria-hidden': 'true' }, SHAPES.map(clipPath));
}

/**
 * @param {string} name An id in `art.svg`, without its prefix.
 * @param {import('../../page/dom.js').Props} [props]
 */
export const artwork = (name, props) => svg('use', { href: `#ds-${name}`, ...props });

/**
 * @param {string} name
 * @param {string} [viewBox]
 */
export const picture = (name, viewBox = '0 0 100 100') =>
  svg('svg', { class: `picture ${name}`, viewBox, 'aria-hidden': 'true' }, artwork(name));

/**
 * @param {Shape} shape
 * @param {Texture | null} texture
 * @param {SVGElement} [art]
 */
function layers(shape, texture, art) {
  const d = outlineOf(shape);
  return [
    svg('path', { d, class: 'ground' }),
    texture && svg('path', { d, fill: `url(#ds-${texture})`, opacity: art && 0.6 }),
    art && svg('g', { 'clip-path': `url(#cut-${shape})` }, art),
    svg('path', { d, class: 'edge' }),
  ];
}

/** @param {Piece} piece */
function front({ category, shape, clue }) {
  const art = clue
    ? artwork(clue.proof, { x: -100 * clue.part })
    : artwork('jaws', { x: shape.startsWith('flat') ? 2 : 22, y: 4, transform: 'scale(.9)' });
  return svg('g', { 'data-category': category }, layers(shape, TEXTURE_OF[category], art));
}

/**
 * @param {Shape} shape
 * @param {SVGElement} drawing
 * @param {string | null} label
 */
function framed(shape, drawing, label) {
  const viewBox = `${shape.endsWith('flat') ? -23 : -4} -4 147 108`;
  const role = label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': 'true' };
  return svg('svg', { class: 'piece', viewBox, ...role }, drawing);
}

/** @param {Piece} piece */
export const faceUp = (piece) => framed(piece.shape, front(piece), pieceName(piece));

/**
 * Draws a piece in grey, with no picture, as it is known by touch.
 * @param {{ shape: Shape, texture?: Texture }} feel
 */
export const blank = ({ shape, texture }) =>
  framed(shape, svg('g', { class: 'blank' }, layers(shape, texture ?? null)), null);

/** @param {Texture} texture */
export const swatch = (texture) =>
  svg(
    'svg',
    { class: 'swatch', viewBox: '0 0 100 74', 'aria-hidden': 'true' },
    svg('rect', { width: 100, height: 74, rx: 10, class: 'ground' }),
    svg('rect', { width: 100, height: 74, rx: 10, fill: `url(#ds-${texture})` }),
  );

/**
 * A proof's pieces side by side. One that is not held is grey.
 * @param {Pick<Design, 'proof' | 'category' | 'shapes'>} design
 * @param {number[]} [held] How many copies of each part are held. By default, one.
 */
export function proofStrip({ proof, category, shapes }, held = shapes.map(() => 1)) {
  const texture = TEXTURE_OF[category];
  const parts = shapes.map((shape, part) => {
    const drawing = held[part]
      ? front({ category, shape, clue: { proof, part } })
      : svg('g', { class: 'blank lacking' }, layers(shape, texture));
    const copies = (held[part] ?? 0) > 1 && [
      svg('circle', { cx: 72, cy: 76, r: 24, class: 'copies' }),
      svg('text', { x: 72, y: 90 }, held[part]),
    ];
    const place = svg('g', { transform: `translate(${100 * part})` }, drawing, copies || null);
    return svg('g', { class: 'part', '--apart': part - (shapes.length - 1) / 2 }, place);
  });
  const lacking = shapes
    .filter((_, part) => !held[part])
    .map((shape) => describeFeel({ shape, texture }));
  const label =
    words.proofs[proof] + (lacking.length > 0 ? words.dossier.lacks(lacking.join(' / ')) : '');
  const viewBox = `-3 -3 ${100 * shapes.length + 6} 106`;
  return svg(
    'svg',
    { class: 'proof-strip', viewBox, role: 'img', 'aria-label': label, '--parts': shapes.length },
    svg('title', {}, label),
    parts,
  );
}

/** @param {Design} design */
export const token = (design) =>
  h(
    'span',
    {
      class: 'token',
      'data-category': design.category,
      role: 'img',
      title: words.proofs[design.proof],
      'aria-label': `${words.proofs[design.proof]}, ${words.points(design.points)}`,
    },
    picture(design.proof, `0 0 ${100 * design.shapes.length} 100`),
    h('b', {}, design.points),
  );

/**
 * @param {Design[]} designs
 * @param {Proof} proof
 */
export const designOf = (designs, proof) =>
  /** @type {Design} */ (designs.find((design) => design.proof === proof));

/**
 * @param {Design[]} designs
 * @param {Clue} clue
 * @returns {Piece}
 */
export function pieceOf(designs, clue) {
  const { category, shapes } = designOf(designs, clue.proof);
  return { category, shape: /** @type {Shape} */ (shapes[clue.part]), clue };
}

/**
 * @param {Clue} one
 * @param {Clue | null} other
 */
export const sameClue = (one, other) => one.proof === other?.proof && one.part === other.part;

/** @param {Words} feel */
export const describeFeel = ({ shape, texture }) =>
  `${words.textures[texture]}, ${words.shapes[shape]}`;

/** @param {Piece} piece */
export const pieceName = ({ category, clue }) =>
  `${clue ? words.part(words.proofs[clue.proof], clue.part + 1) : words.shark} (${words.categories[category]})`;
