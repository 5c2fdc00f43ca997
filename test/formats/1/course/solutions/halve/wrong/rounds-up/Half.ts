export class Half {
  static of(n: number) { return Math.ceil(n / 2); }
}
