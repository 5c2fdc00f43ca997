import { FixdLenStringList } from './FixdLenStringList';
import { Tile } from './Tile';

/** An n by n board, stored row by row. Every image lies on exactly two tiles. */
export class Board {
  // Declare your fields here.

  /** Draws n * n / 2 random images, makes two tiles of each, and shuffles. */
  constructor(n: number, list: FixdLenStringList) {}

  /** Returns the tile at pos, or null when pos is off the board. */
  pickTile(pos: number): Tile | null {
    throw new Error('pickTile is not written yet');
  }

  /** Turns the tile at p face up. */
  lookAtTile(p: number): void {
    throw new Error('lookAtTile is not written yet');
  }

  /** Leaves both tiles face up if their images are equal, else both face down. */
  checkMatch(a: number, b: number): void {
    throw new Error('checkMatch is not written yet');
  }

  /** Returns whether the game is over. */
  allTilesUp(): boolean {
    throw new Error('allTilesUp is not written yet');
  }

  /** Prints n rows: a face-up tile as its image, any other as its position. */
  printBoard(): void {
    throw new Error('printBoard is not written yet');
  }
}
