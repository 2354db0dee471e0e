// What a spy can do while others play: rub practice pieces, and as the host, hurry the bots.

import { button, h, setProps } from '../../page/dom.js';
import { can } from '../../room/players.js';
import { practiceDive } from './lesson.js';
import { words } from './words.js';

/** @type {import('./panel.js').PanelMaker} */
function practicePanel({ closed }) {
  const { element, begin } = practiceDive(closed);
  begin();
  return { element: h('div', 'practice-panel', element), update() {} };
}

/**
 * @param {import('../index.js').GameContext} context
 * @param {() => void} redraw
 */
export function waitingControls({ you, send, isReplay }, redraw) {
  let [practising, hurried] = [false, false];
  const practise = button('practise', () => ((practising = !practising), redraw()), words.practise);
  const hurry = button('hurry', () => send({ type: 'hurry', on: !hurried }), words.hurryBots);
  const element = h('div', { class: 'waiting-controls', hidden: true }, practise, hurry);
  return {
    element,
    /**
     * @param {import('./panel.js').TurnState} state
     * @returns The panel to show in place of the game's, if any.
     */
    update({ view, game, mine }) {
      const waits = !mine && !isReplay && view.phase === 'playing';
      // All at once, a spy waits long only after surfacing early.
      const divers = game.together?.divers.filter(({ surfaced }) => surfaced).map(({ spy }) => spy);
      const idle = divers ?? game.spies.map(({ player }) => player);
      practise.hidden = !waits || !idle.includes(you ?? '');
      hurry.hidden = !waits || !can(view, 'hurry');
      element.hidden = practise.hidden && hurry.hidden;
      practising &&= !practise.hidden;
      hurried = Boolean(view.hurry);
      setProps(practise, { 'aria-pressed': String(practising) });
      setProps(hurry, { 'aria-pressed': String(hurried) });
      return practising ? practicePanel : null;
    },
  };
}
