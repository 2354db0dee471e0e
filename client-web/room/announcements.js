// Tells who has come, who has gone, and who hosts.

import { t } from '../page/language.js';
import { speak, toast } from '../page/screen.js';
import { inlineName, lineup, playerOf } from './players.js';

/**
 * @param {import('protocol').View} old
 * @param {import('protocol').View} view
 * @param {string | null} you
 */
export function announceChanges(old, view, you) {
  // People are matched by name, because giving a seat away changes ids.
  const present = (/** @type {typeof view} */ { people }) =>
    people.filter((it) => it.status !== 'gone');
  const missing = (/** @type {typeof view} */ from, /** @type {typeof view} */ to) =>
    present(from).filter(({ name }) => !present(to).some((it) => it.name === name));
  for (const person of missing(old, view)) toast(t.gone(inlineName(person)));
  for (const player of old.phase === 'playing' && view.phase === 'playing' ? old.players : []) {
    const now = view.players.find(({ id }) => id === player.id);
    const name = inlineName(player);
    if (!now && player.bot) toast(t.gone(name));
    if (now && now.name !== player.name) toast(t.seats.given(inlineName(now), name));
    if (now?.stand_in && !player.stand_in) toast(t.seats.standInBegins(name));
  }
  if (you && !old.me) toast(t.recognised);
  else if (old.waiting.some((it) => it.person === you) && lineup(view).some(({ id }) => id === you))
    toast(t.seated);
  if (view.host && view.host !== old.host) {
    if (view.host === you) toast(t.nowHost);
    else if (old.host) toast(t.newHost(inlineName(playerOf(view, view.host))));
  }
  const newBot = view.players.find(({ id, bot }) => bot && !old.players.some((it) => it.id === id));
  const arrived = missing(view, old)[0] ?? newBot;
  if (arrived) speak(t.arrived(inlineName(arrived)));
}
