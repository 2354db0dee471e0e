// The panels for sectors A, B and C, where pieces are found by touch, one at a time.

import { h, redrawer, setContent, setProps } from '../../page/dom.js';
import { digitOf } from '../../page/keys.js';
import { pressButton } from '../../page/press.js';
import { stopButton } from './panel.js';
import { faceUp } from './pieces.js';
import { searchAid, wantedPieces } from './search-aid.js';
import { sound } from './sounds.js';
import { moveThrottle } from './throttle.js';
import { touchPads } from './touch/pads.js';
import { words } from './words.js';

/** @import { Panel, PanelContext } from './panel.js' */

const PADS = 6;

/**
 * @param {PanelContext} context
 * @returns {Panel}
 */
export function blindSearch(context) {
  const throttle = moveThrottle(context);
  const touch = touchPads(PADS, context.closed, { chosen: tick, moved: context.sendHand });
  const [slots, lacking, pulled] = [
    h('ul', { class: 'aid', 'aria-label': words.aid.title }),
    h('div', 'wanted'),
    h('div', 'pulled'),
  ];
  const [redrawAid, redrawLacking] = [redrawer(slots), redrawer(lacking)];
  const pull = pressButton('primary pull', pullHeld, words.pull);
  const stir = pressButton('plain stir', stirAll, words.stir);
  const surface = stopButton(context.send);
  /** @type {number | undefined} */
  let kept;

  function pullHeld() {
    const felt = touch.held();
    if (felt) throttle.request({ type: 'pull', piece: felt.handle });
  }
  function stirAll() {
    if (throttle.request({ type: 'stir' })) sound('stir');
  }
  function tick() {
    throttle.tick();
    setProps(pull, {
      'aria-disabled': !touch.held() && 'true',
      'data-waiting': !throttle.isReady(),
    });
    setProps(stir, { 'data-waiting': !throttle.isReady() });
  }

  touch.touchWindow.append(pulled);
  return {
    element: h(
      'div',
      'blind',
      slots,
      h('div', 'window-area', lacking, touch.touchWindow),
      h('div', 'pads', touch.pads),
      h('div', 'moves', surface, stir, pull),
      h('p', 'shortcuts', words.keys.blind),
    ),
    tick,
    update(state) {
      const { search } = state.game;
      if (!search) return;
      throttle.update(search);
      touch.setPieces(state.mine?.reach ?? []);
      redrawAid([search.kept, search.aid], () => searchAid(search));
      redrawLacking([search.kept, state.dossier], () => wantedPieces(state, 'felt'));
      const last = search.kept.at(-1);
      if (last && kept === search.kept.length - 1) setContent(pulled, faceUp(last));
      kept = search.kept.length;
      tick();
    },
    key(event) {
      const digit = digitOf(event);
      const onButton = event.target instanceof Element && event.target.matches('button:not(.pad)');
      if (digit === 0) stirAll();
      else if (digit) touch.select(digit - 1);
      else if (event.key === 'Enter' && !onButton && !event.repeat) pullHeld();
      else touch.steer(event);
    },
  };
}

/**
 * A blind search as the other players see it: the pads, the aid and each piece pulled.
 * @returns {Panel}
 */
export function blindWatch() {
  const [slots, tray] = [
    h('ul', { class: 'aid', 'aria-label': words.aid.title }),
    h('div', 'kept-pieces'),
  ];
  const pads = Array.from({ length: PADS }, (_, slot) =>
    h('div', { class: 'pad', 'data-slot': slot }),
  );
  const [redrawAid, redrawTray, redrawPads] = [redrawer(slots), redrawer(tray), pads.map(redrawer)];
  return {
    element: h('div', 'blind-watch', slots, h('div', 'pads', pads), tray),
    update({ game: { search } }) {
      if (!search) return;
      redrawAid([search.kept, search.aid], () => searchAid(search));
      redrawTray(search.kept, () =>
        search.kept.length > 0
          ? search.kept.map(faceUp)
          : h('p', {}, words.sectors[search.sector].rule),
      );
      redrawPads.forEach((redraw, slot) => redraw(search.reach[slot], () => h('i', 'ripple')));
    },
  };
}
