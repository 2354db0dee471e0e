// Sector D: grab a handful, sort it by colour, then pick from each pile that has no shark.

import { button, dress, h, onPress, region } from '../../page/dom.js';
import { speak } from '../../page/screen.js';
import { lacks, wanted } from './aid.js';
import { CATEGORIES, faceUp, nameOf, sameClue, swatch, TEXTURE_OF } from './pieces.js';
import { digitOf } from './scene.js';
import { sound } from './sounds.js';
import { words } from './words.js';

/**
 * @import { Category, Found, Search } from 'protocol'
 * @import { Controls, Panel, Scene } from './scene.js'
 */

/**
 * @param {Controls} controls
 * @param {Scene} scene
 * @returns {Panel}
 */
export function handful({ send, showHand }, scene) {
  /** Pieces put on their piles ahead of the server's answer, so that sorting never waits on it. */
  const ahead = new Set();
  const [palm, sizes, lacking] = [h('div', 'palm'), h('div', 'sizes'), h('div', 'wanted')];
  const [redrawPalm, redrawSizes, redrawLacking] = [region(palm), region(sizes), region(lacking)];
  const piles = CATEGORIES.map((category, at) => {
    const name = words.categories[category];
    const drop = h('button', {
      type: 'button',
      class: 'drop',
      'aria-label': name,
      ...onPress(() => sort(category)),
    });
    const pieces = h('div', 'piled');
    const label = h('span', 'pile-name', swatch(TEXTURE_OF[category]), h('kbd', {}, at + 1), name);
    const element = h('div', { class: 'pile', 'data-category': category }, drop, label, pieces);
    return { category, element, drop, redraw: region(pieces) };
  });
  const table = h(
    'div',
    'piles',
    piles.map((pile) => pile.element),
  );
  const surface = button('quiet surface', () => send({ type: 'surface' }), words.surface);
  const element = h(
    'div',
    'handful',
    palm,
    sizes,
    table,
    scene.mine && h('div', 'moves', lacking, surface),
  );

  const search = () => /** @type {Search} */ (scene.game.search);
  const isSorted = (/** @type {Found} */ { handle }) =>
    ahead.has(handle) || search().sorted.includes(handle);
  const unsorted = () => search().handful.filter((found) => !isSorted(found));
  const slotOf = (/** @type {Found} */ found) => search().handful.indexOf(found);

  /** @param {Category | undefined} pile */
  function sort(pile) {
    const [found, next] = unsorted();
    if (!found || !pile) return;
    if (found.piece.category !== pile) {
      sound('mistake', true);
      speak(words.handful.wrongPile);
      dress(palm, { 'data-wrong': true });
      return;
    }
    const refused = () => (ahead.delete(found.handle), draw());
    if (!send({ type: 'sort', piece: found.handle, pile }, refused)) return;
    ahead.add(found.handle);
    showHand(slotOf(found), { x: 0.5, y: 0.5 });
    sound(found.piece.clue ? 'sorted' : 'shark', true);
    speak(next ? nameOf(next.piece) : words.handful.pick);
    dress(palm, { 'data-wrong': false });
    draw();
  }

  /** @param {Found} found */
  function piled(found) {
    const { handle, piece } = found;
    if (!scene.mine?.picks.includes(handle))
      return h('span', { 'data-slot': slotOf(found) }, faceUp(piece));
    const useful = lacks(scene).some(({ clue }) => sameClue(clue, piece.clue));
    const label = nameOf(piece) + (useful ? `, ${words.aid.wanted}` : '');
    const pick = onPress(() => send({ type: 'pick', piece: handle }, () => {}));
    return h(
      'button',
      {
        type: 'button',
        'data-slot': slotOf(found),
        'data-key': handle,
        'data-star': useful,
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
    const largest = scene.mine?.largest_handful ?? 0;
    const hadFocus = element.contains(document.activeElement);
    dress(element, { 'data-step': step });
    table.hidden = largest > 0;
    sizes.hidden = !table.hidden;
    redrawSizes(largest, () =>
      Array.from({ length: largest }, (_, at) =>
        dress(
          button('plain', () => send({ type: 'grab', size: at + 1 }, () => {}), String(at + 1)),
          { 'aria-label': words.handful.size(at + 1) },
        ),
      ),
    );
    redrawPalm([step, held, rest.length], () => [
      held && h('span', { class: 'held', 'data-slot': slotOf(held) }, faceUp(held.piece)),
      h(
        'p',
        {},
        h(
          'b',
          {},
          held
            ? words.categories[held.piece.category]
            : scene.mine
              ? words.handful[step]
              : words.sectors.d.rule,
        ),
        held &&
          h(
            'span',
            {},
            scene.mine && `${words.handful.sort} `,
            words.handful.left(rest.length + 1),
          ),
        held && h('span', 'handed-back', words.handful.wrongPile),
        step === 'grab' && scene.mine && h('span', {}, words.handful.risk),
      ),
    ]);
    redrawLacking([kept, scene.dossier], () => wanted(scene, 'seen'));
    for (const { category, element, drop, redraw } of piles) {
      const own = handful.filter((found) => found.piece.category === category && isSorted(found));
      const taken = kept.find((piece) => piece.category === category);
      drop.hidden = !(scene.mine && held);
      dress(element, { 'data-lost': lost.includes(category), 'data-taken': Boolean(taken) });
      redraw([own, own.map(slotOf), taken, lost.includes(category), scene.mine?.picks], () =>
        taken
          ? [h('span', {}, faceUp(taken)), h('b', {}, words.handful.taken)]
          : [...own.map(piled), lost.includes(category) && h('b', {}, words.handful.lost)],
      );
    }
    const next = element.querySelector('.drop:not([hidden]), .piled button');
    const focusIsLost =
      !element.contains(document.activeElement) || document.activeElement?.closest('[hidden]');
    if (hadFocus && focusIsLost)
      (next instanceof HTMLElement ? next : surface).focus({ preventScroll: true });
  }

  return {
    element,
    update(next) {
      scene = next;
      if (search().covered_until !== null) ahead.clear();
      draw();
    },
    key: (event) => sort(CATEGORIES[(digitOf(event) ?? 0) - 1]),
  };
}
