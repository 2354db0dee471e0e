// A replay's buttons, slider and keys.

import { button, dress, fill, h, iconButton } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { words } from './words.js';

const FASTEST = 4;

/**
 * @param {import('./reel.js').Projector} projector
 * @param {import('../games/index.js').SegmentWords} labels
 * @param {AbortSignal} closed
 */
export function transport(projector, labels, closed) {
  const last = projector.frames.length - 1;
  const episodes = projector.frames[last]?.episode;
  const previous = iconButton(icon('back'), labels.previous, () => projector.step(-1));
  const next = iconButton(icon('on'), labels.next, () => projector.step(1));
  const play = dress(
    button('primary', () => projector.toggle()),
    { 'data-first': true },
  );
  const speed = button('quiet', () =>
    projector.pace(projector.speed < FASTEST ? projector.speed * 2 : 1),
  );
  const caption = h('span', { 'aria-hidden': 'true' });
  const slider = h('input', {
    type: 'range',
    max: last,
    'aria-label': words.replay.position,
    oninput: () => projector.seek(slider.valueAsNumber),
  });

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const way = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
    if (way && target !== slider) projector.step(way);
    else if (key === ' ' && !(target instanceof HTMLButtonElement)) projector.toggle();
    else return;
    event.preventDefault();
  }
  addEventListener('keydown', press, { signal: closed });

  const props = { class: 'transport', 'aria-label': words.replay.controls };
  let label = '';
  return {
    element: h('section', props, previous, play, next, h('div', {}, caption, slider), speed),
    update() {
      const { index, playing, frame } = projector;
      const action = playing ? t.pause : frame.results ? words.replay.again : words.replay.play;
      // Redrawing an icon under a finger would swallow its tap.
      if (action !== label) {
        dress(play, { 'aria-label': (label = action), title: action });
        fill(play, icon(playing ? 'pause' : 'play'));
      }
      const where = frame.results
        ? words.replay.results
        : frame.episode > 0
          ? `${labels.name} ${frame.episode}/${episodes}`
          : words.replay.start;
      fill(caption, where);
      dress(slider, { 'aria-valuetext': where }).valueAsNumber = index;
      dress(previous, { 'aria-disabled': index === 0 && 'true' });
      dress(next, { 'aria-disabled': index === last && 'true' });
      const times = `×${projector.speed}`;
      fill(dress(speed, { 'aria-label': words.replay.speed(times) }), times);
    },
  };
}
