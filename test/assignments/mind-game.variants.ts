import { savedOnWindows } from './support';
import { editing, type Variants } from './variant';

const javaTile = editing('java', 'Tile.java');
const javaBoard = editing('java', 'Board.java');
const javaGame = editing('java', 'MindGame.java');
const tsTile = editing('typescript', 'Tile.ts');
const tsBoard = editing('typescript', 'Board.ts');
const tsGame = editing('typescript', 'MindGame.ts');
const pyTile = editing('python', 'tile.py');
const pyBoard = editing('python', 'board.py');
const pyGame = editing('python', 'mind_game.py');
const pyList = editing('python', 'fixd_len_string_list.py');

const JAVA_SHUFFLE = 'Collections.shuffle(tiles);';
const JAVA_OVER = 'for (Tile tile : tiles)';
const JAVA_SETTLE = /settle\(first\);\s+settle\(second\);/;
const TS_SETTLE = /this.settle\(first\);\s+this.settle\(second\);/;
const PY_SHUFFLE = 'random.shuffle(self._tiles)';
const PY_EQUAL = 'isinstance(other, Tile) and self._image == other._image';

const quick = true;
const only = (...losesOnly: string[]) => ({ losesOnly });
const keyboard = only('Playing at the keyboard');

// prettier-ignore
export const variants: Variants = {
  right: [
    { name: 'a grid in a package, debugging prints and a 2 by 2 game', language: 'java', folder: 'java-arrays', quick },
    { name: "no client, so the starter's", language: 'java', files: { 'MindGame.java': null, 'MindGameClient.java': null } },
    javaBoard('as many random swaps as tiles', JAVA_SHUFFLE, 'for (Tile t : tiles) Collections.swap(tiles, (int) (Math.random() * n * n), (int) (Math.random() * n * n));'),
    javaBoard('comparing its own images with ==', 'first.equals(second)', 'first.getImage() == second.getImage()'),
    javaGame('a broken client beside a right MindGame', '"cat"', '"c$t"', { files: { 'MindGameClient.java': 'class MindGameClient { public static void main(String[] a) {} }' } }),
    { name: "a package line, saved on Windows, under the starter's client", language: 'java', edits: savedOnWindows(['Tile.java', 'Board.java', 'FixdLenStringList.java'], 'package game;'), files: { 'MindGame.java': null, 'MindGameClient.java': null } },
    javaTile('debugging prints in what printBoard calls', 'return faceUp ?', 'System.out.println(image); return faceUp ?', { quick, edits: [['Board.java', 'tiles.get(pos);', 'pickTile(pos);'], ['Board.java', 'return pos >=', 'System.out.println(pos); return pos >=']] }),
    { name: 'default exports, a sorted shuffle and a 6 by 6 game of numbers', language: 'typescript', folder: 'typescript-defaults', quick },
    tsBoard("a default export under the starter's client", 'export class', 'export default class', { files: { 'MindGame.ts': null, 'MindGameClient.ts': null } }),
    { name: "no client, so the starter's", language: 'typescript', files: { 'MindGame.ts': null, 'MindGameClient.ts': null } },
    tsBoard('debugging prints', /(pickTile|allTilesUp|checkMatch)(\(.*\): .*\{)/g, "$1$2 console.log('$1', [...arguments]);"),
    tsTile('debugging prints in the tile', /(getImage|isFaceUp|showFace|equals)(\(.*\): .*\{)/g, "$1$2 console.log('$1', this);"),
    tsGame('a keyboard that is left open', 'await positions.return();', ''),
    { name: 'a dataclass, a list left whole and a 2 by 2 client', language: 'python', folder: 'python-dataclass', quick },
    { name: "no client, so the starter's", language: 'python', files: { 'mind_game.py': null, 'mind_game_client.py': null }, quick },
    pyTile('NotImplemented for other types', PY_EQUAL, 'self._image == other._image if isinstance(other, Tile) else NotImplemented'),
    pyTile('debugging prints without a line end', 'return self._face_up', 'print("up?", end=" ")\n        return self._face_up'),
    pyList('debugging prints in the list', 'index = ', 'print(self._strings)\n        index = '),
  ],
  wrong: [
    javaTile('== on images', 'image.equals(((Tile) other).image)', 'image == ((Tile) other).image', only('Equal tiles')),
    javaTile('a cast with no type test', 'other instanceof Tile', 'other != null', only('Equal tiles')),
    javaTile('equals(Tile)', /@Override\s+public boolean equals\(Object/, 'public boolean equals(Tile', { ...only('Equal tiles'), quick }),
    javaTile('equals that ignores case', 'image.equals(', 'image.equalsIgnoreCase('),
    javaTile('a tile that starts face up', 'boolean faceUp = false', 'boolean faceUp = true'),
    javaTile('null for a hidden face', ': ""', ': null', only('Tiles')),
    javaBoard('one tile object for a pair', /(tiles.add\(new Tile\(image\)\);)\s+.*/, '$1 tiles.add(tiles.get(tiles.size() - 1));'),
    javaBoard('no tile at position 0', 'pos >= 0', 'pos > 0'),
    javaBoard('a tile past the end', '&& pos < tiles', '&& pos <= tiles'),
    javaBoard('no tile at the last position', 'pos < tiles.size() ?', 'pos < tiles.size() - 1 ?'),
    javaBoard('static tiles', 'private final List<Tile> tiles = new ArrayList<>();', 'private static List<Tile> tiles;', { ...only('Whole games'), edits: [['Board.java', 'side = n;', 'side = n; tiles = new ArrayList<>();']] }),
    javaBoard('a fixed seed', JAVA_SHUFFLE, 'Collections.shuffle(tiles, new java.util.Random(7));'),
    javaBoard('shuffling the first row alone', JAVA_SHUFFLE, 'Collections.shuffle(tiles.subList(0, 4));', only('Shuffling')),
    javaBoard('a single swap', JAVA_SHUFFLE, 'Collections.swap(tiles, (int) (Math.random() * n * n), (int) (Math.random() * n * n));', only('Shuffling')),
    javaBoard('always the same images', 'list.removeRandomString()', 'list.getString(tiles.size() / 2)', only('Random images')),
    javaBoard('the end ignores the last tile', JAVA_OVER, 'for (Tile tile : tiles.subList(0, tiles.size() - 1))', only('Game over')),
    javaBoard('the end looks at one row', JAVA_OVER, 'for (Tile tile : tiles.subList(0, side))'),
    javaBoard('only the first tile is set', JAVA_SETTLE, 'settle(first);'),
    javaBoard('left-justified cells', '"%" +', '"%-" +', only('Spacing')),
    javaBoard('rows of four', '% side', '% 4'),
    javaBoard('a printBoard that does not compile', 'String.valueOf(pos)', 'pos.toString()'),
    javaGame('a newline after the prompt', 'print("Choose', 'println("Choose', only('Spacing')),
    javaGame('no checkMatch', 'board.checkMatch(a, b);', ''),
    javaGame('twenty turns at most', 'while (!board.allTilesUp())', 'for (int turn = 0; turn < 20 && !board.allTilesUp(); turn++)', keyboard),
    tsTile('turnFaceUp that flips', 'this.faceUp = true', 'this.faceUp = !this.faceUp'),
    tsTile('turnFaceDown that flips', 'this.faceUp = false', 'this.faceUp = !this.faceUp'),
    tsTile('showFace that always shows', "this.faceUp ? this.image : ''", 'this.image', only('Tiles')),
    tsTile('getImage that hides a face-down image', 'return this.image;', 'return this.showFace();', { edits: [['Board.ts', /(first|tile)\.getImage\(\)/g, '$1.image']] }),
    tsTile('turnFaceDown that does nothing', 'this.faceUp = false;', ''),
    tsTile('equals that is true of any tile', ' && this.image === other.image', ''),
    tsTile('equals by what shows', 'this.image === other.image', 'this.showFace() === other.showFace()'),
    tsTile('equals by identity', 'this.image === other.image', 'this === other'),
    tsTile('equals with no null test', 'other instanceof Tile && ', '', only('Equal tiles')),
    tsBoard('a match that is not turned up', 'tile.turnFaceUp();', ';'),
    tsBoard('a miss that turns everything down', TS_SETTLE, 'this.settle(first); this.settle(second); if (!first.equals(second)) this.tiles.forEach((tile) => tile.turnFaceDown());'),
    tsBoard('a check only of face-up tiles', 'a !== b && ', 'first.isFaceUp() && '),
    tsBoard('a check only of face-down tiles', 'a !== b && ', '!first.isFaceUp() && '),
    tsBoard('lookAtTile that does nothing', 'this.tileAt(p).turnFaceUp();', ''),
    tsBoard('pickTile that turns the tile up', 'return this.tiles[pos] ??', 'this.tiles[pos]?.turnFaceUp(); return this.tiles[pos] ??'),
    tsBoard('2n images', 'length < n * n', 'length < Math.min(n * n, 4 * n)'),
    tsBoard('a fixed cell width', 'list.getStringLength() + CELL_PADDING', '6', only('Spacing')),
    tsBoard('cells that run together', 'CELL_PADDING = 3', 'CELL_PADDING = 0', only('Spacing')),
    tsBoard('positions from 1, among debugging prints', 'String(pos)', 'String(pos + 1)', { edits: [['Tile.ts', 'return this.faceUp;', "console.log('up?'); return this.faceUp;"]] }),
    tsBoard('positions from 1', 'String(pos)', 'String(pos + 1)'),
    tsGame('the images in the wrong order', '${first.showFace()} , ${second.showFace()}', '${second.showFace()} , ${first.showFace()}', keyboard),
    tsGame('no empty line after the images', /console.log\(\);(\s+this.board.checkMatch)/, '$1', only('Spacing')),
    tsGame('a loop that never ends', '!this.board.allTilesUp()', 'true', keyboard),
    pyTile('equal to its own image', PY_EQUAL, 'self._image == getattr(other, "_image", other)', only('Equal tiles')),
    pyTile('equal only when turned alike', PY_EQUAL, `${PY_EQUAL} and self._face_up == other._face_up`),
    pyTile('no __eq__', 'def __eq__', 'def same'),
    pyBoard('a blank line after the board', 'for cell in row))', 'for cell in row))\n        print()', { ...only('Spacing'), quick }),
    pyBoard('spaces between cells', '"".join', '" ".join', only('Spacing')),
    pyBoard('negative positions', '0 <= pos', '-len(self._tiles) <= pos', only('Picking and looking', 'Playing at the keyboard')),
    pyBoard('a copy of the tile', 'return self._tiles[pos] if', 'return __import__("copy").copy(self._tiles[pos]) if'),
    pyBoard('shuffling each half apart', PY_SHUFFLE, 'half = len(images)\n        self._tiles[half:] = random.sample(self._tiles[half:], half)', { ...only('Shuffling'), quick }),
    pyBoard('a shuffle that is thrown away', PY_SHUFFLE, 'random.sample(self._tiles, n * n)', only('Shuffling')),
    pyBoard('drawing with replacement', 'words.remove_random_string()', 'random.choice(words._strings)'),
    pyBoard('every image once', 'Tile(image) for image in images * 2', 'Tile(image) for image in images + [image[::-1] for image in images]'),
    pyBoard('the end turned round', 'return all(', 'return not all('),
    pyBoard('matches turned round', 'first == second', 'first != second'),
    pyBoard('printing every image', 'tile.show_face() if tile.is_face_up() else str(pos)', 'tile.get_image()'),
    pyBoard('returning the board as text', 'print("".join(cell.rjust(self._cell_width) for cell in row))', 'return "".join(row)'),
    pyBoard('the end one pair early', 'all(tile.is_face_up() for tile in self._tiles)', 'len(self._matched_images) >= len(self._tiles) // 2 - 1'),
    pyList('a list that keeps repeats', ' and not self.found(entry)', '', only('Dealing')),
    pyList('never the last word', 'random.randrange(len(self._strings))', 'int(random.random() * (len(self._strings) - 1))', only('Random images')),
    pyList('never the first word', 'random.randrange(len(self._strings))', '-1 - int(random.random() * (len(self._strings) - 1))', only('Random images')),
    pyGame('one position a line', 'next(positions, None), next(positions, None)', 'int(input()), int(input())'),
    pyGame('another prompt', 'Choose positions:', 'Pick two:', keyboard),
    pyGame('another refusal', 'Invalid Selection!', 'Invalid selection', keyboard),
    pyGame('quitting after a refusal', 'Selection!")', 'Selection!")\n            sys.exit()', keyboard),
    pyGame('checking only the first position', 'not one or not two', 'not one', keyboard),
    pyGame('no space before the comma', ' , {', ', {', only('Spacing')),
    pyGame('printing before checking', /(self._board.check_match\(a, b\))(\s+)(self._board.print_board\(\))/, '$3$2$1'),
  ],
};
