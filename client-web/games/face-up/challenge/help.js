// A dialog with the lesson and the rules, as they are in a challenge.

import { h, iconButton, setContent } from '../../../page/dom.js';
import { icon } from '../../../page/icons.js';
import { t } from '../../../page/language.js';
import { modalDialog } from '../../../room/dialog.js';
import { lessonOf } from '../lesson.js';
import { rulesOf } from '../rules.js';
import { words } from './words.js';

/** The first player's mark is the ghost's. */
const MARK = 1;

/**
 * @param {import('protocol').FaceUpSettings} settings
 * @param {AbortSignal} closed
 */
export function challengeHelp(settings, closed) {
  const { dialog, sheet } = modalDialog(t.howToPlay);
  let lifetime = new AbortController();
  dialog.addEventListener('close', () => (lifetime.abort(), setContent(sheet)));
  closed.addEventListener('abort', () => lifetime.abort());
  function open() {
    lifetime = new AbortController();
    const close = iconButton(icon('close'), t.close, () => dialog.close());
    const rules = h('div', {}, rulesOf(settings, words.rules));
    setContent(
      sheet,
      h('div', 'menu-top', h('h2', {}, t.howToPlay), close),
      lessonOf(settings, lifetime.signal, MARK, words.lessonEnd),
      h('details', 'rules', h('summary', {}, t.rules), rules),
    );
    document.querySelectorAll('dialog').forEach((other) => other.close());
    dialog.showModal();
  }
  return { dialog, open };
}
