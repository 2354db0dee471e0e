// A bot that plays one game of Face Up. It needs Node.js 22, and no library.
//
//   node example-bot.mjs http://localhost:8080/r/KRTBM [NAME] [REACTION_MS]

const [link, name = 'Robot', reactionMs = '1500'] = process.argv.slice(2);
const socket = new WebSocket(link.replace(/^http/, 'ws').replace('/r/', '/ws/'));
const send = (command) => socket.send(JSON.stringify(command));
let view;
let lastRace;

/** Applies one operation of a JSON Patch to the view. */
function apply({ op, path, value }) {
  const keys = path.split('/').slice(1);
  const key = keys.pop();
  const parent = keys.reduce((object, key) => object[key], view);
  if (Array.isArray(parent) && op !== 'replace') {
    const index = key === '-' ? parent.length : Number(key);
    if (op === 'add') parent.splice(index, 0, value);
    else parent.splice(index, 1);
  } else if (op === 'remove') delete parent[key];
  else parent[key] = value;
}

function play({ phase, game, me }) {
  if (phase === 'finished' && lastRace) {
    console.log(game.winners.includes(me.id) ? 'I won.' : 'I lost.');
    lastRace = null;
    send({ type: 'leave' });
  } else if (me?.game && game.race && game.race.id !== lastRace) {
    const { id, clues } = game.race;
    lastRace = id;
    const matches = (card) => ['top', 'middle', 'bottom'].every((it) => card[it] === clues[it]);
    // With the `memory` setting, the card may lie face down. This bot then lets the race go.
    const suspect = game.suspects.findIndex(matches);
    if (suspect >= 0) setTimeout(send, Number(reactionMs), { type: 'claim', race: id, suspect });
  }
}

socket.onopen = () => send({ type: 'join', protocol: 1, name, wait: true });
socket.onerror = () => {
  console.error(`No room answers at ${link}.`);
  process.exit(1);
};
socket.onclose = ({ code }) => process.exit(code === 1000 ? 0 : 1);
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === 'welcome') view = message.view;
  if (message.type === 'patch') message.ops.forEach(apply);
  if (message.type === 'refused' && message.code !== 'too_late') console.error(message.message);
  if (view) play(view);
};
