/** A tile with an image on one side. */
export class Tile {
  // Declare your fields here.

  /** Makes a face-down tile whose image is word. */
  constructor(word: string) {}

  /** Returns the image, whichever way up the tile is. */
  getImage(): string {
    throw new Error('getImage is not written yet');
  }

  /** Returns whether the tile is face up. */
  isFaceUp(): boolean {
    throw new Error('isFaceUp is not written yet');
  }

  /** Leaves the tile face up. */
  turnFaceUp(): void {
    throw new Error('turnFaceUp is not written yet');
  }

  /** Leaves the tile face down. */
  turnFaceDown(): void {
    throw new Error('turnFaceDown is not written yet');
  }

  /** Returns the image when the tile is face up, else the empty string. */
  showFace(): string {
    throw new Error('showFace is not written yet');
  }

  /** Returns whether other is a tile with the same image. */
  equals(other: unknown): boolean {
    throw new Error('equals is not written yet');
  }
}
