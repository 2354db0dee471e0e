// Loads the panels that a first dive may not need, a little before they are shown.

import { reloadIfReachable } from '../../net/stale-page.js';
import { loadAssets } from '../../page/assets.js';
import { h } from '../../page/dom.js';
import { showNotLoaded } from '../../page/layout.js';

/** @import { Panel, PanelMaker } from './panel.js' */

/**
 * A browser never retries a failed import, so the page is reloaded.
 * @param {AbortSignal} closed
 */
export async function recover(closed) {
  if (!closed.aborted && !(await reloadIfReachable()) && !closed.aborted) showNotLoaded();
}

/** @param {() => Promise<PanelMaker>} fetchMaker */
export function lazyPanel(fetchMaker) {
  const load = () => Promise.all([fetchMaker(), loadAssets(import.meta.url, 'picking.css')]);
  /** @type {PanelMaker | undefined} */
  let loaded;
  const preload = async () => (loaded ??= (await load())[0]);
  /** @type {PanelMaker} */
  function make(context, state) {
    if (loaded) return loaded(context, state);
    /** @type {Panel} */
    const panel = { element: h('div'), update: (next) => void (state = next) };
    const arrive = (/** @type {PanelMaker} */ maker) => {
      if (context.closed.aborted) return;
      const { element } = panel;
      element.replaceWith(Object.assign(panel, maker(context, state)).element);
      panel.update(state);
    };
    preload().then(arrive, () => recover(context.closed));
    return panel;
  }
  return { make, preload: () => preload().catch(() => {}) };
}
