// Tells who has come, who has gone, and who hosts.

import { t } from '../page/language.js';
import { speak, toast } from '../page/screen.js';
import { inlineName, playerOf } from './players.js';

/**
 * @param {import('protocol').View} old
 * @param {import('protocol').View} view
 * @param {string | null} you
 */
export function announceChanges(old, view, you) {
  for (const player of old.players) {
    const now = view.players.find(({ id }) => id === player.id);
    const name = inlineName(player);
    if (!now && (!player.bot || old.phase === 'playing')) toast(t.gone(name));
    if (now && now.name !== player.name) toast(t.seats.given(inlineName(now), name));
    if (now?.stand_in && !player.stand_in) toast(t.seats.standInBegins(name));
  }
  if (view.host && view.host !== old.host) {
    if (view.host === you) toast(t.nowHost);
    else if (old.host) toast(t.newHost(inlineName(playerOf(view, view.host))));
  }
  const arrived = view.players.find(({ id }) => !old.players.some((known) => known.id === id));
  if (arrived) speak(t.arrived(inlineName(arrived)));
}
