// The two variants, each shown and chosen by a picture and a line.

import { h, setContent } from '../../page/dom.js';
import { cardBack, portrait } from './faces.js';
import { words } from './words.js';

/**
 * @import { SettingWords } from '../index.js'
 * @typedef {Partial<Pick<import('protocol').FaceUpSettings, 'lineup' | 'memory'>>} Variants
 * @typedef {'junior' | 'memory'} VariantName
 */

export const JUNIOR = { cards: 12, columns: 4 };

/** Each variant's setting, and that setting's values. */
const SETTINGS = /** @type {const} */ ({
  junior: { setting: 'lineup', on: 'junior', off: 'full' },
  memory: { setting: 'memory', on: true, off: false },
});
const NAMES = /** @type {VariantName[]} */ (Object.keys(SETTINGS));

/** @param {Variants} variants */
export const variantsOn = (variants) =>
  NAMES.filter((name) => variants[SETTINGS[name].setting] === SETTINGS[name].on);

/** @param {Variants} variants Empty for the rulebook's game. */
export const variantNames = (variants) =>
  variantsOn(variants)
    .map((name) => words.variants[name].label)
    .join(' + ');

/**
 * @param {string} text
 * @param {Variants} variants
 */
export const withVariants = (text, variants) =>
  [text, variantNames(variants)].filter(Boolean).join(' · ');

/** @param {VariantName} name */
function pictureAndLine(name) {
  const { label, help } = words.variants[name];
  const cards =
    name === 'junior'
      ? [portrait({ top: 0, middle: 1, bottom: 0 }), portrait({ top: 1, middle: 0, bottom: 1 })]
      : [portrait({ top: 2, middle: 2, bottom: 2 }), cardBack()];
  const picture = h('span', 'variant-picture', cards);
  return [picture, h('span', {}, h('b', {}, label), ' ', h('small', {}, help))];
}

/** @param {Variants} variants Nothing is shown for the rulebook's game. */
export function variantNotes(variants) {
  const notes = variantsOn(variants).map((name) => h('li', 'variant', pictureAndLine(name)));
  return (
    notes.length > 0 &&
    h('ul', { class: 'variant-notes', 'aria-label': words.variants.title }, notes)
  );
}

/**
 * @param {VariantName} name
 * @param {(value: unknown) => void} change
 */
function variantRow(name, change) {
  const { setting, on, off } = SETTINGS[name];
  const box = h('input', { id: setting, type: 'checkbox' });
  box.onchange = () => change(box.checked ? on : off);
  return {
    element: h('div', 'setting', h('label', 'variant', pictureAndLine(name), box)),
    set: (/** @type {unknown} */ value) => void (box.checked = value === on),
  };
}

/** @returns {Record<string, SettingWords>} For the lobby's settings. */
export const variantRows = () =>
  Object.fromEntries(
    NAMES.map((name) => [
      SETTINGS[name].setting,
      { ...words.variants[name], row: (change) => variantRow(name, change) },
    ]),
  );

/** @param {Record<string, unknown>} settings Those of the room that the home page will open. */
export function variantChooser(settings) {
  const summary = h('summary');
  const summarise = () => setContent(summary, variantNames(settings) || words.variants.title);
  const rows = NAMES.map((name) => {
    const { setting } = SETTINGS[name];
    const row = variantRow(name, (value) => ((settings[setting] = value), summarise()));
    row.set(settings[setting]);
    return row.element;
  });
  return h('details', 'variant-chooser', summarise(), rows);
}
