export default abstract class ChessPiece {
  public static readonly masterList: Array<ChessPiece> = [];
  #color: string;

  protected constructor(color: string, protected row: number, protected col: number) {
    this.#color = color;
    ChessPiece.masterList.push(this);
  }

  getColor() { return this.#color; }
  getRow() { return this.row; }
  getCol() { return this.col; }
  abstract isValidMove(row: number, col: number): boolean;

  static isOccupied(row: number, col: number) {
    return this.masterList.find((piece) => piece.row == row && piece.col == col);
  }
}
