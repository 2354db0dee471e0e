// A tab that outlives the server's version reloads itself; its seat is remembered.

import { tabStore } from '../page/storage.js';
import { server } from './server.js';

/** Nodes of two versions behind one address must not bounce a tab between them. */
const RELOAD_GAP_MS = 20_000;

/** @returns {boolean} whether the page is reloading */
export function reloadOnce() {
  if (Math.abs(Date.now() - Number(tabStore.get('reloaded') ?? 0)) < RELOAD_GAP_MS) return false;
  tabStore.set('reloaded', String(Date.now()));
  location.reload();
  return true;
}

/** @returns {Promise<boolean>} whether the page is reloading */
export async function reloadIfStale() {
  try {
    const page = await fetch(`${server.base}/`, { method: 'HEAD', cache: 'no-store' });
    const current = page.headers.get('photofinish-assets');
    return current !== null && current !== server.assets && reloadOnce();
  } catch {
    return false;
  }
}
