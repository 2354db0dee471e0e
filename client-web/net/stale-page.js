// Reloads a page that is older than the server. Its seat is saved, so it rejoins.

import { tabStore } from '../page/storage.js';
import { server } from './server.js';

/** Prevents a reload loop when nodes of two versions share an address. */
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
