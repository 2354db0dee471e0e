// Loads the style sheets, art and modules that only some pages need.

import { server } from '../net/server.js';
import { h } from './dom.js';

const TRIES = 3;
const RETRY_MS = 1000;

/** @type {Map<string, Promise<unknown>>} The files that are loaded or on their way. */
const loads = new Map();

/**
 * Loads each file once. One that failed is asked for again by the next call.
 * @param {string} moduleUrl The files lie beside this module.
 * @param {string[]} files CSS and SVG.
 */
export const loadAssets = (moduleUrl, ...files) =>
  Promise.all(
    files.map((file) => {
      const url = new URL(file, moduleUrl).href;
      if (!loads.has(url)) loads.set(url, load(url));
      return loads.get(url);
    }),
  );

/** @param {string} url */
async function load(url) {
  for (let tries = 1; ; tries++) {
    try {
      return await (url.endsWith('.css') ? loadStyles(url) : loadArt(url));
    } catch (error) {
      if (tries === TRIES && loads.delete(url)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @param {string} entry Asks for all that it imports at once, and not one level at a time. */
export function preloadImports(entry) {
  for (const path of server.imports[entry] ?? []) {
    const href = `${server.assets}/${path}`;
    if (!document.querySelector(`link[href="${href}"]`))
      document.head.append(h('link', { rel: 'modulepreload', href }));
  }
}

/** Asks again for an `<img>` that did not arrive, less and less often, while it is in the page. */
export function retryLostPictures() {
  const retry = (/** @type {Event} */ { target }) => {
    if (!(target instanceof HTMLImageElement)) return;
    const [{ src }, failures] = [target, Number(target.dataset.failures ?? 0)];
    target.dataset.failures = String(failures + 1);
    setTimeout(() => target.isConnected && (target.src = src), RETRY_MS * 2 ** failures);
  };
  addEventListener('error', retry, true);
}

/** @param {string} href */
function loadStyles(href) {
  return new Promise((onload, onerror) => {
    const link = h('link', { rel: 'stylesheet', href, onload, onerror });
    // A second try takes the place of the first, because the order of style sheets matters.
    const failed = document.querySelector(`link[href="${href}"]`);
    if (failed) failed.replaceWith(link);
    else document.head.append(link);
  });
}

/**
 * Adds an SVG file's definitions to the page, so that `<use>` draws them at once.
 * @param {string} url
 */
function loadArt(url) {
  return new Promise((resolve, reject) => {
    // Trusted Types forbid `DOMParser`, but XMLHttpRequest may parse the file itself.
    const request = new XMLHttpRequest();
    request.open('GET', url);
    request.onloadend = () => {
      const art = request.responseXML?.documentElement;
      if (!art) return reject(new Error(`${url} did not load`));
      resolve(
        document.body.appendChild(h('div', { class: 'sr-only', 'aria-hidden': 'true' }, art)),
      );
    };
    request.send();
  });
}
