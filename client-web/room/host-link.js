// A host link, `/r/CODE#host=KEY`, makes whoever opens it the host. The key moves from the address
// to the tab's storage, and stays there until the server accepts or refuses it.

import { t } from '../page/language.js';
import { toast } from '../page/screen.js';
import { tabStore } from '../page/storage.js';

/** @param {string} code */
export const hostKey = (code) => tabStore.get(`host-key.${code}`) ?? undefined;

/** @param {string} code */
export const forgetHostKey = (code) => tabStore.set(`host-key.${code}`, null);

/**
 * Saves the key from the page's address, if there is one. Punctuation may follow it.
 * @param {string} code
 */
export function saveHostKey(code) {
  const key = /^#host=(\w*)/.exec(location.hash)?.[1];
  if (key === undefined) return;
  if (/^[\da-f]{32}$/.test(key)) tabStore.set(`host-key.${code}`, key);
  else toast(t.hostLink.damaged);
}
