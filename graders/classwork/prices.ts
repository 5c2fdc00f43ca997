// What the marks that name no maximum are out of. The results cannot always say: work that is
// missing, ungraded or passed over has no result with its cases in it.

import * as z from 'zod';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { type EarlierPrices, type Mark, maxFor, pricesIn } from './marks';
import { GIVEN, type OutFolder } from './out-folder';

const PRICES = `${GIVEN}/prices.json`;

/** An empty name is the total. */
const pricesSchema = z.object({
  cases: z.array(z.tuple([z.string(), z.number()])),
  marks: z.array(z.tuple([z.string(), z.number()])),
});

export class Prices {
  private readonly cases: Map<string, number>;
  private readonly marks: Map<string, number>;
  private readonly read = new Map<string, number>();

  constructor(
    private readonly out: OutFolder,
    private readonly exercise: Exercise,
  ) {
    const stored = out.readJson(PRICES, pricesSchema);
    this.cases = new Map(stored?.cases);
    this.marks = new Map(stored?.marks);
  }

  /** A folder that has kept no prices yet goes by the student's earlier result. */
  before(mark: Mark, earlier: Result | undefined): EarlierPrices {
    const { last, first } = pricesIn(earlier, mark);
    return {
      last: this.cases.get(mark.case ?? '') ?? last,
      first: this.marks.get(keyOf(mark)) ?? first,
    };
  }

  /** Notes what a priced mark is out of. */
  add(mark: Mark): void {
    if (mark.points !== undefined)
      this.read.set(keyOf(mark), mark.marked?.max ?? maxFor(mark.case, this.exercise));
  }

  save(): void {
    const names = [undefined, ...this.exercise.cases.map(({ name }) => name)];
    const cases = names.map((name) => [name ?? '', maxFor(name, this.exercise)]);
    this.out.writeJson(PRICES, { cases, marks: [...this.read] });
  }
}

function keyOf({ student, case: name = '', marked, points }: Mark): string {
  return JSON.stringify([student, name, marked?.points ?? points]);
}
