import { language } from '../../page/language.js';

/** @type {typeof import('./texts/en.js').default} */
export let words;

export async function loadWords() {
  words = (await (language === 'fr' ? import('./texts/fr.js') : import('./texts/en.js'))).default;
}

/** The agents have the same names in every language. */
export const AGENTS = { paoletta: 'Paoletta', babanipoulos: 'Babanipoulos' };
