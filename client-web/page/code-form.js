import { parseCode } from '../net/room-code.js';
import { navigate } from '../net/server.js';
import { h, setContent, setProps } from './dom.js';
import { t } from './language.js';

/** A form that takes a room's code or link, and navigates to `path` plus the code. */
export function codeForm(path = '/r/') {
  const error = h('p', { id: 'code-error', class: 'error', role: 'alert' });
  const input = h('input', {
    id: 'code',
    class: 'code-input',
    placeholder: 'KRTBM',
    autocapitalize: 'characters',
    autocomplete: 'off',
    autocorrect: 'off',
    spellcheck: 'false',
    enterkeyhint: 'go',
    'aria-describedby': error.id,
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const challenge = /\/c\/\w{32}/.exec(input.value);
    if (challenge) return navigate(challenge[0]);
    const code = parseCode(input.value);
    const key = /#(host|me)=\w*/.exec(input.value)?.[0] ?? '';
    if (code) return navigate(path + code + key);
    setContent(error, t.code.malformed);
    setProps(input, { 'aria-invalid': 'true' }).focus();
  };
  const row = h('div', 'field', input, h('button', 'solid', t.code.join));
  return h('form', { onsubmit }, h('label', { for: input.id }, t.code.label), row, error);
}
