export class Faulty {
  static limit = fail();

  static one() { return 1; }
  static two() { return 2; }
}

function fail(): number {
  throw new Error('bad start'); // fails to load here
}
