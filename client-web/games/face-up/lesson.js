// The lobby's lesson: a small board and one race for each call, played without the server.

import { button, h, setContent, setProps } from '../../page/dom.js';
import { millis, t } from '../../page/language.js';
import { offerNext, speak } from '../../page/screen.js';
import { board } from './board.js';
import { cluePiles } from './clues.js';
import { callBanner, sound } from './effects.js';
import { describe } from './faces.js';
import { listenToKeys } from './keyboard.js';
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
const RIVALS_CARD = 2;
const RACES = /** @type {const} */ ([
  { call: 'haut_les_mains', suspect: 6 },
  { call: 'transfert_de_prisonnier', suspect: RIVALS_CARD },
  { call: 'en_prison', suspect: 6 },
]);

/** @type {import('../index.js').Game['lesson']} */
export function lesson(closed, mark) {
  const clues = cluePiles();
  const grid = board(FACES, 4, select);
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
    const rival = { name: words.lesson.rival, mark: mark === 1 ? 2 : 1, mine: false };
    FACES.forEach((_, index) => grid.setHolder(index, index === RIVALS_CARD ? rival : null));
  }

  function reveal() {
    const race = RACES[step];
    const face = race && FACES[race.suspect];
    if (!face || revealedAt !== null) return;
    racing = new AbortController();
    listenToKeys(grid, { claim: select }, racing.signal);
    if (step === 0) deal();
    clues.reveal(face);
    setContent(overlay);
    setContent(text, words.lesson.before[race.call]);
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
    setContent(text, right ? words.lesson.after[race.call] : words.lesson.wrong);
    speak(`${right ? CALLS[race.call] : ''} ${text.textContent}`);
    sound(right ? race.call : 'wrong', true);
    if (!right) return;
    grid.setHolder(suspect, { name: t.seats.you, mark, mine: true });
    setProps(overlay, { 'data-low': suspect < FACES.length / 2 });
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
