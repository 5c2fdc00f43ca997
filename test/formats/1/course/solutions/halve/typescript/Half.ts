export class Half {
  static of(n: number) { return Math.floor(n / 2); }
}
