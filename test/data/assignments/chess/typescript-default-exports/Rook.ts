import ChessPiece from './ChessPiece.ts';

export default class Rook extends ChessPiece {
  constructor(color: string, row: number, col: number) {
    super(color, row, col);
  }

  isValidMove(row: number, col: number): boolean {
    const onBoard = (r: number, c: number) => r >= 0 && r < 8 && c >= 0 && c < 8;
    for (const [dr, dc] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
      for (let r = this.row + dr, c = this.col + dc; onBoard(r, c); r += dr, c += dc) {
        const piece = ChessPiece.isOccupied(r, c);
        if (r === row && c === col) return !piece || piece.getColor() !== this.getColor();
        if (piece) break;
      }
    }
    return false;
  }
}

console.log('Pieces so far:', ChessPiece.masterList.length);
if (require.main === module) console.log(new Rook('White', 3, 3).isValidMove(3, 7));
