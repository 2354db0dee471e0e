// The pads that a finger rubs, and the window that shows what it touches.

import { h, setContent, setProps } from '../../../page/dom.js';
import { isZoomed } from '../../../page/press.js';
import { speak } from '../../../page/screen.js';
import { blank, describeFeel } from '../pieces.js';
import { words } from '../words.js';
import { touchCanvas } from './canvas.js';
import { rubbingFeedback } from './feedback.js';
import { Fingertip } from './fingertip.js';
import { TouchTrace } from './trace.js';

/**
 * @import { Felt } from 'protocol'
 * @import { Point } from './trace.js'
 */

/** Limits how far the patch moves after a slow frame. */
const LONGEST_FRAME_MS = 100;

/**
 * @param {number} count How many pads.
 * @param {AbortSignal} closed
 * @param {{ chosen?: () => void, moved?: (slot: number, point: Point) => void }} [on]
 */
export function touchPads(count, closed, on = {}) {
  const canvas = touchCanvas();
  const tip = new Fingertip();
  const feedback = rubbingFeedback(closed);
  const caption = h('p', 'caption');
  const touchWindow = h('div', 'touch-window', canvas.element, caption);
  const pads = Array.from({ length: count }, (_, slot) =>
    h('button', {
      type: 'button',
      class: 'pad',
      'data-instant': true,
      onclick: () => choose(slot),
    }),
  );
  /** @type {({ felt: Felt, trace: TouchTrace } | null)[]} */
  let pieces = [];
  /** @type {number | null} */
  let chosen = null;
  /** @type {number | null} The id of the pointer that is rubbing. */
  let pointer = null;
  /** The pad that was chosen last. A finger that goes on rubbing feels its next piece. */
  let lastChosen = 0;
  let frame = 0;
  let lastFrame = 0;
  let rubbed = false;
  const held = () => (chosen === null ? null : (pieces[chosen] ?? null));

  function redraw() {
    pads.forEach((pad, slot) => {
      const known = pieces[slot]?.felt.words;
      const label = [words.touch.pad(slot + 1), known && describeFeel(known)]
        .filter(Boolean)
        .join(', ');
      setProps(pad, { 'aria-label': label, 'aria-pressed': String(slot === chosen) });
      setProps(pad, {
        'aria-disabled': !pieces[slot] && 'true',
        'data-number': count > 1 && slot + 1,
      });
    });
    const piece = held();
    const clear = pieces.some((it) => it?.felt.words);
    const invitation = clear ? words.touch.choose : !rubbed && words.touch.rub;
    setContent(
      caption,
      piece?.felt.words ? describeFeel(piece.felt.words) : pieces.some(Boolean) && invitation,
    );
    setProps(caption, { 'data-named': Boolean(piece?.felt.words) });
    if (piece?.felt.words) canvas.showWhole(piece.trace);
    else canvas.clear();
    startAnimation();
  }

  /** @param {number | null} slot */
  function choose(slot) {
    if (slot === chosen || (slot !== null && !pieces[slot])) return;
    chosen = slot;
    lastChosen = slot ?? lastChosen;
    redraw();
    on.chosen?.();
  }

  function startAnimation() {
    if (frame) return;
    lastFrame = performance.now();
    frame = requestAnimationFrame(animate);
  }

  function animate() {
    const time = performance.now();
    const ms = Math.min(time - lastFrame, LONGEST_FRAME_MS);
    const piece = held();
    [frame, lastFrame] = [0, time];
    if (!piece || chosen === null || closed.aborted) return feedback.rest();
    const down = tip.isDown;
    if (down) {
      rub(piece.trace, ms, time);
      on.moved?.(chosen, tip.at);
    } else feedback.rest();
    if (!piece.felt.words) canvas.showTouched(piece.trace, time, down ? tip.at : null);
    if (down || !piece.trace.hasFaded(time)) frame = requestAnimationFrame(animate);
  }

  /**
   * @param {TouchTrace} trace
   * @param {number} ms
   * @param {number} time
   */
  function rub(trace, ms, time) {
    const height = (/** @type {Point} */ at) =>
      canvas.isOn(trace, at) ? trace.heightAt(at) : null;
    let from = tip.at;
    const way = tip.advance(ms);
    const heights = [height(from)];
    let distance = 0;
    for (const to of way) {
      const step = Math.hypot(to.x - from.x, to.y - from.y);
      const under = height(to);
      // Pointer events are rarer than these steps, so any movement counts for the rest of the
      // frame.
      distance += step;
      trace.touch(to, time, distance > 0 && under !== null ? ms / way.length : 0);
      heights.push(under);
      from = to;
    }
    feedback.follow(heights, ms > 0 ? (distance / ms) * 1000 : 0);
    if (!rubbed && !held()?.felt.words) setContent(caption);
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
      startAnimation();
    };
    surface.onpointermove = (event) => {
      if (event.pointerId !== pointer) return;
      if (chosen === null) choose(slot());
      tip.aim(point(event));
    };
    // Otherwise a brisk rub counts as a fling, and the browser spends the next tap on stopping it.
    surface.addEventListener('touchmove', (event) => isZoomed() || event.preventDefault(), {
      passive: false,
    });
    surface.onlostpointercapture = (event) => event.pointerId === pointer && lift();
    // A long press would open a menu.
    surface.oncontextmenu = (event) => event.preventDefault();
  }

  function lift() {
    pointer = null;
    tip.lift(performance.now());
  }

  const anySlot = () => chosen ?? (pieces[lastChosen] ? lastChosen : pieces.findIndex(Boolean));
  pads.forEach((pad, slot) => listen(pad, () => slot));
  listen(touchWindow, anySlot);
  addEventListener('keyup', ({ key }) => tip.steer(key, false), { signal: closed });
  addEventListener('blur', lift, { signal: closed });

  return {
    touchWindow,
    pads,
    /** The piece that the finger was last on. */
    held: () => held()?.felt ?? null,
    /** @param {number} slot */
    select(slot) {
      choose(slot);
      pads[slot]?.focus({ preventScroll: true });
      if (chosen === slot) on.moved?.(slot, tip.at);
    },
    /** @param {KeyboardEvent} event */
    steer(event) {
      if (!tip.steer(event.key, true)) return;
      event.preventDefault();
      choose(anySlot());
      startAnimation();
    },
    /** @param {(Felt | null)[]} reach */
    setPieces(reach) {
      const [old, before] = [pieces, held()?.felt.handle];
      pieces = pads.map((pad, slot) => {
        const [felt, known] = [reach[slot], old[slot]];
        if (felt && known?.felt.handle === felt.handle && known.felt.words === felt.words)
          return known;
        setContent(pad, felt && h('i', 'ripple'), felt?.words && blank(felt.words));
        return felt ? { felt, trace: new TouchTrace(felt) } : null;
      });
      if (pieces.every((piece, slot) => piece === old[slot])) return;
      // Deselect a replaced piece, so that a double press does not pull an untouched one.
      if (held()?.felt.handle !== before) chosen = null;
      if (count === 1 && pieces[0]) chosen = 0;
      const named = pieces.flatMap((it, slot) =>
        it?.felt.words && it !== old[slot] ? `${slot + 1}, ${describeFeel(it.felt.words)}.` : [],
      );
      if (count > 1 && named.length > 1) speak(named.join(' '));
      redraw();
    },
  };
}
