import { language } from '../../../page/language.js';

/** @type {typeof import('./texts/en.js').default} */
export let togetherWords;

export async function loadWords() {
  togetherWords = (await (language === 'fr' ? import('./texts/fr.js') : import('./texts/en.js')))
    .default;
}
