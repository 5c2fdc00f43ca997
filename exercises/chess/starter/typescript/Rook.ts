import { ChessPiece } from './ChessPiece';

/** Moves along a row or a column, over empty squares only. */
export class Rook extends ChessPiece {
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
