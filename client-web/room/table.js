// Around a running game: the bar above it, with its chat, and the menu.

import { GAMES } from '../games/index.js';
import { button, h, iconButton, region } from '../page/dom.js';
import { languageButton, muteButton } from '../page/frame.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { device } from '../page/memory.js';
import { chatSheet, chatStrip, ticker } from './chat.js';
import { curtain, endButton } from './curtain.js';
import { invitation } from './invite.js';
import { whyWaiting } from './next-game.js';
import { can } from './people.js';
import { seatNotes } from './seat-settings.js';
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
  const playing = place.you !== null && game.scores(view).has(place.you);
  if (playing) device.set(`played.${view.setup.game}`, 'yes');
  const screen = game.mount(place);
  const people = seats(place, (view, player) => seatNotes(game, view, player));
  const [cover, chat, end] = [curtain(place), chatStrip(place), endButton(place)];
  const dialog = menu(place, [people.element, end, chatSheet(place)]);
  const opener = iconButton(icon('menu'), t.menu, () => dialog.showModal());
  const pause = iconButton(icon('pause'), t.pause, () => place.send({ type: 'pause' }));
  const onlooker = h('p', { class: 'onlooker', role: 'status', hidden: playing });
  const redrawOnlooker = region(onlooker);
  const title = h('h1', {}, GAMES[view.setup.game].title);
  const headroom = h('div', 'headroom', title, screen.progress, ticker(place));
  const bar = h('header', 'bar', opener, headroom, pause, chat.opener, muteButton(), chat.strip);

  return {
    element: h(
      'div',
      'table',
      bar,
      h('main', {}, onlooker, h('div', 'playfield', screen.element), cover.element),
      dialog,
    ),
    hear: screen.hear,
    update(view) {
      [screen, people, cover].forEach((part) => part.update(view));
      end.hidden = !can(view, 'end');
      pause.hidden = view.host !== place.you;
      pause.classList.toggle('absent', !can(view, 'pause'));
      const dropped = view.players.some((it) => !it.connected && !it.bot && !it.stand_in);
      opener.classList.toggle(
        'flagged',
        (can(view, 'give_seat') && view.waiting.length > 0) || (can(view, 'stand_in') && dropped),
      );
      const role = place.guest ? whyWaiting(view) : place.you ? t.guest.running : t.watching;
      redrawOnlooker(role, () => role);
    },
  };
}

/**
 * @param {Place} place
 * @param {HTMLElement[]} parts
 */
function menu(place, parts) {
  const leave = () => (place.you === null || confirm(t.confirmLeave)) && place.leave();
  const dialog = h('dialog', { 'aria-label': t.menu });
  dialog.addEventListener('click', (event) => event.target === dialog && dialog.close());
  const top = h(
    'div',
    'menu-top',
    languageButton(),
    iconButton(icon('close'), t.close, () => dialog.close()),
  );
  dialog.append(
    h(
      'div',
      'sheet',
      top,
      parts,
      invitation(place.info),
      button('plain', leave, icon('leave'), t.leave),
    ),
  );
  return dialog;
}
