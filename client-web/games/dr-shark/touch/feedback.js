// The sound and vibration of rubbing a piece.

import { audioOutput, vibrate } from '../../../page/sound.js';

/** The least change of height that vibrates. The wear on a smooth piece stays below it. */
const BUMP = 0.17;
const BUZZ_EVERY_MS = 45;

/**
 * A hiss that is louder and brighter as the relief under the finger changes more.
 * @param {AbortSignal} closed
 */
export function rubbingFeedback(closed) {
  /** @type {ReturnType<typeof hiss> | undefined} */
  let voice;
  let buzzedAt = 0;
  /**
   * @param {number} volume
   * @param {number} hertz
   */
  function tune(volume, hertz) {
    const audio = audioOutput();
    if (audio && volume > 0) voice ??= hiss(audio, closed);
    const now = voice?.gain.context.currentTime ?? 0;
    voice?.gain.gain.cancelScheduledValues(now);
    voice?.gain.gain.setTargetAtTime(audio ? volume : 0, now, 0.012);
    // Fade out unless called again, because animation frames stop in a hidden tab.
    voice?.gain.gain.setTargetAtTime(0, now + 0.1, 0.03);
    voice?.filter.frequency.setTargetAtTime(hertz, now, 0.012);
  }
  return {
    rest: () => tune(0, 300),
    /**
     * @param {(number | null)[]} heights The relief along the finger's path. Null is off the piece.
     * @param {number} speed In window widths a second.
     */
    follow(heights, speed) {
      const steps = heights
        .slice(1)
        .map((to, at) => Math.abs((to ?? -0.2) - (heights[at] ?? -0.2)));
      const bump = Math.min(1, Math.max(...steps));
      const pace = Math.min(1, speed);
      if (heights.every((height) => height === null)) tune(0.05 * pace, 300);
      else tune((0.05 + 0.7 * bump) * pace, 900 + 5000 * bump);
      if (bump < BUMP || performance.now() - buzzedAt < BUZZ_EVERY_MS) return;
      buzzedAt = performance.now();
      vibrate([Math.round(4 + 20 * bump)]);
    },
  };
}

/**
 * @param {AudioContext} audio
 * @param {AbortSignal} closed
 */
function hiss(audio, closed) {
  const { sampleRate } = audio;
  const buffer = new AudioBuffer({ length: sampleRate, sampleRate });
  buffer.copyToChannel(
    Float32Array.from({ length: sampleRate }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer, loop: true });
  const filter = new BiquadFilterNode(audio, { type: 'bandpass', Q: 0.9 });
  const gain = new GainNode(audio, { gain: 0 });
  source.connect(filter).connect(gain).connect(audio.destination);
  source.start();
  closed.addEventListener('abort', () => (source.stop(), gain.disconnect()));
  return { filter, gain };
}
