import FixdLenStringList from './FixdLenStringList.js';
import Tile from './Tile.ts';

// Puts the words back, shuffles unevenly by sorting, and makes a new tile to turn one down.
export default class Board {
  tiles: Tile[];
  constructor(public n: number, public list: FixdLenStringList) {
    const words = Array.from({ length: (n * n) / 2 }, () => list.removeRandomString());
    words.forEach((word) => list.addString(word));
    this.tiles = words.flatMap((word) => [new Tile(word), new Tile(word)]).sort(() => Math.random() - 0.5);
    console.log(this.tiles.map((tile) => tile.word).join(','));
  }
  pickTile(pos: number) { return this.tiles[pos]; }
  lookAtTile(p: number) { this.tiles[p].turnFaceUp(); }
  checkMatch(a: number, b: number) {
    if (a === b) throw new Error('Choose two different tiles');
    const same = this.tiles[a].equals(this.tiles[b]);
    for (const p of [a, b]) {
      if (same) this.lookAtTile(p);
      else this.tiles[p] = new Tile(this.tiles[p].word);
    }
  }
  allTilesUp() { return !this.tiles.some((tile) => !tile.isFaceUp()); }
  printBoard() {
    this.tiles.forEach((tile, p) => {
      process.stdout.write((tile.showFace() || `${p}`).padStart(this.list.getStringLength() + 3));
      if (p % this.n === this.n - 1) process.stdout.write(' \n');
    });
  }
}
