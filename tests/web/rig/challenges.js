// Makes challenges and tries without a browser.

import { randomBytes } from 'node:crypto';
import { scriptedPlayer } from './scripted-player.js';

export const newKey = () => randomBytes(16).toString('hex');

export async function post(server, path, body) {
  const url = `${server.url}/api/challenges${path}`;
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(body) });
  return response.status === 204 ? null : response.json();
}

/** Léa's run, in the junior game and with no pauses, unless `settings` say otherwise. */
export async function makeChallenge(t, server, settings) {
  const code = await server.room({ lineup: 'junior', pause_ms: 0, ...settings });
  const lea = await scriptedPlayer(t, server, code, 'Léa');
  lea.send({ type: 'start' });
  await lea.finish();
  const [key, { replay }] = [newKey(), lea.view];
  const { id } = await post(server, '', { replay, key });
  return { id, key, replay, link: `${server.lan}/c/${id}` };
}

/** Begins a try, and returns its player. */
export async function scriptedTry(t, server, id, name) {
  const key = newKey();
  const { code } = await post(server, `/${id}/tries`, { key, name });
  const player = await scriptedPlayer(t, server, code, name, key);
  player.send({ type: 'start' });
  await player.race();
  return player;
}

/** Has a page open as the device that has this key. */
export const useKey = (page, key) =>
  page.addInitScript((key) => localStorage.setItem('photofinish.watcher-key', key), key);
