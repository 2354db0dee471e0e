import { language } from '../page/language.js';

/** @type {typeof import('./texts/en.js').default} */
export let words;

export async function loadWords() {
  words = (await (language === 'fr' ? import('./texts/fr.js') : import('./texts/en.js'))).default;
}
