// What Face Up adds to the results. It is loaded when a game has ended.

import { loadAssets } from '../../../page/assets.js';
import { loadWords } from './words.js';

export { evenOut } from './even-out.js';
export { soloReport } from './solo.js';

export const prepare = () => Promise.all([loadAssets(import.meta.url, 'results.css'), loadWords()]);
