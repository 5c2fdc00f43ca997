import { variants } from './chess.variants';
import { expectSlip, gradeEdited } from './support';
import { testVariants } from './variant';

describe('the chess assignment, on every variant', () => {
  testVariants('chess', variants);

  it('leaves over half for a slip that makes nearly every square look taken', async () => {
    expectSlip(
      await gradeEdited('chess', 'python', [['chess_piece.py', '== row and', '== row or']]),
      0.55,
    );
  });
});
