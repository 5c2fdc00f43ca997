import { randomBytes, randomInt, randomUUID } from 'node:crypto';

export class Dice {
  static shared() { return Math.random(); }
  static own() { return randomInt(2 ** 40) / 2 ** 40; }

  static everySource() {
    const bytes = crypto.getRandomValues(new Uint8Array(8));
    return [Dice.shared(), Dice.own(), randomUUID(), crypto.randomUUID(), bytes, randomBytes(8).toString('hex')].map(String);
  }
}
