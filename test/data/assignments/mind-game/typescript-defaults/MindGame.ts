import * as readline from 'readline/promises';
import Board from './Board';
import FixdLenStringList from './FixdLenStringList';

async function main() {
  const list = new FixdLenStringList(2);
  for (let word = 40; word < 60; word++) list.addString(String(word));
  const board = new Board(6, list);
  const rl = readline.createInterface({ input: process.stdin, output: process.stdout });
  board.printBoard();
  while (!board.allTilesUp()) {
    const [a, b] = (await rl.question('Choose positions:')).trim().split(/\s+/).map(Number);
    if (!board.pickTile(a) || !board.pickTile(b)) console.log('Invalid Selection!');
    else {
      console.log(board.pickTile(a).getImage(), ',', board.pickTile(b).getImage(), '\n');
      board.checkMatch(a, b);
      board.printBoard();
    }
  }
  rl.close();
}
main();
