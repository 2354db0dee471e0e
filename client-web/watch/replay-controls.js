// A replay's buttons, slider and keys.

import { button, h, iconButton, setContent, setProps } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { words } from './words.js';

const FASTEST = 4;

/**
 * @param {import('./playback.js').Playback} playback
 * @param {import('../games/index.js').SegmentWords} labels
 * @param {AbortSignal} closed
 */
export function replayControls(playback, labels, closed) {
  const last = playback.frames.length - 1;
  const segments = playback.frames[last]?.segment;
  const previous = iconButton(icon('previous'), labels.previous, () => playback.step(-1));
  const next = iconButton(icon('next'), labels.next, () => playback.step(1));
  const play = setProps(
    button('primary', () => playback.toggle()),
    { 'data-first': true },
  );
  const speed = button('quiet', () =>
    playback.setSpeed(playback.speed < FASTEST ? playback.speed * 2 : 1),
  );
  for (const it of [previous, next, speed]) setProps(it, { 'data-repeat': true });
  const caption = h('span', { 'aria-hidden': 'true' });
  const slider = h('input', {
    type: 'range',
    max: last,
    'aria-label': words.replay.position,
    oninput: () => playback.seek(slider.valueAsNumber),
  });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const direction = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
    if (direction && target !== slider) playback.step(direction);
    else if (key === ' ' && !(target instanceof HTMLButtonElement)) playback.toggle();
    else return;
    event.preventDefault();
  }
  addEventListener('keydown', onKey, { signal: closed });

  const props = { class: 'replay-controls', 'aria-label': words.replay.controls };
  let label = '';
  return {
    element: h('section', props, previous, play, next, h('div', {}, caption, slider), speed),
    update() {
      const { index, playing, frame } = playback;
      const action = playing ? t.pause : frame.results ? words.replay.again : words.replay.play;
      // Redraw only on a change, because a redraw loses a tap in progress.
      if (action !== label) {
        setProps(play, { 'aria-label': (label = action), title: action });
        setContent(play, icon(playing ? 'pause' : 'play'));
      }
      const where = frame.results
        ? words.replay.results
        : frame.segment > 0
          ? `${labels.name} ${frame.segment}/${segments}`
          : words.replay.start;
      setContent(caption, where);
      setProps(slider, { 'aria-valuetext': where }).valueAsNumber = index;
      setProps(previous, { 'aria-disabled': index === 0 && 'true' });
      setProps(next, { 'aria-disabled': index === last && 'true' });
      const times = `×${playback.speed}`;
      setContent(setProps(speed, { 'aria-label': words.replay.speed(times) }), times);
    },
  };
}
