export default class Tile {
  #up = false;
  constructor(readonly word: string) {}
  getImage = () => this.word;
  isFaceUp = () => this.#up;
  turnFaceUp = () => void (this.#up = true);
  turnFaceDown = () => void (this.#up = false);
  showFace = () => (this.#up ? this.word : '');
  equals = (other: any) => other?.constructor === Tile && other.word === this.word;
}
