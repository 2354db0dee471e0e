// The practice dive: eight pieces to feel and name, which cover every shape and texture.

import { ask } from '../../net/server.js';
import { button, dress, fill, h } from '../../page/dom.js';
import { explain } from '../../page/language.js';
import { blank, feelOf, SHAPES, swatch, TEXTURES } from './pieces.js';
import { sound } from './sounds.js';
import { feeler } from './touch/feeler.js';
import { words } from './words.js';

/** @import { Felt, Practice, Words } from 'protocol' */

/** @returns {Promise<{ practice: Practice } | import('../../net/server.js').Failure>} */
const dealPractice = () => ask('practice', '/api/dr_shark/practice', {});

/** @type {import('../index.js').Game['lesson']} */
export function lesson(closed) {
  const fingers = feeler(1, closed);
  const text = h('p', { role: 'status' }, words.lesson.intro);
  const next = button('solid', advance, words.lesson.begin);
  const tank = h(
    'div',
    { class: 'tank', hidden: true, onkeydown: fingers.steer },
    fingers.porthole,
    fingers.pads,
  );
  /** @type {Felt[]} */
  let pieces = [];
  let at = -1;
  let flawless = 0;
  /** @type {{ found: Set<keyof Words>, slipped: boolean } | null} Null unless a piece is being felt. */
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
      if (!attempt || !piece?.words) return void fill(text, label);
      if (attempt.found.has(trait)) return;
      const right = piece.words[trait] === value;
      dress(element, { 'data-verdict': right ? 'right' : 'wrong' });
      sound(right ? 'kept' : 'mistake', true);
      if (right) attempt.found.add(trait);
      else attempt.slipped = true;
      if (attempt.found.size < 2)
        return void fill(text, words.lesson[right ? 'right' : 'wrong'][trait]);
      flawless += Number(!attempt.slipped);
      attempt = null;
      fingers.lay([piece]);
      const last = at === pieces.length - 1;
      fill(
        text,
        last ? words.lesson.done(flawless, pieces.length) : words.lesson.named(feelOf(piece.words)),
      );
      fill(next, last ? words.lesson.again : words.lesson.next).classList.remove('absent');
      next.focus({ preventScroll: true });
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

  async function advance() {
    if (at === pieces.length - 1) {
      const dealt = await dealPractice();
      if ('failure' in dealt) return void fill(text, explain(dealt.failure));
      [pieces, at, flawless] = [dealt.practice.pieces, -1, 0];
    }
    const piece = pieces[++at];
    if (!piece) return;
    attempt = { found: new Set(), slipped: false };
    [...shapes, ...textures].forEach((element) => dress(element, { 'data-verdict': null }));
    fingers.lay([{ ...piece, words: null }]);
    fill(text, words.lesson.feel(at + 1, pieces.length));
    tank.hidden = false;
    next.classList.add('absent');
    fingers.reachFor(0);
    text.scrollIntoView({ block: 'start' });
  }

  return h(
    'div',
    'practice',
    h('h2', {}, words.lesson.title),
    text,
    tank,
    h('div', { class: 'answers shapes', role: 'group', 'aria-label': words.lesson.shapes }, shapes),
    h('div', { class: 'answers', role: 'group', 'aria-label': words.lesson.textures }, textures),
    next,
    h(
      'details',
      {},
      h('summary', {}, words.lesson.rules),
      words.lesson.how.map((line) => h('p', {}, line)),
      Object.entries(words.sectors).map(([sector, { rule }]) =>
        h('p', {}, h('b', {}, `${sector.toUpperCase()} · `), rule),
      ),
    ),
  );
}
