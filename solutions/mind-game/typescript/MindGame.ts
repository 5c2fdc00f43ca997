import { createInterface } from 'node:readline';
import { Board } from './Board';
import { FixdLenStringList } from './FixdLenStringList';

const SIDE = 4;
const WORDS = ['cat', 'dog', 'pig', 'eel', 'pet', 'net', 'ted', 'car'];

/** One game on one board. Unlike the supplied client, it turns tiles up before it checks them. */
export class MindGame {
  private readonly board: Board;

  constructor() {
    const list = new FixdLenStringList(3);
    for (const word of WORDS) list.addString(word);
    this.board = new Board(SIDE, list);
  }

  /** Plays until the game is over or the input ends. */
  async play(positions: AsyncGenerator<number, void>): Promise<void> {
    this.board.printBoard();
    while (!this.board.allTilesUp()) {
      process.stdout.write('Choose positions:');
      const a = await positions.next();
      const b = await positions.next();
      if (a.done || b.done) {
        console.log();
        return;
      }
      this.playTurn(a.value, b.value);
    }
    await positions.return();
  }

  private playTurn(a: number, b: number): void {
    const first = this.board.pickTile(a);
    const second = this.board.pickTile(b);
    if (!first || !second || a === b || first.isFaceUp() || second.isFaceUp()) {
      console.log('Invalid Selection!');
      return;
    }
    this.board.lookAtTile(a);
    this.board.lookAtTile(b);
    console.log(`${first.showFace()} , ${second.showFace()}`);
    console.log();
    this.board.checkMatch(a, b);
    this.board.printBoard();
  }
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

if (require.main === module) void new MindGame().play(readPositions());
