// Loads the style sheets and art that only some pages need.

import { h } from './dom.js';

/**
 * @param {string} moduleUrl The files lie beside this module.
 * @param {string[]} files CSS and SVG.
 */
export const loadAssets = (moduleUrl, ...files) =>
  Promise.all(
    files.map((file) => (file.endsWith('.css') ? loadStyles : loadArt)(new URL(file, moduleUrl))),
  );

/** @param {URL} url */
function loadStyles(url) {
  return new Promise((onload, onerror) => {
    document.head.append(h('link', { rel: 'stylesheet', href: url.href, onload, onerror }));
  });
}

/**
 * Adds an SVG file's definitions to the page, so that `<use>` draws them at once.
 * @param {URL} url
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
