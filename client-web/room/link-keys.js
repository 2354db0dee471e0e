// Links that hold a key. `/r/CODE#host=KEY` makes whoever opens it the host, and `/r/CODE#me=KEY`
// makes them the person who asked for it. The key moves from the address to the tab's storage, and
// stays there until the server accepts or refuses it.

import { t } from '../page/language.js';
import { toast } from '../page/screen.js';
import { tabStore } from '../page/storage.js';
import { newSeat, saveSeat } from './saved-seats.js';

/** @param {string} code */
export const hostKey = (code) => tabStore.get(`host-key.${code}`) ?? undefined;

/** @param {string} code */
export const forgetHostKey = (code) => tabStore.set(`host-key.${code}`, null);

/**
 * Saves the key from the page's address, if there is one. Punctuation may follow it.
 * @param {string} code
 */
export function saveLinkKey(code) {
  const [, kind, key = ''] = /^#(host|me)=(\w*)/.exec(location.hash) ?? [];
  if (!kind) return;
  if (!/^[\da-f]{32}$/.test(key))
    toast(kind === 'me' ? t.refusals.bad_person_key : t.hostLink.damaged);
  else if (kind === 'me') saveSeat(code, { ...newSeat(''), personKey: key });
  else tabStore.set(`host-key.${code}`, key);
}
