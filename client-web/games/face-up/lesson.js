// The lobby's lesson: a small board and one race for each call, played without the server.

import { button, h, redrawer, setContent, setProps } from '../../page/dom.js';
import { millis, t } from '../../page/language.js';
import { offerNext, speak } from '../../page/screen.js';
import { board } from './board.js';
import { cluePiles } from './clues.js';
import { callBanner, sound } from './effects.js';
import { describe } from './faces.js';
import { listenToKeys } from './keyboard.js';
import { variantNotes } from './variants.js';
import { CALLS, words } from './words.js';

const FACES = [
  { top: 1, middle: 0, bottom: 0 },
  { top: 0, middle: 2, bottom: 2 },
  { top: 2, middle: 1, bottom: 3 },
  { top: 0, middle: 0, bottom: 1 },
  { top: 2, middle: 2, bottom: 1 },
  { top: 1, middle: 1, bottom: 3 },
  { top: 0, middle: 0, bottom: 0 },
  { top: 2, middle: 1, bottom: 2 },
];
/** The junior game's features only. */
const JUNIOR_FACES = [
  { top: 1, middle: 0, bottom: 0 },
  { top: 0, middle: 1, bottom: 2 },
  { top: 1, middle: 1, bottom: 1 },
  { top: 0, middle: 0, bottom: 1 },
  { top: 1, middle: 0, bottom: 2 },
  { top: 0, middle: 1, bottom: 0 },
  { top: 0, middle: 0, bottom: 0 },
  { top: 1, middle: 1, bottom: 2 },
];
const RIVALS_CARD = 2;
const RACES = /** @type {const} */ ([
  { call: 'haut_les_mains', suspect: 6 },
  { call: 'transfert_de_prisonnier', suspect: RIVALS_CARD },
  { call: 'en_prison', suspect: 6 },
]);

/** @type {import('../index.js').Game['lesson']} */
export function lesson(closed, mark, room) {
  const element = h('div', 'on-demand');
  const redraw = redrawer(element);
  let lifetime = new AbortController();
  closed.addEventListener('abort', () => lifetime.abort());
  room.onView(({ setup }) => {
    if (closed.aborted || setup.game !== 'face_up') return;
    const { lineup, memory } = setup.settings;
    redraw([lineup, memory], () => {
      lifetime.abort();
      lifetime = new AbortController();
      return [variantNotes(setup.settings), lessonOf(setup.settings, lifetime.signal, mark)];
    });
  });
  return element;
}

/**
 * @param {import('./variants.js').Variants} variants
 * @param {AbortSignal} closed
 * @param {number} mark
 * @param {string} ending What is said after the last race: how a game is won.
 */
export function lessonOf({ lineup, memory }, closed, mark, ending = words.lesson.ending) {
  const faces = lineup === 'junior' ? JUNIOR_FACES : FACES;
  const texts = { ...words.lesson, ...(memory && words.lesson.memory) };
  const rival = { name: texts.rival, mark: mark === 1 ? 2 : 1, mine: false };
  /** @type {Map<number, import('./board.js').Holder>} */
  const holders = new Map();
  const clues = cluePiles();
  const grid = board(faces.length, 4, select);
  const text = h('p');
  const overlay = h('div', { class: 'overlay', 'aria-hidden': 'true' });
  const next = button('solid', reveal);
  let step = 0;
  /** @type {number | null} Null while the clues are covered. */
  let revealedAt = null;
  /** The keys are the lesson's only during a race. Otherwise the arrows scroll the page. */
  let racing = new AbortController();
  closed.addEventListener('abort', () => racing.abort());

  function deal() {
    holders.clear();
    holders.set(RIVALS_CARD, rival);
    drawCards(false);
  }

  /** @param {boolean} hidesHeld */
  function drawCards(hidesHeld) {
    faces.forEach((face, index) =>
      grid.setCard(
        index,
        hidesHeld && holders.has(index) ? null : face,
        holders.get(index) ?? null,
      ),
    );
  }

  function reveal() {
    const race = RACES[step];
    const face = race && faces[race.suspect];
    if (!face || revealedAt !== null) return;
    racing = new AbortController();
    listenToKeys(grid, { claim: select }, racing.signal);
    if (step === 0) deal();
    else drawCards(memory === true);
    clues.reveal(face);
    setContent(overlay);
    setContent(text, texts.before[race.call]);
    next.classList.add('invisible');
    grid.focus();
    sound('reveal');
    speak(`${text.textContent} ${words.wanted(describe(face))}`);
    revealedAt = performance.now();
  }

  /** @param {number} suspect */
  function select(suspect) {
    const race = RACES[step];
    if (revealedAt === null || !race) return;
    const right = suspect === race.suspect;
    grid.markOnly('wrong', right ? undefined : suspect);
    setContent(text, right ? { ...texts.after, en_prison: ending }[race.call] : words.lesson.wrong);
    speak(`${right ? CALLS[race.call] : ''} ${text.textContent}`);
    sound(right ? race.call : 'wrong', true);
    if (!right) return;
    const you = { name: t.seats.you, mark, mine: true };
    holders.set(suspect, you);
    grid.setCard(suspect, faces[suspect] ?? null, you);
    setProps(overlay, { 'data-low': suspect < faces.length / 2 });
    setContent(overlay, callBanner(race.call, millis(Math.round(performance.now() - revealedAt))));
    revealedAt = null;
    racing.abort();
    step = (step + 1) % RACES.length;
    offerNext(setContent(next, step === 0 ? words.lesson.again : words.lesson.next));
  }

  deal();
  clues.cover();
  setContent(text, words.summary);
  setContent(next, words.lesson.begin);
  const boardArea = h('div', 'board-area', grid.element, overlay);
  return h('div', 'lesson', h('h2', {}, words.lesson.title), clues.element, text, boardArea, next);
}
