// A challenge's page: who challenges, the form that begins a try, and the board.

import { navigate } from '../../../net/server.js';
import { button, h, redrawer, setContent, setProps } from '../../../page/dom.js';
import { preciseSeconds, t } from '../../../page/language.js';
import { pageLayout, showNotice } from '../../../page/layout.js';
import { showScreen, showWaiting } from '../../../page/screen.js';
import { deviceStore } from '../../../page/storage.js';
import { inlineName } from '../../../room/players.js';
import { deviceKey, knownPeople, saveSeat } from '../../../room/saved-seats.js';
import { variantNotes } from '../variants.js';
import { words as gameWords } from '../words.js';
import { challengeBoard, challengeLink } from './board.js';
import { followChallenge } from './follow.js';
import { challengeHelp } from './help.js';
import { beginTry } from './routes.js';
import { makersLine, saveTabTry } from './saved.js';
import { failureText, words } from './words.js';

/** @import { Challenge } from 'protocol' */

/** Keeps a name within the request's limit. The server checks the real length. */
const LONGEST_INPUT = 1000;

/**
 * @param {string} id
 * @returns {import('../../../main.js').Page}
 */
export function challengePage(id) {
  const lifetime = new AbortController();
  /** @type {Challenge | undefined} */
  let challenge;
  /** @type {string | undefined} */
  let failure;
  /** @type {ReturnType<typeof showChallenge> | undefined} */
  let screen;

  function redraw() {
    screen?.close();
    screen = challenge && showChallenge(challenge, refresh);
    if (challenge || !failure) return;
    if (failure === 'no_such_challenge') showNotice(words.missing);
    else showNotice(failure === 'unreachable' ? t.notices.unreachable : t.notices.busy);
  }

  const refresh = followChallenge(id, lifetime.signal, (answer) => {
    if ('challenge' in answer) {
      challenge = answer.challenge;
      return screen ? screen.update(challenge) : redraw();
    }
    if (answer.failure === 'no_such_challenge') challenge = undefined;
    if (challenge || failure === answer.failure) return;
    failure = answer.failure;
    redraw();
  });
  return { redraw, close: () => (lifetime.abort(), screen?.close()) };
}

/**
 * @param {Challenge} challenge
 * @param {() => Promise<void>} refresh
 */
function showChallenge(challenge, refresh) {
  const lifetime = new AbortController();
  const maker = makersLine(challenge);
  const [board, form] = [
    challengeBoard(refresh, !maker?.yours),
    tryForm(challenge, lifetime.signal),
  ];
  const help = challengeHelp(challenge.settings, lifetime.signal);
  const isNew = deviceStore.get('played.face_up') === null;
  const title = maker && !maker.yours ? words.title(inlineName(maker)) : words.yours;
  const folder = h(
    'section',
    'folder',
    h('p', 'tab', 'Face Up'),
    h('h1', {}, title),
    h('p', 'time-to-beat', gameWords.time(challenge.races, preciseSeconds(maker?.run?.ms ?? 0))),
    h('p', {}, maker?.yours ? words.sendIt : words.pitch),
    variantNotes(challenge.settings),
    maker?.yours && challengeLink(challenge),
    isNew && button('plain', help.open, words.learnFirst),
    form.element,
    !isNew && button('link', help.open, t.howToPlay),
    help.dialog,
  );
  /** @param {Challenge} latest */
  const update = (latest) => [board, form].forEach((part) => part.update(latest));
  update(challenge);
  showScreen(pageLayout('challenge', folder, board.element), title);
  return { update, close: () => lifetime.abort() };
}

/** @param {string} name */
const folded = (name) => name.trim().normalize('NFKC').toLowerCase();

/**
 * What a try under this name would be. The server has the last word.
 * @param {Challenge} challenge
 * @param {string} name
 */
function kindOfTry({ lines, is_full }, name) {
  const own = lines.find(({ yours }) => yours);
  if (own) return own.is_running ? 'resumed' : own.number === 0 ? 'maker' : 'again';
  if (is_full) return 'full';
  return lines.some((line) => folded(line.name) === folded(name)) ? 'nameTaken' : 'first';
}

/**
 * @param {Challenge} challenge
 * @param {AbortSignal} closed
 */
function tryForm(challenge, closed) {
  const error = h('p', { id: 'name-error', class: 'error', role: 'alert' });
  const note = h('p', { id: 'name-note', class: 'try-note', role: 'status' });
  const input = h('input', {
    id: 'name',
    dir: 'auto',
    value: challenge.lines.find(({ yours }) => yours)?.name ?? deviceStore.get('name'),
    maxlength: LONGEST_INPUT,
    autocomplete: 'nickname',
    autocapitalize: 'words',
    spellcheck: 'false',
    enterkeyhint: 'go',
    'aria-describedby': `${note.id} ${error.id}`,
  });
  const submit = h('button', 'primary');
  const redraw = redrawer(note);
  /** @type {string | undefined} A name for which the server offered only practice. */
  let practiceName;
  let isAsking = false;
  const kind = () => {
    const expected = kindOfTry(challenge, input.value);
    const mayCount = expected === 'first' || expected === 'resumed';
    return mayCount && input.value === practiceName ? 'refused' : expected;
  };
  const counts = () => kind() === 'first' || kind() === 'resumed';

  function draw() {
    const running = challenge.lines.find((line) => line.yours && line.is_running);
    if (running) input.value = running.name;
    input.readOnly = running !== undefined;
    redraw(kind(), () => {
      setContent(submit, kind() === 'resumed' ? t.resume : counts() ? words.play : words.practise);
      setProps(note, { 'data-practice': !counts() });
      return words.kinds[kind()];
    });
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isAsking) return;
    const [name, wasToCount] = [input.value.toWellFormed(), counts()];
    showWaiting((isAsking = true));
    const answer = await beginTry(challenge.id, name);
    if (closed.aborted) return;
    showWaiting((isAsking = false));
    const failure = 'failure' in answer && answer.failure;
    setContent(error, failure && failureText(failure));
    setProps(input, { 'aria-invalid': failure === 'bad_name' && 'true' });
    if ('failure' in answer) return input.focus();
    const { room } = answer;
    if (wasToCount && !room.counts) return ((practiceName = input.value), draw());
    deviceStore.set('name', name.trim());
    const seat = knownPeople(room.code).find(({ token }) => token);
    saveSeat(room.code, seat ?? { name, key: deviceKey(), alone: true, plan: 'challenge' });
    saveTabTry(challenge.id, room);
    navigate(`/c/${challenge.id}/try`);
  }

  input.oninput = draw;
  // A change of language puts the typed name back once this form is in the page.
  queueMicrotask(draw);
  const label = h('label', { for: input.id }, t.joinForm.name);
  return {
    element: h('form', { onsubmit }, label, h('div', 'field', input, submit), error, note),
    update: (/** @type {Challenge} */ latest) => ((challenge = latest), draw()),
  };
}
