import { savedOnWindows } from './support';
import { editing, type Variants } from './variant';

const javaKnight = editing('java', 'Knight.java');
const javaPiece = editing('java', 'ChessPiece.java');
const javaRook = editing('java', 'Rook.java');
const pyKnight = editing('python', 'knight.py');
const pyPiece = editing('python', 'chess_piece.py');
const pyRook = editing('python', 'rook.py');
const tsKnight = editing('typescript', 'Knight.ts');
const tsPiece = editing('typescript', 'ChessPiece.ts');
const tsRook = editing('typescript', 'Rook.ts');

const quick = true;

// prettier-ignore
export const variants: Variants = {
  right: [
    { name: '== on colours; fails on its own square and off the board', language: 'java', folder: 'java-bounds-and-identity', quick },
    { name: 'default exports, rays, a helper function, a demo on import', language: 'typescript', folder: 'typescript-default-exports', quick },
    { name: 'a class method, a bounds check, a demo on import', language: 'python', folder: 'python-class-methods', quick },
    { name: 'a package line, saved on Windows', language: 'java', edits: savedOnWindows(['ChessPiece.java', 'Knight.java', 'Rook.java', 'ChessRunner.java'], 'package chess;') },
    { name: 'saved on Windows', language: 'typescript', edits: savedOnWindows(['ChessPiece.ts', 'Knight.ts', 'Rook.ts']) },
    { name: 'saved on Windows', language: 'python', edits: savedOnWindows(['chess_piece.py', 'knight.py', 'rook.py']) },
    javaPiece('a debug print for each piece looked at',
      'if (piece', 'System.out.println("Checking " + piece.getColor() + " piece at " + piece.getRow() + ", " + piece.getCol() + " against " + row + ", " + col); if (piece'),
    tsPiece('a debug print for each piece looked at', 'if (piece', "console.log('checking', piece); if (piece"),
    pyPiece('a debug print for each piece looked at', 'if piece', 'print("checking", piece, row, col)\n            if piece'),
    javaRook('a second constructor', 'public Rook(', 'Rook() { this("White", 0, 0); } public Rook('),
    javaRook('a helper class beside the rook',
      /Integer\.signum/g, 'Steps.of',
      { edits: [['Rook.java', /$/, 'class Steps { static int of(int n) { return Integer.signum(n); } }']] }),
    pyKnight('is against a literal colour',
      'target.get_color() != self.get_color()', '(target.get_color() is "Black") != (self.get_color() is "Black")'),
  ],
  wrong: [
    javaPiece('the search gives up after the first piece', /return piece;\s*}/, 'return piece; } else return null;'),
    tsPiece('the search never finds anything', 'return piece;', 'break;'),
    tsPiece('the search answers with a boolean', 'return piece;', 'return true as any;'),
    pyRook("a rook's getters are swapped", /return self._row([^]*)return self._col/, 'return self._col$1return self._row'),
    pyPiece('the search skips the last piece', 'in ChessPiece.master_list:', 'in ChessPiece.master_list[:-1]:'),
    tsPiece('the search skips the first piece', 'of ChessPiece.masterList', 'of ChessPiece.masterList.slice(1)'),
    javaPiece('row and column swapped', 'isOccupied(int row, int col)', 'isOccupied(int col, int row)'),
    tsPiece('row 0 is never occupied', 'if (piece', 'if (row && piece'),
    javaPiece('column 7 is never occupied', 'if (piece', 'if (col < 7 && piece'),
    pyPiece('answers are remembered', '@staticmethod', '@staticmethod\n    @__import__("functools").cache'),
    javaPiece('crashes on an empty board', 'for (', 'masterList.get(0); for ('),
    javaRook('a rook is listed twice', 'super(color);', 'super(color); masterList.add(this);'),
    tsPiece('the list is private to the module',
      /static masterList.*/, '',
      { edits: [['ChessPiece.ts', /ChessPiece\.masterList/g, 'all'], ['ChessPiece.ts', /^/, 'const all: ChessPiece[] = [];\n']] }),
    pyKnight("a knight's column is its row", 'return self._col', 'return self._row'),
    tsRook('a private helper', 'getRow()', '#unused(): void {}\n  getRow()', { quick, losesOnly: ['No extra methods'] }),
    tsKnight('a function in a field',
      'getRow()', 'isEnemy = (): boolean => true;\n  getRow()',
      { losesOnly: ['No extra methods'] }),
    pyRook('a helper', 'def get_row', 'def _clear(self):\n        pass\n\n    def get_row', { losesOnly: ['No extra methods'] }),
    pyPiece('__str__',
      'def get_color', 'def __str__(self):\n        return "piece"\n\n    def get_color',
      { losesOnly: ['No extra methods'] }),
    javaPiece('a setter',
      'public String getColor', 'void setColor(String c) {} public String getColor',
      { losesOnly: ['No extra methods'] }),
    javaKnight('any move of three squares', '* Math.abs(toCol - col) != 2', '+ Math.abs(toCol - col) != 3', { quick }),
    pyKnight('only two rows and one column',
      'abs(row - self._row) * abs(col - self._col) != 2', '(abs(row - self._row), abs(col - self._col)) != (2, 1)'),
    tsKnight('one of the eight jumps missing', '!== 2', '!== 2 || (row - this.row === -1 && col - this.col === -2)'),
    tsKnight('a long jump too', '!== 2', '!== 2 && Math.abs(row - this.row) * Math.abs(col - this.col) !== 42'),
    pyKnight('never captures', / or target.*/, ''),
    javaKnight('captures only its own colour', '!target', 'target'),
    tsKnight('takes Black for the enemy', '!== this.getColor()', "=== 'Black'"),
    pyKnight('cannot jump',
      'target = ', 'if self.is_occupied((row + self._row) // 2, (col + self._col) // 2) not in (None, self):\n            return False\n        target = '),
    javaKnight('captures anywhere', 'if (Math', 'if (isOccupied(toRow, toCol) == null && Math'),
    javaKnight('takes the board to start at 1', 'if (Math', 'if (toRow < 1 || Math'),
    tsKnight('cannot capture a rook',
      'target.getColor() !== this.getColor()', '(target instanceof Knight && target.getColor() !== this.getColor())'),
    javaKnight('crashes on an empty square', 'target == null || ', ''),
    tsKnight('moves when asked', 'return target', 'if (!target) Object.assign(this, { row, col }); return target'),
    tsRook('lands on its own colour', /return target.*/, 'return true;'),
    pyRook('never captures', / or target.*/, ''),
    javaRook('takes White for the enemy', '!target.getColor().equals(getColor())', 'target.getColor() == "White"'),
    javaRook('ignores its path', 'step < distance', 'step < 0'),
    tsRook('skips the first square of its path', 'step = 1', 'step = 2'),
    javaRook('skips the last square of its path', 'step < distance', 'step < distance - 1'),
    tsRook('looks only five squares along its path', 'step < distance', 'step < Math.min(distance, 6)', { quick }),
    javaRook('skips a square only going down', 'step = 1', 'step = rowStep > 0 ? 2 : 1'),
    pyRook('checks no path in a column', '[(passed, col) for passed in range(low + 1, high)]', '[]'),
    pyRook('swaps row and column along a row', '(row, passed)', '(passed, row)'),
    javaRook('is blocked from behind the target',
      'step < distance; step++) {', 'step <= distance + 1; step++) { if (step == distance) continue;'),
    tsRook('jumps knights', 'colStep))', 'colStep) instanceof Rook)'),
    pyRook('jumps its own colour',
      'self.is_occupied(*square) for', '(p := self.is_occupied(*square)) and p.get_color() != self.get_color() for'),
    tsRook('moves on diagonals too',
      'col !== this.col)', 'col !== this.col && Math.abs(row - this.row) !== Math.abs(col - this.col))'),
    javaRook('moves at most six squares', 'return target ==', 'if (distance > 6) return false; return target =='),
    pyRook('takes the board to end at 6',
      'if row == self._row:', 'if col >= 7:\n            return False\n        if row == self._row:'),
    javaRook('removes what it could capture',
      'return target ==', 'if (target != null && !target.getColor().equals(getColor())) masterList.remove(target); return target =='),
    pyRook('returns None for a diagonal', /else:\s+return False/, 'else:\n            return None'),
  ],
};
