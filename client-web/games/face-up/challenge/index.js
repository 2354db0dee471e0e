// A challenge's two addresses: `/c/ID` is its page, and `/c/ID/try` is the try that this tab plays.

import { findRoom, server } from '../../../net/server.js';
import { reloadIfReachable } from '../../../net/stale-page.js';
import { loadAssets } from '../../../page/assets.js';
import { showNotice, showNotLoaded } from '../../../page/layout.js';
import { RoomClient } from '../../../room/room-client.js';
import { tabSeat } from '../../../room/saved-seats.js';
import { prepare } from '../index.js';
import { challengePage } from './page.js';
import { saveTabTry, tabTry } from './saved.js';
import { tryMode } from './try.js';
import { loadWords, words } from './words.js';

/** @import { Page } from '../../../main.js' */

/**
 * @param {string} path What follows `/c/`. A messenger may have left punctuation on its end.
 * @returns {Page}
 */
export function open(path) {
  const id = /^[\da-f]{32}\b/i.exec(path)?.[0].toLowerCase();
  /** @type {Page | undefined} */
  let page;
  let closed = false;

  async function redraw() {
    try {
      await Promise.all([prepare(), loadWords(), loadAssets(import.meta.url, 'challenge.css')]);
    } catch {
      if (!closed && !(await reloadIfReachable())) showNotLoaded();
      return;
    }
    const code = id && !page && path.endsWith('/try') ? await roomOfTry(id) : null;
    if (closed) return;
    if (page) return page.redraw();
    if (!id) return showNotice(words.missing);
    if (!code) history.replaceState(null, '', `${server.base}/c/${id}`);
    page = code ? new RoomClient(code, tryMode(id)) : challengePage(id);
  }
  redraw();
  return { redraw, close: () => ((closed = true), page?.close()) };
}

/** @param {string} id Null if this tab has no try, or its room is gone. */
async function roomOfTry(id) {
  const code = tabTry(id)?.code;
  if (!code || !tabSeat(code)) return null;
  const answer = await findRoom(code);
  if (!('failure' in answer) || answer.failure !== 'no_such_room') return code;
  saveTabTry(id, null);
  return null;
}
