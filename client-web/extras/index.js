// The parts of a room that are loaded on first use: its history, records, tally and waiting people.

import { loadAssets } from '../page/assets.js';
import { loadWords } from './words.js';

export { savedRooms } from './home-lists.js';
export { hostQuestion } from './host-question.js';
export { leftOut, otherPeople } from './other-people.js';
export { fallenRecords, tvRecords } from './records.js';
export { roomCard } from './room-card.js';
export { openRoomDialog } from './room-dialog.js';
export { tally } from './tally.js';
export { watcherCount } from './watchers.js';

export const prepare = () => Promise.all([loadAssets(import.meta.url, 'people.css'), loadWords()]);
