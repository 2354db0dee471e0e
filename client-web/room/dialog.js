// A dialog over a room's screen. It hides the page's own notice of a lost connection, so it has one.

import { h } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { noteAction } from '../page/stray-input.js';

/** @param {string} label */
export function modalDialog(label) {
  const sheet = h('div', 'sheet');
  const offline = h('p', 'offline-note', icon('away'), t.offline);
  const dialog = h('dialog', { 'aria-label': label }, offline, sheet);
  // The backdrop closes it, unless the tap is the second half of the one that opened it.
  dialog.onclick = ({ target }) => {
    const settling = dialog.querySelector('.menu-top [data-unsettled]');
    if (target !== dialog || settling) return;
    noteAction(dialog);
    dialog.close();
  };
  return { dialog, sheet };
}
