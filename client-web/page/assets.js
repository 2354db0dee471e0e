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
 * Puts an SVG file's definitions in the page, where `<use>` draws them with no further wait.
 * @param {URL} url
 */
function loadArt(url) {
  return new Promise((resolve, reject) => {
    // Unlike `fetch` with a parser, this needs no string to be trusted as markup.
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
