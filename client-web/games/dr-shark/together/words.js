import { language } from '../../../page/language.js';

/** @type {typeof import('./texts/en.js').default} */
export let says;

export async function loadWords() {
  says = (await (language === 'fr' ? import('./texts/fr.js') : import('./texts/en.js'))).default;
}
