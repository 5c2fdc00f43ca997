import ChessPiece from './ChessPiece.js';

function squared(n: number) {
  return n * n;
}

export default class Knight extends ChessPiece {
  constructor(color: string, row: number, col: number) {
    super(color, row, col);
  }

  isValidMove = (row: number, col: number) =>
    squared(row - this.row) + squared(col - this.col) === 5 &&
    Knight.isOccupied(row, col)?.getColor() !== this.getColor();
}
