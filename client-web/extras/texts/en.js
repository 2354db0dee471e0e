/** @typedef {(text: string) => string} Phrase */

export default {
  question: {
    same: /** @type {Phrase} */ ((name) => `Is this the same ${name}?`),
    yes: 'Yes',
    no: 'No',
  },
  people: {
    title: 'People',
    notInNext: 'Not in the next game',
    notInThis: 'Not in this game',
    waits: {
      game_end: 'plays next',
      free_seat: 'waits for a seat',
      host: 'somebody gave this name',
    },
    leftOut: /** @type {Phrase} */ ((names) => `Will not play: ${names}`),
    sitsOut: 'sits out',
    play: 'Play',
    dealIn: 'Deal in',
    founder: 'founder',
    handOver: 'Hand over the room',
    confirmHandOver: /** @type {Phrase} */ (
      (name) =>
        `Hand the room over to ${name} for good? They will host it and can delete it. You cannot take it back.`
    ),
  },
  tv: {
    allow: 'Show it the records',
    disallow: 'Hide the records from it',
    confirm:
      'Is this big screen yours? It will get the records, the history and the call’s link, even while nobody is here.',
  },
  records: {
    title: 'Records',
    wins: 'Wins',
    feats: {
      quickest_reaction: 'Quickest reaction',
      closest_finish: 'Closest photo finish',
      best_dossier: 'Best dossier',
    },
    points: (/** @type {number} */ points) => `${points}\u00a0${points === 1 ? 'point' : 'points'}`,
    fell: /** @type {(feat: string, name: string, value: string, old: string) => string} */ (
      (feat, name, value, old) => `New record! ${feat}: ${name}, ${value} (was ${old}).`
    ),
  },
  history: {
    title: 'History and records',
    short: 'History',
    games: 'Games',
    last: 'Last replay',
    loading: 'Loading…',
    empty: 'No game has been finished here yet.',
    older: 'Older games',
    winner: 'Winner',
    download: 'Download the history',
  },
  describe: {
    title: 'Name and call link',
    name: 'The room’s name',
    call: 'Link to your voice or video call',
    help: 'Only the room’s people see the link.',
    join: 'Join the call',
    save: 'Save',
    saved: 'Saved.',
    errors: {
      bad_link: 'The link must be one https address, like https://meet.example.org/family.',
      bad_message: 'A room’s name is 40 characters at most.',
    },
  },
  move: {
    title: 'Move to another device',
    help: 'Open your private link on the other device. It works once, and whoever opens it becomes you: give it to nobody else.',
    ask: 'Make my private link',
    link: 'Your private link',
    qr: 'QR code of your private link',
  },
  erase: {
    title: 'Forget or delete',
    help: 'The room keeps your name, your settings, your wins and your records. Leaving erases none of them.',
    unconfirmed:
      'This device can erase nothing, because the founder did not let it in. Use the device that you first came with, or ask the founder.',
    me: 'Forget me',
    confirmMe:
      'Erase your wins and records, and your name from this room’s history and replays? This cannot be undone.',
    other: 'Forget',
    confirmOther: /** @type {Phrase} */ (
      (name) =>
        `Erase ${name}’s wins and records, and their name from the history and replays? This cannot be undone.`
    ),
    room: 'Delete the room',
    confirmRoom:
      'Delete this room for everybody, with its history, records and replays? This cannot be undone.',
  },
  home: {
    rooms: 'Your rooms',
    more: (/** @type {number} */ count) => `${count} more`,
    remove: /** @type {Phrase} */ ((room) => `Take ${room} off this list`),
    confirmRemove: /** @type {Phrase} */ (
      (room) => `Take ${room} off this list? The room stays, but will no longer know this browser.`
    ),
  },
};
