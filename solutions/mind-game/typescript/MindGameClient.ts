import { createInterface } from 'node:readline';
import { Board } from './Board';
import { FixdLenStringList } from './FixdLenStringList';

const SIDE = 4;
const WORDS = ['cat', 'dog', 'pig', 'eel', 'pet', 'net', 'ted', 'car'];

/** Plays the mind game at the keyboard, until it is over or the input ends. */
async function main(): Promise<void> {
  const list = new FixdLenStringList(3);
  for (const word of WORDS) list.addString(word);
  const board = new Board(SIDE, list);
  board.printBoard();

  const positions = readPositions();
  while (!board.allTilesUp()) {
    process.stdout.write('Choose positions:');
    const a = await positions.next();
    const b = await positions.next();
    if (a.done || b.done) {
      console.log();
      return;
    }
    playTurn(board, a.value, b.value);
  }
  await positions.return();
}

/** Yields the numbers that are typed. A word that is no number is off the board. */
async function* readPositions(): AsyncGenerator<number, void> {
  const keyboard = createInterface({ input: process.stdin });
  try {
    for await (const line of keyboard) {
      for (const word of line.match(/\S+/g) ?? []) yield /^\d+$/.test(word) ? Number(word) : -1;
    }
  } finally {
    keyboard.close();
  }
}

function playTurn(board: Board, a: number, b: number): void {
  const first = board.pickTile(a);
  const second = board.pickTile(b);
  if (!first || !second || a === b || first.isFaceUp() || second.isFaceUp()) {
    console.log('Invalid Selection!');
    return;
  }
  console.log(`${first.getImage()} , ${second.getImage()}`);
  console.log();
  board.checkMatch(a, b);
  board.printBoard();
}

if (require.main === module) void main();
