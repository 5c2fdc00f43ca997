# What the statement leaves open, or does not ask for.

- file: Board.java
  in: Board.checkMatch
  from: 'if (a != b && first.equals(second)) {'
  to: 'if (first.equals(second)) {'
  reason: &twice The statement says that naming one position twice is never graded.

- file: Board.ts
  in: Board.checkMatch
  from: 'if (a !== b && first.equals(second)) this.matchedImages.add(first.getImage());'
  to: 'if (first.equals(second)) this.matchedImages.add(first.getImage());'
  reason: *twice

- file: board.py
  in: Board.check_match
  from: 'if a != b and first == second:'
  to: 'if first == second:'
  reason: *twice

- file: Tile.java
  in: Tile.hashCode
  reason: &hash The statement does not ask for a tile to have a hash.

- file: tile.py
  in: Tile.__hash__
  reason: *hash

- file: Board.ts
  in: Board.tileAt
  from: 'if (tile === undefined) throw new RangeError(`Position ${pos} is off the board.`);'
  to:
    - 'if (false) throw new RangeError(`Position ${pos} is off the board.`);'
    - 'if (tile === undefined) {}'
  reason: Only pickTile has to cope with a position off the board.

- file: Board.ts
  in: Board.shuffleIn
  from: 'const place = Math.floor(Math.random() * (this.tiles.length + 1));'
  to:
    - 'const place = Math.ceil(Math.random() * (this.tiles.length + 1));'
    - 'const place = Math.floor(Math.random() * (this.tiles.length + 2));'
    - 'const place = Math.floor(Math.random() * (this.tiles.length + 0));'
  reason: >-
    The images come in random order, so every layout can still be dealt. The statement asks that a
    pair can end up anywhere, and not for even odds.

- file: FixdLenStringList.java
  in: FixdLenStringList.getString
  from: 'return strings.get(x);'
  to: 'return null;'
  reason: &list The list earns no points of its own here, and dealing does not depend on this.

- file: fixd_len_string_list.py
  in: FixdLenStringList.get_string
  from: 'return self._strings[x]'
  to: 'pass'
  reason: *list

- file: FixdLenStringList.ts
  in: FixdLenStringList.getString
  from: 'if (entry === undefined) throw new RangeError(`The list has no string at ${x}.`);'
  to:
    - 'if (false) throw new RangeError(`The list has no string at ${x}.`);'
    - 'if (entry === undefined) {}'
  reason: *list

# These behave exactly as the reference does.

- file: Board.java
  in: Board.printBoard
  from: 'if ((pos + 1) % side == 0) {'
  to: 'if ((pos + 1) % side <= 0) {'
  reason: The remainder is never negative.

- file: Board.ts
  in: Board.shuffleIn
  from: 'this.tiles.splice(place, 0, tile);'
  to: 'this.tiles.splice(place, -1, tile);'
  reason: A negative count removes nothing, as 0 does.

- file: board.py
  in: Board.print_board
  from: 'for start in range(0, len(cells), self._side):'
  to: 'for start in range(0, len(cells) - 1, self._side):'
  reason: The side is even, so no row starts at the last cell.
