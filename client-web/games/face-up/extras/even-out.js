// On the results: the offer to even out a lopsided game, and the handicaps of the next.

import { sendOrRestore } from '../../../extras/room-settings.js';
import { button, h, redrawer } from '../../../page/dom.js';
import { badge, can, lineup, nameTag } from '../../../room/players.js';
import { handicap } from '../photo-finish.js';
import { words as gameWords } from '../words.js';
import { words } from './words.js';

/** @import { Player } from 'protocol' */

/** @param {import('../../../room/room-screens.js').RoomContext} room */
export function evenOut({ onView, send }) {
  const element = h('section', 'even-out');
  const redraw = redrawer(element);
  const title = h('h2', { tabindex: -1 }, words.even.title);

  const offer = () => [
    h('p', {}, words.even.offer),
    button('solid', () => send({ type: 'even_out' }), words.even.action),
  ];

  /** @param {boolean} isOn */
  function keepSwitch(isOn) {
    const { label, help } = gameWords.settings.keepEven;
    const props = {
      id: 'keep_even',
      'data-key': 'keep_even',
      'aria-describedby': 'keep_even-help',
    };
    const box = h('input', { ...props, type: 'checkbox', checked: isOn });
    box.onchange = () =>
      sendOrRestore(
        send,
        { type: 'configure', settings: { keep_even: box.checked } },
        () => (box.checked = isOn),
      );
    const explanation = h('p', { class: 'help', id: props['aria-describedby'] }, help);
    return h('div', 'setting', h('label', { for: box.id }, label), box, explanation);
  }

  /** @param {string[]} players */
  function clear(players) {
    send({ type: 'configure', settings: { keep_even: false } });
    for (const player of players)
      send({ type: 'configure_seat', player, settings: { handicap_ms: 0 } });
  }

  onView((view) => {
    const settings = view.setup.game === 'face_up' ? view.setup.settings : null;
    const seats = lineup(view).map((player) => ({
      player,
      ms: settings?.seats?.[player.id]?.handicap_ms ?? 0,
    }));
    const handicapped = seats.flatMap(({ player, ms }) => (ms > 0 ? player.id : []));
    const [isOffered, hosting] = [can(view, 'even_out'), can(view, 'configure')];
    const keeps = settings?.keep_even === true;
    const isListed = handicapped.length > 0 || (keeps && seats.length > 1);
    const hadFocus = element.contains(document.activeElement);
    element.hidden = !isOffered && !isListed;
    redraw([seats, isOffered, hosting, keeps], () =>
      [
        isOffered && offer(),
        isListed && [
          title,
          h(
            'ul',
            {},
            seats.toSorted((a, b) => b.ms - a.ms).map(({ player, ms }) => seatRow(player, ms)),
          ),
          h('p', 'help', words.even.why, keeps && !hosting && ` ${words.even.kept}`),
          hosting && keepSwitch(keeps),
          hosting &&
            handicapped.length > 0 &&
            button('link', () => clear(handicapped), words.even.clear),
        ],
      ].flat(),
    );
    if (hadFocus && !element.contains(document.activeElement)) title.focus();
  });
  return element;
}

/**
 * @param {Player} player
 * @param {number} ms
 */
const seatRow = (player, ms) =>
  h('li', {}, badge(player), nameTag(player), handicap(ms) || h('small', {}, words.even.none));
