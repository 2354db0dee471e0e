// Dr. Shark's sounds and vibrations.

import { soundPlayer } from '../../page/sound.js';

export const sound = soundPlayer({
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
});
