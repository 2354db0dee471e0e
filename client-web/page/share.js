// Passing a link or a text on, over plain HTTP too.

import { button, h } from './dom.js';
import { icon } from './icons.js';
import { t } from './language.js';
import { toast } from './screen.js';

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field Shows what is shared: a link, or a text.
 * @param {{ copy: string, copied: string }} words
 */
export function shareButtons(field, words) {
  const copy = async () => toast((await copyField(field)) ? words.copied : t.invite.copyByHand);
  const kind = field instanceof HTMLInputElement ? 'url' : 'text';
  // Closing the share sheet rejects, and needs no answer.
  const share = () => navigator.share({ [kind]: field.value }).catch(() => {});
  return h(
    'div',
    'actions',
    button('solid', copy, icon('copy'), words.copy),
    'share' in navigator && button('plain', share, icon('share'), t.invite.share),
  );
}

/**
 * @param {string} link
 * @param {string} label
 */
export const linkField = (link, label) =>
  h('input', { class: 'link-text', readonly: true, value: link, 'aria-label': label });

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
async function copyField(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, and this is the only way left.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand('copy');
  }
}
