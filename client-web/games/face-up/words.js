import { language } from '../../page/language.js';

/** @type {typeof import('./texts/en.js').default} */
export let words;

export async function loadWords() {
  words = (await (language === 'fr' ? import('./texts/fr.js') : import('./texts/en.js'))).default;
}

/** The calls are French in every language. */
export const CALLS = {
  haut_les_mains: 'Haut les mains\u00a0!',
  transfert_de_prisonnier: 'Transfert de Prisonnier\u00a0!',
  en_prison: 'En prison\u00a0!',
};
