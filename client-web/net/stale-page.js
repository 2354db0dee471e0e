// Reloads a page that is older than the server. Its seat is saved, so it rejoins.

import { tabStore } from '../page/storage.js';
import { server } from './server.js';

/** Prevents a reload loop when nodes of two versions share an address. */
const RELOAD_GAP_MS = 20_000;

/** While two builds take turns behind a balancer, one of this many answers names the page's own. */
const ASKS = 4;

/** @param {number} time */
const reloadedNear = (time) =>
  Math.abs(time - Number(tabStore.get('reloaded') ?? 0)) < RELOAD_GAP_MS;

let justReloaded = reloadedNear(performance.timeOrigin);

/** @returns {boolean} whether the page is reloading */
export function reloadOnce() {
  if (reloadedNear(Date.now())) return false;
  // Without storage a reload would lose the seat, and could repeat for ever.
  if (!tabStore.works()) return false;
  tabStore.set('reloaded', String(Date.now()));
  location.reload();
  return true;
}

/** The path of the server's present files. Null if it does not answer. */
async function currentAssets() {
  const page = await fetch(`${server.base}/`, { method: 'HEAD', cache: 'no-store' }).catch(
    () => null,
  );
  return page?.headers.get('photofinish-assets') ?? null;
}

/** @returns {Promise<boolean>} whether the page is reloading */
export async function reloadIfStale() {
  for (let asked = 0; asked < ASKS; asked++)
    if ([null, server.assets].includes(await currentAssets())) return false;
  return reloadOnce();
}

/**
 * A tab may have waited at the join form, or offline, through an upgrade. The welcome that follows a
 * reload is not checked, so one reload never leads to the next.
 */
export function checkOnWelcome() {
  if (!justReloaded) reloadIfStale();
  justReloaded = false;
}

/**
 * For a module that failed to load, which a browser does not ask for again.
 * @returns {Promise<boolean>} whether the page is reloading
 */
export async function reloadIfReachable() {
  return (await currentAssets()) !== null && reloadOnce();
}
