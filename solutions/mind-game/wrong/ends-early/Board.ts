import type { FixdLenStringList } from './FixdLenStringList';
import { Tile } from './Tile';

const CELL_PADDING = 3;

/** An n by n board of tiles, stored row by row. Every image lies on exactly two tiles. */
export class Board {
  private readonly side: number;
  private readonly cellWidth: number;
  private readonly tiles: Tile[] = [];
  private readonly matchedImages = new Set<string>();

  /** Takes n * n / 2 images out of the list, which must have enough. */
  constructor(n: number, list: FixdLenStringList) {
    this.side = n;
    this.cellWidth = list.getStringLength() + CELL_PADDING;
    while (this.tiles.length < n * n) {
      const image = list.removeRandomString();
      this.shuffleIn(new Tile(image));
      this.shuffleIn(new Tile(image));
    }
  }

  /** Returns null for a position off the board. */
  pickTile(pos: number): Tile | null {
    return this.tiles[pos] ?? null;
  }

  lookAtTile(p: number): void {
    this.tileAt(p).turnFaceUp();
  }

  /** A tile does not match itself, and a pair that was found earlier stays face up. */
  checkMatch(a: number, b: number): void {
    const first = this.tileAt(a);
    const second = this.tileAt(b);
    if (a !== b && first.equals(second)) this.matchedImages.add(first.getImage());
    this.settle(first);
    this.settle(second);
  }

  allTilesUp(): boolean {
    return this.tiles.some((tile) => tile.isFaceUp());
  }

  printBoard(): void {
    const cells = this.tiles
      .map((tile, pos) => (tile.isFaceUp() ? tile.showFace() : String(pos)))
      .map((cell) => cell.padStart(this.cellWidth));
    for (let start = 0; start < cells.length; start += this.side) {
      console.log(cells.slice(start, start + this.side).join(''));
    }
  }

  /** Putting each tile in at a random place makes every order equally likely. */
  private shuffleIn(tile: Tile): void {
    const place = Math.floor(Math.random() * (this.tiles.length + 1));
    this.tiles.splice(place, 0, tile);
  }

  private tileAt(pos: number): Tile {
    const tile = this.tiles[pos];
    if (tile === undefined) throw new RangeError(`Position ${pos} is off the board.`);
    return tile;
  }

  private settle(tile: Tile): void {
    if (this.matchedImages.has(tile.getImage())) tile.turnFaceUp();
    else tile.turnFaceDown();
  }
}
