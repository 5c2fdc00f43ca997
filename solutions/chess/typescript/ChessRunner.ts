import { ChessPiece } from './ChessPiece';
import { Knight } from './Knight';
import { Rook } from './Rook';

type Square = [row: number, col: number];

// prettier-ignore
const ROOK_SQUARES: Square[] = [
  [6, 6], [6, 5], [6, 3], [6, 2], [6, 1], [7, 1], [1, 4], [2, 4], [3, 4], [4, 4], [8, 4], [7, 4],
];
// prettier-ignore
const KNIGHT_SQUARES: Square[] = [
  [6, 3], [6, 1], [2, 3], [2, 1], [5, 4], [3, 4], [5, 0], [3, 0], [3, 3], [6, 4],
];

function printMoves(piece: ChessPiece, squares: Square[]): void {
  console.log('row,col,returns');
  for (const [row, col] of squares) console.log(`${row},${col},${piece.isValidMove(row, col)}`);
}

/** Sets up the two sample positions, and prints where the rook and the knight may go. */
function main(): void {
  const rook = new Rook('Black', 6, 4);
  new Knight('White', 4, 2);
  new Knight('Black', 6, 2);
  new Rook('Black', 2, 4);
  printMoves(rook, ROOK_SQUARES);

  console.log();
  ChessPiece.masterList = [];

  new Rook('Black', 6, 4);
  const knight = new Knight('White', 4, 2);
  new Knight('Black', 6, 3);
  new Rook('White', 2, 3);
  printMoves(knight, KNIGHT_SQUARES);
}

if (require.main === module) main();
