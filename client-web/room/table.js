// Around a running game: the bar above it, the pause over it, and the menu.

import { titleOf } from '../games/index.js';
import { button, dress, h, region } from '../page/dom.js';
import { languageButton, muteButton } from '../page/frame.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { invitation } from './invite.js';
import { whyWaiting } from './next-game.js';
import { can } from './people.js';
import { seats } from './seats.js';

/**
 * @import { View } from 'protocol'
 * @import { Game, Screen } from '../games/index.js'
 * @import { Place } from './room.js'
 */

/**
 * @param {Game} game
 * @param {Place} place
 * @param {View} view
 * @returns {Screen}
 */
export function table(game, place, view) {
  const screen = game.mount(place);
  const people = seats(place);
  const dialog = menu(place, people.element);
  const opener = iconButton('menu', t.menu, () => dialog.showModal());
  const pause = iconButton('pause', t.pause, () => place.send({ type: 'pause' }));
  const curtain = h('div', { class: 'curtain', role: 'status' });
  const onlooker = h('p', { class: 'onlooker', role: 'status', hidden: place.you !== null });
  const [redrawCurtain, redrawOnlooker] = [region(curtain), region(onlooker)];
  const title = h('h1', {}, titleOf(view.setup.game));
  const bar = h('header', 'bar', opener, title, screen.progress, pause, muteButton());

  return {
    element: h(
      'div',
      'table',
      bar,
      h('main', {}, onlooker, h('div', 'playfield', screen.element), curtain),
      dialog,
    ),
    hear: screen.hear,
    update(view) {
      screen.update(view);
      people.update(view);
      pause.classList.toggle('absent', !can(view, 'pause'));
      opener.classList.toggle('flagged', can(view, 'give_seat') && view.waiting.length > 0);
      const role = place.guest ? whyWaiting(view) : t.watching;
      redrawOnlooker(role, () => role);
      redrawCurtain(
        [view.paused, can(view, 'resume')],
        () =>
          view.paused &&
          h(
            'div',
            'sheet',
            h('h2', {}, t.paused.title),
            h('p', {}, t.paused[view.paused]),
            can(view, 'resume') &&
              button('primary', () => place.send({ type: 'resume' }), icon('play'), t.resume),
          ),
      );
    },
  };
}

/**
 * @param {Parameters<typeof icon>[0]} name
 * @param {string} label
 * @param {() => void} act
 */
const iconButton = (name, label, act) =>
  dress(button('quiet', act, icon(name)), { 'aria-label': label, title: label });

/**
 * @param {Place} place
 * @param {HTMLElement} people
 */
function menu(place, people) {
  const leave = () => (place.you === null || confirm(t.confirmLeave)) && place.leave();
  const dialog = h('dialog', { 'aria-label': t.menu });
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  const top = h(
    'div',
    'menu-top',
    languageButton(),
    iconButton('close', t.close, () => dialog.close()),
  );
  dialog.append(
    h(
      'div',
      'sheet',
      top,
      people,
      invitation(place.info),
      button('plain', leave, icon('leave'), t.leave),
    ),
  );
  return dialog;
}
