// Suspects and clues, drawn from the strips in faces.svg.

import { svg } from '../../page/dom.js';
import { words } from './words.js';

/** @import { Card, Face, Pile } from 'protocol' */

export const PILES = /** @type {const} */ (['top', 'middle', 'bottom']);
const VIEW_BOXES = { top: '0 0 100 35', middle: '0 35 100 31', bottom: '0 66 100 34' };

/**
 * @param {string} viewBox
 * @param {string[]} strips
 */
const drawing = (viewBox, strips) =>
  svg(
    'svg',
    { class: 'face', viewBox, 'aria-hidden': 'true' },
    strips.map((id) => svg('use', { href: `#${id}` })),
  );

/** @param {Face} face */
export const portrait = (face) =>
  drawing(
    '0 0 100 100',
    PILES.map((pile) => `${pile}-${face[pile]}`),
  );

export const cardBack = () => drawing('0 0 100 100', ['card-back']);

/**
 * @param {Card} card
 * @returns {Face | null} Null while it lies face down.
 */
export const faceOf = ({ top, middle, bottom }) =>
  top === undefined || middle === undefined || bottom === undefined
    ? null
    : { top, middle, bottom };

/**
 * @param {Pile} pile
 * @param {number} feature
 */
export const strip = (pile, feature) => drawing(VIEW_BOXES[pile], [`${pile}-${feature}`]);

/** @param {Face} face */
export const describe = (face) => PILES.map((pile) => words.features[pile][face[pile]]).join(', ');
