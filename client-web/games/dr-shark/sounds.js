// Dr. Shark's sounds and vibrations.

import { play, speaker, vibrate } from '../../page/sound.js';

/** @import { Note } from '../../page/sound.js' */

/** @satisfies {Record<string, { notes: Note[], buzz?: number[] }>} */
const SOUNDS = {
  turn: {
    notes: [
      [880, 0, 0.5],
      [1319, 0.14, 0.9],
    ],
    buzz: [60, 60, 60],
  },
  dive: {
    notes: [
      [392, 0, 0.1],
      [294, 0.07, 0.1],
      [196, 0.14, 0.3],
    ],
  },
  stir: {
    notes: [
      [330, 0, 0.07],
      [440, 0.06, 0.07],
      [370, 0.12, 0.07],
      [494, 0.18, 0.1],
    ],
  },
  kept: {
    notes: [
      [659, 0, 0.08],
      [988, 0.07, 0.2],
    ],
    buzz: [25],
  },
  sorted: { notes: [[520, 0, 0.05]] },
  tick: { notes: [[1500, 0, 0.03, 'square']] },
  mistake: {
    notes: [
      [220, 0, 0.15, 'square'],
      [165, 0.14, 0.3, 'square'],
    ],
    buzz: [120],
  },
  shark: {
    notes: [
      [147, 0, 0.5, 'sawtooth'],
      [208, 0, 0.5, 'sawtooth'],
      [98, 0.3, 0.8, 'sawtooth'],
      [139, 0.3, 0.8, 'sawtooth'],
    ],
    buzz: [200, 60, 300],
  },
  clap: {
    notes: [
      [1130, 0, 0.07, 'square'],
      [1710, 0, 0.05, 'sawtooth'],
      [437, 0, 0.09, 'square'],
      [160, 0, 0.15],
    ],
    buzz: [90],
  },
  proof: {
    notes: [
      [2100, 0.6, 0.03, 'square'],
      [587, 0.7, 0.15],
      [740, 0.82, 0.15],
      [1175, 0.94, 0.5],
    ],
  },
};

/**
 * @param {keyof typeof SOUNDS} name
 * @param {boolean} [mine] Only the player whom it concerns feels it.
 */
export function sound(name, mine = false) {
  const effect = SOUNDS[name];
  play(effect.notes);
  if (mine && 'buzz' in effect) vibrate(effect.buzz);
}

/** A change of height that a finger feels as a bump. The wear on a smooth piece is less. */
const BUMP = 0.17;
const BUZZ_EVERY_MS = 45;

/**
 * A hiss that is louder and brighter as the relief under the finger changes more.
 * @param {AbortSignal} closed
 */
export function rubbing(closed) {
  /** @type {ReturnType<typeof hiss> | undefined} */
  let voice;
  let buzzedAt = 0;
  /**
   * @param {number} volume
   * @param {number} hertz
   */
  function tune(volume, hertz) {
    const audio = speaker();
    if (audio && volume > 0) voice ??= hiss(audio, closed);
    const now = voice?.gain.context.currentTime ?? 0;
    voice?.gain.gain.cancelScheduledValues(now);
    voice?.gain.gain.setTargetAtTime(audio ? volume : 0, now, 0.012);
    // Frames stop in a hidden tab, and the hiss must not outlast them.
    voice?.gain.gain.setTargetAtTime(0, now + 0.1, 0.03);
    voice?.filter.frequency.setTargetAtTime(hertz, now, 0.012);
  }
  return {
    rest: () => tune(0, 300),
    /**
     * @param {(number | null)[]} heights Along the way. Null is water.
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
