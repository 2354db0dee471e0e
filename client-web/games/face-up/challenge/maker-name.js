// The field in which a challenge's maker gives the name that friends will read.

import { h, setContent, setProps } from '../../../page/dom.js';
import { errorText, t } from '../../../page/language.js';
import { toast } from '../../../page/screen.js';
import { deviceStore } from '../../../page/storage.js';
import { words } from '../extras/words.js';
import { createChallenge } from './routes.js';
import { makersLine } from './saved.js';

/** Keeps a name within the request's limit. The server checks the real length. */
const LONGEST_INPUT = 1000;

/**
 * Saves when the field is left or Enter is pressed, and whenever `save` is called.
 * @param {import('protocol').Challenge} challenge
 * @param {string} replay
 */
export function makerName(challenge, replay) {
  const shown = makersLine(challenge)?.name ?? '';
  /** @type {string | null} */
  let sent = shown;
  const error = h('p', { id: 'name-error', class: 'error', role: 'alert' });
  const input = h('input', {
    id: 'name',
    dir: 'auto',
    value: deviceStore.get('name'),
    placeholder: shown,
    maxlength: LONGEST_INPUT,
    autocomplete: 'nickname',
    autocapitalize: 'words',
    spellcheck: 'false',
    enterkeyhint: 'done',
    'aria-describedby': error.id,
    onchange: save,
  });

  /** @param {string} [failure] */
  function showFailure(failure) {
    setContent(error, failure && errorText(failure));
    setProps(input, { 'aria-invalid': failure === 'bad_name' && 'true' });
  }

  async function save() {
    const name = input.value.toWellFormed().trim();
    if (!name || name === sent) return;
    sent = name;
    const answer = await createChallenge(replay, name);
    if (name !== sent) return;
    if ('failure' in answer) return ((sent = null), showFailure(answer.failure));
    showFailure();
    deviceStore.set('name', name);
    toast(words.solo.named(name));
  }

  const label = h('label', { for: input.id }, t.joinForm.name);
  return { element: h('div', 'maker-name', label, input, error), save };
}
