// A dialog with the lesson and the rules, as they are in a challenge.

import { h } from '../../../page/dom.js';
import { t } from '../../../page/language.js';
import { helpDialog } from '../../../room/dialog.js';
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
  const { dialog, open } = helpDialog(closed);
  const content = (/** @type {AbortSignal} */ lessonClosed) => [
    lessonOf(settings, lessonClosed, MARK, words.lessonEnd),
    h('details', 'rules', h('summary', {}, t.rules), h('div', {}, rulesOf(settings, words.rules))),
  ];
  return { dialog, open: () => open(content) };
}
