import { ChessPiece } from './ChessPiece';

/** Moves two squares one way and one square the other, over anything in between. */
export class Knight extends ChessPiece {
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
    if (Math.abs(row - this.row) * Math.abs(col - this.col) !== 2) return false;
    const target = ChessPiece.isOccupied(row, col);
    return target === null || target.getColor() !== this.getColor();
  }
}
