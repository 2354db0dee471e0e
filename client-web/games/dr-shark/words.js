/** @type {typeof import('./texts/en.js').default} */
export let words;

/** @param {import('../../page/language.js').Language} language */
export async function loadWords(language) {
  words = (await (language === 'fr' ? import('./texts/fr.js') : import('./texts/en.js'))).default;
}

/** The agents have the same names in every language. */
export const AGENTS = { paoletta: 'Paoletta', babanipoulos: 'Babanipoulos' };
