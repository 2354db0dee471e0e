// The practice dive: eight pieces to feel and name, which cover every shape and texture.

import { fetchJson } from '../../net/server.js';
import { button, h, setContent, setProps } from '../../page/dom.js';
import { onKeys } from '../../page/keys.js';
import { errorText } from '../../page/language.js';
import { offerNext } from '../../page/screen.js';
import { blank, describeFeel, SHAPES, swatch, TEXTURES } from './pieces.js';
import { sound } from './sounds.js';
import { touchPads } from './touch/pads.js';
import { words } from './words.js';

/** @import { Felt, Practice, Words } from 'protocol' */

/** The share of pieces to name at the first try, to be told that one is ready. */
const READY = 0.6;

/** @returns {Promise<{ practice: Practice } | import('../../net/server.js').Failure>} */
export const dealPractice = () => fetchJson('practice', '/api/dr_shark/practice', {});

/** @type {import('../index.js').Game['lesson']} */
export const lesson = (closed) => practiceDive(closed).element;

/** @param {AbortSignal} closed */
export function practiceDive(closed) {
  const touch = touchPads(1, closed);
  const text = h('p', { role: 'status' }, words.lesson.intro);
  const next = button('solid', advance, words.lesson.begin);
  const practicePool = h(
    'div',
    { class: 'practice-pool', hidden: true },
    touch.touchWindow,
    touch.pads,
  );
  /** @type {Felt[]} */
  let pieces = [];
  let at = -1;
  let flawless = 0;
  /** @type {{ found: Set<keyof Words>, mistaken: boolean } | null} Null unless a piece is being felt. */
  let attempt = null;

  /**
   * @param {keyof Words} trait
   * @param {string} value
   * @param {string} label
   * @param {...import('../../page/dom.js').Child} look
   */
  function answer(trait, value, label, ...look) {
    const element = h(
      'button',
      { type: 'button', 'aria-label': label, title: label, 'data-answer': value },
      look,
    );
    element.onclick = () => {
      const piece = pieces[at];
      if (!attempt || !piece?.words) return void setContent(text, label);
      if (attempt.found.has(trait)) return;
      const right = piece.words[trait] === value;
      setProps(element, { 'data-verdict': right ? 'right' : 'wrong' });
      sound(right ? 'kept' : 'mistake', true);
      if (right) attempt.found.add(trait);
      else attempt.mistaken = true;
      if (attempt.found.size < 2)
        return void setContent(text, words.lesson[right ? 'right' : 'wrong'][trait]);
      flawless += Number(!attempt.mistaken);
      attempt = null;
      touch.setPieces([piece]);
      const last = at === pieces.length - 1;
      setContent(
        text,
        last
          ? `${words.lesson.done(flawless, pieces.length)} ${flawless >= READY * pieces.length ? `${words.lesson.ready} ${words.lesson.sharks}` : words.lesson.notReady}`
          : words.lesson.named(describeFeel(piece.words)),
      );
      offerNext(setContent(next, last ? words.lesson.again : words.lesson.next));
    };
    return element;
  }

  const shapes = SHAPES.map((shape) =>
    answer('shape', shape, words.shapes[shape], blank({ shape })),
  );
  const textures = TEXTURES.map((texture) =>
    answer(
      'texture',
      texture,
      words.textures[texture],
      swatch(texture),
      h('small', {}, words.textures[texture]),
    ),
  );

  let dealing = false;
  onKeys(practicePool, (event) => attempt && touch.steer(event), closed);

  async function advance() {
    if (attempt || dealing) return;
    if (at === pieces.length - 1) {
      dealing = true;
      const dealt = await dealPractice();
      dealing = false;
      if ('failure' in dealt) return void setContent(text, errorText(dealt.failure));
      [pieces, at, flawless] = [dealt.practice.pieces, -1, 0];
    }
    const piece = pieces[++at];
    if (!piece) return;
    attempt = { found: new Set(), mistaken: false };
    [...shapes, ...textures].forEach((element) => setProps(element, { 'data-verdict': null }));
    touch.setPieces([{ ...piece, words: null }]);
    setContent(text, words.lesson.feel(at + 1, pieces.length));
    practicePool.hidden = false;
    next.classList.add('invisible');
    touch.select(0);
    text.scrollIntoView({ block: 'start' });
  }

  const element = h(
    'div',
    'practice',
    h('h2', {}, words.lesson.title),
    text,
    practicePool,
    h('div', { class: 'answers shapes', role: 'group', 'aria-label': words.lesson.shapes }, shapes),
    h('div', { class: 'answers', role: 'group', 'aria-label': words.lesson.textures }, textures),
    next,
  );
  return { element, begin: advance };
}
