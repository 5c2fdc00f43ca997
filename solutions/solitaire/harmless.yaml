- file: Person.java
  in: Person
  from: 'private static final int UNKNOWN_AGE = -1;'
  to: 'private static final int UNKNOWN_AGE = -0;'
  reason: &age The statement gives full marks for a default age of -1 or 0.

- file: Person.ts
  from: 'const UNKNOWN_AGE = -1;'
  to: 'const UNKNOWN_AGE = -0;'
  reason: *age

- file: person.py
  from: 'UNKNOWN_AGE = -1'
  to: 'UNKNOWN_AGE = -0'
  reason: *age

- file: Player.java
  in: Player.getRanking
  from: 'if (played == 0) {'
  to: 'if (played <= 0) {'
  reason: &played It differs only for a negative number of games, which no player can have.

- file: Player.ts
  in: Player.getRanking
  from: 'if (this.played === 0) return 0;'
  to: 'if (this.played <= 0) return 0;'
  reason: *played

- file: player.py
  in: Player.get_ranking
  from: 'if self._played == 0:'
  to: 'if self._played <= 0:'
  reason: *played
