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
    const rowStep = Math.sign(row - this.row);
    const colStep = Math.sign(col - this.col);
    const distance = Math.abs(row - this.row) + Math.abs(col - this.col);
    for (let step = 1; step < distance; step++) {
      if (ChessPiece.isOccupied(this.row + step * rowStep, this.col + step * colStep)) return false;
    }
    const target = ChessPiece.isOccupied(row, col);
    return target === null || target.getColor() !== this.getColor();
  }
}
