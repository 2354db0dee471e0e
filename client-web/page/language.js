// French or English: the browser's preference, until the player chooses.

import { deviceStore } from './storage.js';

/** @typedef {'en' | 'fr'} Language */

/** @type {Language} */
export let language = preferred();
/** @type {typeof import('../texts/en.js').default} */
export let t;
let onChange = () => {};

function preferred() {
  const preferences = [deviceStore.get('language') ?? '', ...navigator.languages];
  return preferences.find((tag) => /^(en|fr)\b/.test(tag))?.startsWith('fr') ? 'fr' : 'en';
}

/** @param {Language} wanted */
export async function loadLanguage(wanted = language) {
  t = (await (wanted === 'fr' ? import('../texts/fr.js') : import('../texts/en.js'))).default;
  document.documentElement.lang = language = wanted;
}

export async function switchLanguage() {
  await loadLanguage(language === 'fr' ? 'en' : 'fr');
  deviceStore.set('language', language);
  onChange();
}

/** @param {() => void} redraw */
export function onLanguageChange(redraw) {
  onChange = redraw;
}

/** @param {number} ms */
export const seconds = (ms) => `${(ms / 1000).toLocaleString(language)}\u00a0s`;
/** @param {number} ms */
export const millis = (ms) => `${ms}\u00a0ms`;

/** @param {number} ms Shown to a hundredth of a second. */
export const preciseSeconds = (ms) =>
  `${(Math.round(ms / 10) / 100).toLocaleString(language, { minimumFractionDigits: 2 })}\u00a0s`;

/** @param {string[]} items */
export const formatList = (items) => new Intl.ListFormat(language).format(items);

/** @param {string} code A refusal's code. One with no text of its own gets a general one. */
export function errorText(code) {
  return /** @type {Record<string, string>} */ (t.refusals)[code] ?? t.refusals.other;
}
