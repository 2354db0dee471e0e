// Keeps a tap from landing on a control that it was not meant for. A control that has just appeared,
// moved or acted is "unsettled": for a moment it takes no pointer.
//
// A control with `data-repeat` may act again at once. One with `data-instant`, like a race's card,
// is unsettled only under a finger that has just pressed something else.
// Where rows have the same controls, each row names what they act on in `data-subject`.

/** Longer than a double tap, and shorter than it takes to read a new control and reach it. */
const SETTLE_MS = 400;
const MOVED_PX = 8;
/** A browser gives a tap that hits no control to the nearest one within this distance. */
const FINGER_PX = 16;
const CONTROLS = ':is(button, a, summary, [type=checkbox], [type=range]):not([data-instant])';

/**
 * A redraw replaces elements, so a control is known by its name and its position.
 * @typedef {{ control: HTMLElement, name: string, x: number, y: number, wait: Wait }} Place
 * @typedef {{ over: boolean }} Wait
 * @typedef {{ x: number, y: number }} Spot
 */

/** @type {Place[]} */
let places = [];
/** @type {Wait} Runs from the last time that any control acted. */
let lastAction = { over: true };
/** @type {Spot | null} Where the last press was. Null after a key. */
let finger = null;
/** @type {Spot | null} */
let lastActionSpot = null;
/** @type {Set<Element>} */
let unsettled = new Set();

/** @returns {Wait} */
function startWait() {
  const wait = { over: false };
  setTimeout(() => ((wait.over = true), markUnsettled()), SETTLE_MS);
  return wait;
}

function markUnsettled() {
  const waiting = places.filter(({ wait }) => !wait.over).map(({ control }) => control);
  const next = new Set([...waiting, ...underFinger()]);
  for (const control of unsettled)
    if (!next.has(control)) control.removeAttribute('data-unsettled');
  for (const control of next) control.toggleAttribute('data-unsettled', true);
  unsettled = next;
}

/** The controls that the second half of a double tap could reach. */
function underFinger() {
  const spot = lastActionSpot;
  if (!spot || lastAction.over) return [];
  return [...front().querySelectorAll('button, a, [data-instant]')].filter((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return Math.max(left - spot.x, spot.x - right, top - spot.y, spot.y - bottom) < FINGER_PX;
  });
}

const front = () => document.querySelector('dialog[open]') ?? document;

/** @param {HTMLElement} control */
const nameOf = (control) =>
  [
    control.closest('[data-subject]')?.getAttribute('data-subject'),
    control.dataset.key ?? control.id,
    'repeat' in control.dataset ? '' : (control.getAttribute('aria-label') ?? control.textContent),
  ].join();

/** @param {Element} element */
export const isShown = (element) =>
  element.getClientRects().length > 0 &&
  !element.closest('.invisible, [inert], details:not([open]) > :not(summary)');

/** @param {boolean} byPlayer True after a scroll or a resize, which surprises nobody. */
function measure(byPlayer) {
  const controls = /** @type {HTMLElement[]} */ ([...front().querySelectorAll(CONTROLS)]);
  /** @type {Wait | undefined} */
  let fresh;
  places = controls.filter(isShown).map((control) => {
    const [name, { x, y }] = [nameOf(control), control.getBoundingClientRect()];
    const same = (/** @type {Place} */ old) =>
      byPlayer
        ? old.control === control
        : old.name === name && Math.hypot(old.x - x, old.y - y) < MOVED_PX;
    return { control, name, x, y, wait: places.find(same)?.wait ?? (fresh ??= startWait()) };
  });
  markUnsettled();
}

/** @param {EventTarget | null} control It is about to act. */
export function noteAction(control) {
  if (!(control instanceof Element)) return;
  if (control.matches('[data-repeat], [data-instant], [type=range]')) return;
  [lastAction, lastActionSpot] = [startWait(), finger];
  for (const place of places) if (place.control === control) place.wait = lastAction;
  markUnsettled();
}

/**
 * Keys and labels reach a control that takes no pointer. Only a second press of the same kind is
 * held back, so that a quick move and Enter still work.
 * @param {MouseEvent} event
 */
function onClick(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  const typing = document.activeElement?.matches('form input') && event.detail === 0;
  if (!control || typing) return;
  const again = !lastAction.over && !finger === !lastActionSpot;
  if (!again || !control.hasAttribute('data-unsettled')) return noteAction(control);
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Asks before something that cannot be undone. A second tap on the answer does not reach the page.
 * @param {string} question
 */
export function askToConfirm(question) {
  const answer = confirm(question);
  places = [];
  measure(false);
  return answer;
}

export function guardControls() {
  const matters = (/** @type {MutationRecord} */ { target, attributeName: name, oldValue }) =>
    !name ||
    (name !== 'data-unsettled' && /** @type {Element} */ (target).getAttribute(name) !== oldValue);
  new MutationObserver((changes) => changes.some(matters) && measure(false)).observe(
    document.body,
    { subtree: true, childList: true, attributeOldValue: true },
  );
  addEventListener('scroll', () => measure(true), true);
  addEventListener('resize', () => measure(true));
  addEventListener('click', onClick, true);
  addEventListener('pointerdown', ({ x, y }) => (finger = { x, y }), true);
  addEventListener('keydown', (event) => {
    finger = null;
    // A held Enter would press each button that takes the focus in turn.
    if (event.repeat && event.key === 'Enter') event.preventDefault();
  });
}
