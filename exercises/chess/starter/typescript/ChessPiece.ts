/** A piece on the one board, whose rows and columns count from 0 to 7. */
export abstract class ChessPiece {
  /** Every piece that has been made. */
  static masterList: ChessPiece[] = [];

  constructor(private readonly color: string) {
    ChessPiece.masterList.push(this);
  }

  /** Returns the piece on that square, or null. */
  static isOccupied(row: number, col: number): ChessPiece | null {
    throw new Error('Write isOccupied');
  }

  getColor(): string {
    return this.color;
  }

  abstract getRow(): number;

  abstract getCol(): number;

  /** Returns whether this piece could move to that square. Nothing moves. */
  abstract isValidMove(row: number, col: number): boolean;
}
