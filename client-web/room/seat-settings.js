// Per-player settings: which ones a game offers, and each player's own.

import { server } from '../net/server.js';
import { t } from '../page/language.js';

/**
 * @import { View } from 'protocol'
 * @import { Game } from '../games/index.js'
 */

/**
 * @param {View} view
 * @param {string} player
 * @returns {Record<string, unknown>}
 */
export const ownSettings = ({ setup: { settings } }, player) => ({
  ...('seats' in settings ? settings.seats?.[player] : null),
});

/**
 * @param {Game} game
 * @param {View} view
 */
export function seatSettingsOf(game, view) {
  const words = game.settings();
  return server.seat_settings[view.setup.game]
    .map((setting) => ({
      label: setting.name,
      help: '',
      show: String,
      ...words[setting.name],
      ...setting,
    }))
    .filter((setting) => setting.offered?.(view) ?? true);
}

/**
 * A player's own settings, as texts.
 * @param {Game} game
 * @param {View} view
 * @param {string} player
 */
export function seatSettingTexts(game, view, player) {
  const own = ownSettings(view, player);
  return seatSettingsOf(game, view)
    .filter(({ name, unlisted }) => !unlisted && own[name])
    .map(({ name, label, show }) => t.settings.own(label, show(own[name])));
}
