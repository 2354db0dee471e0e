// Tells the server when a race's clues are on the screen. The player's time counts from then.

/** @import { GameContext } from '../index.js' */

/** The last race reported. It outlasts a screen, which a change of language draws again. */
let reported = '';

/**
 * Chromium, Firefox and WebKit all run a frame's callbacks, layout and paint as one task. So a
 * callback is too early, the next frame's is a frame late, and a message posted from the callback
 * comes right after the paint. A timer could be held back. A hidden tab has no frames.
 * @param {() => void} act
 */
function afterPaint(act) {
  requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (port1.close(), document.hidden ? afterPaint(act) : act());
    port2.postMessage(null);
  });
}

/**
 * Sends `shown`, unless it has gone already. A press can be handled before the message above.
 * @param {GameContext} context
 * @param {string} race
 */
export function reportShown({ report }, race) {
  if (race !== reported && report({ type: 'shown', race })) reported = race;
}

/**
 * Call this in the task that puts the clues in the page.
 * @param {GameContext} context
 * @param {string} race
 * @param {() => boolean} isOpen
 */
export function reportOncePainted(context, race, isOpen) {
  afterPaint(() => isOpen() && !context.closed.aborted && reportShown(context, race));
}
