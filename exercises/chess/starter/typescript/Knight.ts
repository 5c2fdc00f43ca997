import { ChessPiece } from './ChessPiece';

/** Moves two squares one way and one square the other, over anything in between. */
export class Knight extends ChessPiece {
  constructor(color: string, row: number, col: number) {
    super(color);
    // TODO: keep the row and the column.
  }

  getRow(): number {
    throw new Error('Write getRow');
  }

  getCol(): number {
    throw new Error('Write getCol');
  }

  isValidMove(row: number, col: number): boolean {
    throw new Error('Write isValidMove');
  }
}
