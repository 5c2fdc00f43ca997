import { ChessPiece } from './ChessPiece';

/** Moves along a row or a column, over empty squares only. */
export class Rook extends ChessPiece {
  constructor(
    color: string,
    private readonly row: number,
    private readonly col: number,
  ) {
    super(color);
  }

  getRow(): number {
    return this.row;
  }

  getCol(): number {
    return this.col;
  }

  isValidMove(row: number, col: number): boolean {
    if (row !== this.row && col !== this.col) return false;
    for (let passed = this.row - 1; passed > row; passed--) {
      if (ChessPiece.isOccupied(passed, col)) return false;
    }
    for (let passed = this.col - 1; passed > col; passed--) {
      if (ChessPiece.isOccupied(row, passed)) return false;
    }
    const target = ChessPiece.isOccupied(row, col);
    return target === null || target.getColor() !== this.getColor();
  }
}
