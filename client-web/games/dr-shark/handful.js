// Sector D: grab a handful, sort it by colour, then pick from each pile that has no shark.

import { h, redrawer, setProps } from '../../page/dom.js';
import { digitOf } from '../../page/keys.js';
import { onPress } from '../../page/press.js';
import { speak } from '../../page/screen.js';
import { stopButton } from './panel.js';
import { CATEGORIES, faceUp, pieceName, swatch, TEXTURE_OF } from './pieces.js';
import { scoop } from './scoop.js';
import { reachableLacks, usefulness, wantedPieces } from './search-aid.js';
import { sound } from './sounds.js';
import { togetherWords } from './together/words.js';
import { words } from './words.js';

/**
 * @import { Category, Found, Search } from 'protocol'
 * @import { Panel, PanelContext, TurnState } from './panel.js'
 */

/**
 * @param {PanelContext} context
 * @param {TurnState} state
 * @returns {Panel}
 */
export function handful({ send, sendHand }, state) {
  /** Pieces shown as sorted before the server answers, so that lag does not slow sorting. */
  const sortedEarly = new Set();
  const [current, lacking] = [h('div', 'current-piece'), h('div', 'wanted')];
  const [redrawCurrent, redrawLacking] = [redrawer(current), redrawer(lacking)];
  const forgives = Boolean(state.game.together);
  const sizes = scoop((size) => send({ type: 'grab', size }, () => {}), forgives);
  const piles = CATEGORIES.map((category, at) => {
    const name = words.categories[category];
    const drop = h('button', {
      type: 'button',
      class: 'drop',
      'aria-label': name,
      'data-repeat': true,
      ...onPress(() => sort(category)),
    });
    const pieces = h('div', 'pile-pieces');
    const label = h('span', 'pile-name', swatch(TEXTURE_OF[category]), h('kbd', {}, at + 1), name);
    const element = h('div', { class: 'pile', 'data-category': category }, drop, label, pieces);
    return { category, element, drop, redraw: redrawer(pieces) };
  });
  const table = h(
    'div',
    'piles',
    piles.map((pile) => pile.element),
  );
  const surface = stopButton(send);
  const element = h(
    'div',
    'handful',
    current,
    sizes.element,
    table,
    state.mine && h('div', 'moves', lacking, surface, sizes.grab),
  );

  const search = () => /** @type {Search} */ (state.game.search);
  const isSorted = (/** @type {Found} */ { handle }) =>
    sortedEarly.has(handle) || search().sorted.includes(handle);
  const unsorted = () => search().handful.filter((found) => !isSorted(found));
  /** The first shark to be sorted, which may be the next piece. */
  const forgivenShark = () =>
    forgives &&
    [...search().sorted, ...search().handful.map(({ handle }) => handle)]
      .map((handle) => search().handful.find((found) => found.handle === handle))
      .find((found) => found && !found.piece.clue);
  const slotOf = (/** @type {Found} */ found) => search().handful.indexOf(found);

  /** @param {Category | undefined} pile */
  function sort(pile) {
    const [found, next] = unsorted();
    if (!found || !pile) return;
    if (found.piece.category !== pile) {
      sound('mistake', true);
      speak(words.handful.wrongPile);
      setProps(current, { 'data-wrong': true });
      return;
    }
    const refused = () => (sortedEarly.delete(found.handle), draw());
    if (!send({ type: 'sort', piece: found.handle, pile }, refused)) return;
    sortedEarly.add(found.handle);
    sendHand(slotOf(found), { x: 0.5, y: 0.5 });
    sound(found.piece.clue ? 'sorted' : 'shark', true);
    const pardon = found === forgivenShark() ? `${togetherWords.handful.forgiven} ` : '';
    speak(pardon + (next ? pieceName(next.piece) : words.handful.pick));
    setProps(current, { 'data-wrong': false });
    draw();
  }

  /** @param {Found} found */
  function pilePiece(found) {
    const { handle, piece } = found;
    if (!state.mine?.picks.includes(handle))
      return h('span', { 'data-slot': slotOf(found) }, faceUp(piece));
    const { note, marks } = usefulness(reachableLacks(state), piece.clue);
    const label = [pieceName(piece), note].filter(Boolean).join(', ');
    const pick = onPress(() => send({ type: 'pick', piece: handle }, () => {}));
    return h(
      'button',
      {
        type: 'button',
        'data-slot': slotOf(found),
        'data-key': handle,
        ...marks,
        'aria-label': label,
        ...pick,
      },
      faceUp(piece),
    );
  }

  function draw() {
    const { handful, kept, lost } = search();
    const [held, ...rest] = unsorted();
    const step = handful.length === 0 ? 'grab' : held ? 'sort' : 'pick';
    const largest = state.mine?.largest_handful ?? 0;
    const forgiven = forgivenShark();
    const hadFocus = element.contains(document.activeElement);
    setProps(element, { 'data-step': step });
    table.hidden = largest > 0;
    sizes.update(largest, state.game.pool);
    redrawCurrent([step, held, rest.length], () => [
      held && h('span', { class: 'held', 'data-slot': slotOf(held) }, faceUp(held.piece)),
      h(
        'p',
        {},
        h(
          'b',
          {},
          held
            ? words.categories[held.piece.category]
            : state.mine
              ? words.handful[step]
              : (forgives ? togetherWords.handful : words.sectors.d).rule,
        ),
        held &&
          h(
            'span',
            {},
            held === forgiven && `${togetherWords.handful.forgiven} `,
            state.mine && held !== forgiven && `${words.handful.sort} `,
            words.handful.left(rest.length + 1),
          ),
        held && h('span', 'wrong-pile', words.handful.wrongPile),
        step === 'grab' &&
          state.mine &&
          h('span', {}, (forgives ? togetherWords : words).handful.risk),
      ),
    ]);
    redrawLacking([kept, lost, state.dossier], () => wantedPieces(state, 'seen'));
    for (const { category, element, drop, redraw } of piles) {
      const own = handful.filter((found) => found.piece.category === category && isSorted(found));
      const taken = kept.find((piece) => piece.category === category);
      drop.hidden = !(state.mine && held);
      const spared = own.some((found) => found === forgiven) && !lost.includes(category);
      setProps(element, { 'data-lost': lost.includes(category), 'data-taken': Boolean(taken) });
      redraw([own, own.map(slotOf), taken, lost.includes(category), state.mine?.picks], () =>
        taken
          ? [h('span', {}, faceUp(taken)), h('b', {}, words.handful.taken)]
          : [
              ...own.map(pilePiece),
              lost.includes(category) && h('b', {}, words.handful.lost),
              spared && h('b', {}, togetherWords.handful.spared),
            ],
      );
    }
    const next = element.querySelector('.drop:not([hidden]), .pile-pieces button');
    const focusIsLost =
      !element.contains(document.activeElement) || document.activeElement?.closest('[hidden]');
    if (hadFocus && focusIsLost)
      (next instanceof HTMLElement ? next : surface).focus({ preventScroll: true });
  }

  return {
    element,
    update(next) {
      state = next;
      if (search().covered_until !== null) sortedEarly.clear();
      draw();
    },
    key: (event) => (table.hidden ? sizes.key(event) : sort(CATEGORIES[(digitOf(event) ?? 0) - 1])),
  };
}
