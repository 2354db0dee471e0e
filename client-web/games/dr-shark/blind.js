// Sectors A, B and C: feeling for one piece at a time.

import { button, dress, fill, h, region } from '../../page/dom.js';
import { aid, wanted } from './aid.js';
import { pacer } from './pacer.js';
import { faceUp } from './pieces.js';
import { digitOf } from './scene.js';
import { sound } from './sounds.js';
import { feeler } from './touch/feeler.js';
import { words } from './words.js';

/** @import { Controls, Panel } from './scene.js' */

const PADS = 6;

/**
 * @param {Controls} controls
 * @returns {Panel}
 */
export function blindSearch(controls) {
  const paced = pacer(controls);
  const fingers = feeler(PADS, controls.closed, { chosen: tick, moved: controls.showHand });
  const [slots, lacking, pulled] = [
    h('ul', { class: 'aid', 'aria-label': words.aid.title }),
    h('div', 'wanted'),
    h('div', 'pulled'),
  ];
  const [redrawAid, redrawLacking] = [region(slots), region(lacking)];
  const pull = button('primary pull', pullHeld, words.pull);
  const stir = button('plain stir', stirAll, words.stir);
  const surface = button('quiet surface', () => controls.send({ type: 'surface' }), words.surface);
  /** @type {number | undefined} */
  let kept;

  function pullHeld() {
    const felt = fingers.held();
    if (felt) paced.ask({ type: 'pull', piece: felt.handle });
  }
  function stirAll() {
    sound('stir');
    paced.ask({ type: 'stir' });
  }
  function tick() {
    paced.tick();
    dress(pull, { 'aria-disabled': !fingers.held() && 'true', 'data-waiting': !paced.isReady() });
    dress(stir, { 'data-waiting': !paced.isReady() });
  }

  fingers.porthole.append(pulled);
  return {
    element: h(
      'div',
      'blind',
      slots,
      h('div', 'lookout', lacking, fingers.porthole),
      h('div', 'pads', fingers.pads),
      h('div', 'moves', surface, stir, pull),
      h('p', 'shortcuts', words.keys.blind),
    ),
    tick,
    update(scene) {
      const { search } = scene.game;
      if (!search) return;
      paced.update(search);
      fingers.lay(scene.mine?.reach ?? []);
      redrawAid([search.kept, search.aid], () => aid(search));
      redrawLacking([search.kept, scene.dossier], () => wanted(scene, 'felt'));
      const last = search.kept.at(-1);
      if (last && kept === search.kept.length - 1) fill(pulled, faceUp(last));
      kept = search.kept.length;
      tick();
    },
    key(event) {
      const digit = digitOf(event);
      const onButton = event.target instanceof Element && event.target.matches('button:not(.pad)');
      if (digit === 0) stirAll();
      else if (digit) fingers.reachFor(digit - 1);
      else if (event.key === 'Enter' && !onButton && !event.repeat) pullHeld();
      else fingers.steer(event);
    },
  };
}

/**
 * The same search, for everybody else: the pads, the aid and each pull.
 * @returns {Panel}
 */
export function blindWatch() {
  const [slots, tray] = [
    h('ul', { class: 'aid', 'aria-label': words.aid.title }),
    h('div', 'tray'),
  ];
  const pads = Array.from({ length: PADS }, (_, slot) =>
    h('div', { class: 'pad', 'data-slot': slot }),
  );
  const [redrawAid, redrawTray, redrawPads] = [region(slots), region(tray), pads.map(region)];
  return {
    element: h('div', 'blind-watch', slots, h('div', 'pads', pads), tray),
    update({ game: { search } }) {
      if (!search) return;
      redrawAid([search.kept, search.aid], () => aid(search));
      redrawTray(search.kept, () =>
        search.kept.length > 0
          ? search.kept.map(faceUp)
          : h('p', {}, words.sectors[search.sector].rule),
      );
      redrawPads.forEach((redraw, slot) => redraw(search.reach[slot], () => h('i', 'ripple')));
    },
  };
}
