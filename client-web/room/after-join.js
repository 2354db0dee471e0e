// What a room needs once somebody has joined it. It is loaded while they type their name.

export { Connection } from '../net/connection.js';
export { RoomScreens } from './room-screens.js';
