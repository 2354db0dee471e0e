// Feeling for pieces: the pads that a finger rubs, and the window that shows what it meets.

import { dress, fill, h } from '../../../page/dom.js';
import { speak } from '../../../page/screen.js';
import { blank, feelOf } from '../pieces.js';
import { words } from '../words.js';
import { Fingertip } from './fingertip.js';
import { Impression } from './impression.js';
import { rubbing } from './rubbing.js';
import { water } from './water.js';

/**
 * @import { Felt } from 'protocol'
 * @import { Point } from './impression.js'
 */

/** After a stalled frame the patch does not leap. */
const LONGEST_FRAME_MS = 100;

/**
 * @param {number} count How many pads.
 * @param {AbortSignal} closed
 * @param {{ chosen?: () => void, moved?: (slot: number, point: Point) => void }} [on]
 */
export function feeler(count, closed, on = {}) {
  const view = water();
  const tip = new Fingertip();
  const noise = rubbing(closed);
  const caption = h('p', 'caption');
  const porthole = h('div', 'porthole', view.element, caption);
  const pads = Array.from({ length: count }, (_, slot) =>
    h('button', { type: 'button', class: 'pad', onclick: () => choose(slot) }),
  );
  /** @type {({ felt: Felt, impression: Impression } | null)[]} */
  let pieces = [];
  /** @type {number | null} */
  let chosen = null;
  /** @type {number | null} The one pointer that rubs. */
  let pointer = null;
  let frame = 0;
  let lastFrame = 0;
  let rubbed = false;
  const held = () => (chosen === null ? null : (pieces[chosen] ?? null));

  function redraw() {
    pads.forEach((pad, slot) => {
      const known = pieces[slot]?.felt.words;
      const label = [words.touch.pad(slot + 1), known && feelOf(known)].filter(Boolean).join(', ');
      dress(pad, { 'aria-label': label, 'aria-pressed': String(slot === chosen) });
      dress(pad, {
        'aria-disabled': !pieces[slot] && 'true',
        'data-number': count > 1 && slot + 1,
      });
    });
    const piece = held();
    const clear = pieces.some((it) => it?.felt.words);
    const invitation = clear ? words.touch.choose : !rubbed && words.touch.rub;
    fill(
      caption,
      piece?.felt.words ? feelOf(piece.felt.words) : pieces.some(Boolean) && invitation,
    );
    dress(caption, { 'data-named': Boolean(piece?.felt.words) });
    if (piece?.felt.words) view.showWhole(piece.impression);
    else view.clear();
    wake();
  }

  /** @param {number | null} slot */
  function choose(slot) {
    if (slot === chosen || (slot !== null && !pieces[slot])) return;
    chosen = slot;
    redraw();
    on.chosen?.();
  }

  function wake() {
    if (frame) return;
    lastFrame = performance.now();
    frame = requestAnimationFrame(animate);
  }

  function animate() {
    const time = performance.now();
    const ms = Math.min(time - lastFrame, LONGEST_FRAME_MS);
    const piece = held();
    [frame, lastFrame] = [0, time];
    if (!piece || chosen === null || closed.aborted) return noise.rest();
    const down = tip.isDown;
    if (down) {
      rub(piece.impression, ms, time);
      on.moved?.(chosen, tip.at);
    } else noise.rest();
    if (!piece.felt.words) view.showTouched(piece.impression, time, down ? tip.at : null);
    if (down || !piece.impression.isForgotten(time)) frame = requestAnimationFrame(animate);
  }

  /**
   * @param {Impression} impression
   * @param {number} ms
   * @param {number} time
   */
  function rub(impression, ms, time) {
    const height = (/** @type {Point} */ at) =>
      view.isOn(impression, at) ? impression.heightAt(at) : null;
    let from = tip.at;
    const way = tip.advance(ms);
    const heights = [height(from)];
    let distance = 0;
    for (const to of way) {
      const step = Math.hypot(to.x - from.x, to.y - from.y);
      const under = height(to);
      // A pointer reports less often than the patch steps, so the whole frame counts.
      distance += step;
      impression.touch(to, time, distance > 0 && under !== null ? ms / way.length : 0);
      heights.push(under);
      from = to;
    }
    noise.follow(heights, ms > 0 ? (distance / ms) * 1000 : 0);
    if (!rubbed && !held()?.felt.words) fill(caption);
    rubbed = true;
  }

  /**
   * @param {HTMLElement} surface
   * @param {() => number | null} slot
   */
  function listen(surface, slot) {
    const point = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { x, y, width, height } = surface.getBoundingClientRect();
      return { x: (clientX - x) / width, y: (clientY - y) / height };
    };
    surface.onpointerdown = (event) => {
      if (event.button !== 0 || !pieces[slot() ?? -1]) return;
      surface.setPointerCapture((pointer = event.pointerId));
      choose(slot());
      tip.press(point(event), performance.now());
      wake();
    };
    surface.onpointermove = (event) => event.pointerId === pointer && tip.aim(point(event));
    surface.onlostpointercapture = (event) => event.pointerId === pointer && lift();
    // A long press would open a menu.
    surface.oncontextmenu = (event) => event.preventDefault();
  }

  function lift() {
    pointer = null;
    tip.lift(performance.now());
  }

  const anySlot = () => chosen ?? pieces.findIndex(Boolean);
  pads.forEach((pad, slot) => listen(pad, () => slot));
  listen(porthole, anySlot);
  addEventListener('keyup', ({ key }) => tip.steer(key, false), { signal: closed });
  addEventListener('blur', lift, { signal: closed });

  return {
    porthole,
    pads,
    /** The piece that the finger was last on. */
    held: () => held()?.felt ?? null,
    /** @param {number} slot */
    reachFor(slot) {
      choose(slot);
      pads[slot]?.focus({ preventScroll: true });
      if (chosen === slot) on.moved?.(slot, tip.at);
    },
    /** @param {KeyboardEvent} event */
    steer(event) {
      if (!tip.steer(event.key, true)) return;
      event.preventDefault();
      choose(anySlot());
      wake();
    },
    /** @param {(Felt | null)[]} reach */
    lay(reach) {
      const [old, before] = [pieces, held()?.felt.handle];
      pieces = pads.map((pad, slot) => {
        const [felt, known] = [reach[slot], old[slot]];
        if (felt && known?.felt.handle === felt.handle && known.felt.words === felt.words)
          return known;
        fill(pad, felt && h('i', 'ripple'), felt?.words && blank(felt.words));
        return felt ? { felt, impression: new Impression(felt) } : null;
      });
      if (pieces.every((piece, slot) => piece === old[slot])) return;
      // Nobody pulls a piece that they have not touched by pressing twice.
      if (held()?.felt.handle !== before) chosen = null;
      if (count === 1 && pieces[0]) chosen = 0;
      const named = pieces.flatMap((it, slot) =>
        it?.felt.words && it !== old[slot] ? `${slot + 1}, ${feelOf(it.felt.words)}.` : [],
      );
      if (count > 1 && named.length > 1) speak(named.join(' '));
      redraw();
    },
  };
}
