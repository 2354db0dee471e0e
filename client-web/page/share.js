// Buttons that copy or share a link or a text. Copying works on plain HTTP too.

import { button, h } from './dom.js';
import { icon } from './icons.js';
import { t } from './language.js';
import { toast } from './screen.js';

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field Holds the link or text.
 * @param {{ copy: string, copied: string }} words
 */
export function shareButtons(field, words) {
  const copy = async () => toast((await copyField(field)) ? words.copied : t.invite.copyByHand);
  const kind = field instanceof HTMLInputElement ? 'url' : 'text';
  // The promise rejects when the user closes the share sheet, which is no error.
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
    // Plain HTTP has no clipboard API.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand('copy');
  }
}
