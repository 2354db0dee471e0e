// The size of a handful: a scoop that grows under the finger, with the risk of a shark in it.

import { button, h, setContent, setProps, svg } from '../../page/dom.js';
import { CATEGORIES, picture } from './pieces.js';
import { sound } from './sounds.js';
import { togetherWords } from './together/words.js';
import { words } from './words.js';

const USUAL_SIZES = { strict: 8, forgiving: 14 };
/** The scoop's radius for one piece, where the water's is 100. Its area grows with the size. */
const RADIUS = 21;
/** Pieces that each turn by this angle fill a disc evenly. */
const GOLDEN_ANGLE = 137.5;
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowUp: 1, ArrowRight: 1, '+': 1, ArrowDown: -1, ArrowLeft: -1, '-': -1 };

/**
 * The chance that a handful loses a colour: that it has a shark, or two if the first is forgiven.
 * @param {import('protocol').Pool} pool
 * @param {number} size
 * @param {boolean} forgives
 */
function sharkRisk({ clues, sharks }, size, forgives) {
  let [none, one] = [1, 0];
  for (let drawn = 0; drawn < size; drawn++) {
    const left = Math.max(1, clues + sharks - drawn);
    one = (none * sharks + one * Math.max(0, clues - drawn + 1)) / left;
    none *= Math.max(0, clues - drawn) / left;
  }
  return Math.max(0, 1 - none - (forgives ? one : 0));
}

/** @param {number} at */
const chip = (at) =>
  svg('rect', {
    width: 20,
    height: 16,
    rx: 3,
    'data-category': CATEGORIES[at % CATEGORIES.length],
    transform: `rotate(${at * GOLDEN_ANGLE}) translate(${18 * Math.sqrt(at) - 10} -8)`,
  });

/**
 * @param {(size: number) => void} take
 * @param {boolean} forgives The first shark spoils no colour.
 */
export function scoop(take, forgives) {
  let size = USUAL_SIZES[forgives ? 'forgiving' : 'strict'];
  let [largest, pool] = [0, { clues: 0, sharks: 0 }];
  const [net, chips] = [svg('circle', { class: 'net' }), svg('g', {})];
  const water = svg(
    'svg',
    { class: 'scoop', 'data-instant': true, viewBox: '-100 -100 200 200', 'aria-hidden': 'true' },
    svg('circle', { r: 100 }),
    net,
    chips,
  );
  const slider = h('input', { type: 'range', min: 1, 'aria-label': words.handful.grab });
  const chance = h('span');
  const element = h('div', 'sizes', water, h('p', 'risk', picture('jaws'), chance), slider);
  const grab = setProps(
    button('primary grab', () => take(size)),
    { 'data-repeat': true },
  );

  /** @param {number} wanted */
  function resize(wanted) {
    const before = size;
    size = Math.max(1, Math.min(largest, Math.round(wanted)));
    if (size !== before) sound('sorted');
    const risk = sharkRisk(pool, size, forgives);
    const text = (forgives ? togetherWords.handful : words.handful).chance(Math.round(risk * 100));
    setProps(element, { '--risk': risk });
    setProps(net, { r: RADIUS * Math.sqrt(size) });
    setProps(slider, { max: largest, 'aria-valuetext': `${size}. ${text}` }).value = String(size);
    setContent(
      chips,
      Array.from({ length: size }, (_, at) => chip(at)),
    );
    setContent(chance, text);
    setContent(grab, words.handful.size(size));
  }

  /** @param {PointerEvent} event */
  function stretch({ clientX, clientY }) {
    const { x, y, width, height } = water.getBoundingClientRect();
    const reach = Math.hypot(clientX - x - width / 2, clientY - y - height / 2);
    resize(((200 * reach) / Math.min(width, height) / RADIUS) ** 2);
  }

  water.onpointerdown = (event) => (water.setPointerCapture(event.pointerId), stretch(event));
  water.onpointermove = (event) => water.hasPointerCapture(event.pointerId) && stretch(event);
  // Otherwise a brisk drag counts as a fling, and the browser spends the next tap on stopping it.
  water.addEventListener('touchmove', (event) => event.preventDefault(), { passive: false });
  slider.oninput = () => resize(slider.valueAsNumber);
  slider.onkeydown = ({ key, repeat }) => void (key === 'Enter' && !repeat && take(size));

  return {
    element,
    grab,
    /**
     * @param {number} most 0 when there is no handful to take.
     * @param {import('protocol').Pool} stock
     */
    update(most, stock) {
      [largest, pool] = [most, stock];
      element.hidden = grab.hidden = most === 0;
      if (most > 0) resize(size);
    },
    /** @param {KeyboardEvent} event */
    key({ key, repeat, target }) {
      resize(size + (STEPS[key] ?? 0));
      if (key === 'Enter' && !repeat && !(target instanceof HTMLButtonElement)) take(size);
    },
  };
}
