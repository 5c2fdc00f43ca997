/** A tile with an image on one side. It starts face down. */
export class Tile {
  private readonly image: string;
  private faceUp = false;

  constructor(word: string) {
    this.image = word;
  }

  getImage(): string {
    return this.image;
  }

  isFaceUp(): boolean {
    return this.faceUp;
  }

  turnFaceUp(): void {
    this.faceUp = true;
  }

  turnFaceDown(): void {
    this.faceUp = false;
  }

  /** What a player sees: the image, or nothing when the tile is face down. */
  showFace(): string {
    return this.faceUp ? this.image : '';
  }

  equals(other: unknown): boolean {
    return other instanceof Tile && this.image === other.image;
  }
}
