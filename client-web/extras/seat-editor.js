// The editor of per-player settings, built from the server's table. Everybody sees them.

import { h, redrawer } from '../page/dom.js';
import { t } from '../page/language.js';
import { badge, can, inlineName, nameTag } from '../room/players.js';
import { seatSettingsOf, ownSettings } from '../room/seat-settings.js';
import { sendOrRestore } from './room-settings.js';
import { SentValues } from './sent-values.js';

/**
 * @import { Player, View } from 'protocol'
 * @import { Game } from '../games/index.js'
 * @import { Values } from '../net/server.js'
 * @import { RoomContext } from '../room/room-screens.js'
 */

/**
 * @param {Values} values
 * @returns {unknown[]}
 */
function choices(values) {
  if (values.kind !== 'range') return values.kind === 'flag' ? [false, true] : values.of;
  const { min, max, step } = values;
  const stops = Array.from({ length: Math.floor(max / step) + 1 }, (_, stop) => stop * step);
  return stops.filter((stop) => stop > 0 && stop >= min);
}

/**
 * @param {Game} game
 * @param {RoomContext} room
 */
export function editor(game, { you, send, view: latest, onView, onMessage }) {
  const sent = new SentValues();
  let restores = 0;
  const restore = () => (sent.clear(), restores++, update(latest()));
  const list = h('div');
  const redraw = redrawer(list);

  /**
   * @param {View} view
   * @param {Player} player
   */
  function seat(view, player) {
    const own = ownSettings(view, player.id);
    const fields = seatSettingsOf(game, view).map(
      ({ name, values, label, show, unset, cleared, allows, own: theirs }) => {
        const key = `${player.id}-${name}`;
        const current = sent.shown(key, own[name] ?? null);
        const possible = choices(values).filter((value) => allows?.(value, view) ?? true);
        const all = [...new Set([null, ...possible, current])];
        const option = (/** @type {unknown} */ value) =>
          h(
            'option',
            { selected: value === current },
            value === null ? (unset ?? t.settings.asRoom) : show(value),
          );
        const allowed = can(view, 'configure') || (theirs && player.id === you);
        const select = h(
          'select',
          {
            disabled: !allowed,
            'data-key': key,
            'aria-label': `${label}, ${inlineName(player)}`,
          },
          all.map(option),
        );
        select.onchange = () => {
          const settings = { [name]: all[select.selectedIndex] ?? cleared ?? null };
          sent.add(key, all[select.selectedIndex]);
          sendOrRestore(send, { type: 'configure_seat', player: player.id, settings }, restore);
        };
        return h('label', {}, label, select);
      },
    );
    return h('div', 'setting', h('b', {}, badge(player), nameTag(player)), fields);
  }

  /** @param {View} view */
  function update(view) {
    const names = seatSettingsOf(game, view).map(({ name }) => name);
    const people = view.players.map(({ id, name, mark }) => [name, mark, ownSettings(view, id)]);
    redraw([names, people, view.me?.can, restores], () => [
      ...seatSettingsOf(game, view).map(
        ({ label, help }) => help && h('p', 'help', t.settings.own(label, help)),
      ),
      ...view.players.map((player) => seat(view, player)),
    ]);
  }

  onView(update);
  onMessage(({ type }) => type === 'welcome' && restore());
  return [h('p', 'help', t.settings.whySeats), list];
}
