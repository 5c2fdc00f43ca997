import { seededRandom, seedFrom } from '../../graders/runtime/protocol/seeds';

/** Seeded choices, so that a failure names the seed that repeats it. */
export class Dice {
  private readonly random: () => number;

  constructor(...seed: (string | number)[]) {
    this.random = seededRandom(seedFrom(...seed));
  }

  below(bound: number): number {
    return Math.floor(this.random() * bound);
  }

  oneOf<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }
}
