// The least that a game with claims has. `tests/src/load/board.rs` is the same, for the floor.

const CARDS = 36;
const NOBODY = -1;
export const SEATS = 4;

export const emptyBoard = () => ({
  changes: 0,
  holders: new Array(CARDS).fill(NOBODY),
  clues: [0, 0, 0],
  scores: new Array(SEATS).fill(0),
});

/** Says whether the board changed: the card must exist, and not be that seat's already. */
export function claim(board, seat, card) {
  const exists = Number.isInteger(card) && card >= 0 && card < CARDS;
  if (!exists || board.holders[card] === seat) return false;
  board.changes += 1;
  board.holders[card] = seat;
  board.clues[card % 3] = (board.clues[card % 3] + 1) % 100;
  board.scores[seat] += 1;
  return true;
}

/** A seat, and a card that it does not hold. Each card goes round the seats. */
export const nextClaim = ({ changes }) => ({
  seat: (changes + Math.floor(changes / CARDS)) % SEATS,
  card: changes % CARDS,
});
