import * as z from 'zod';
import { jsonIn } from './documents';
import type { ReportedTest, TestFormat } from './format';

const number = z.union([z.number(), z.string().trim().min(1).transform(Number).pipe(z.number())]);
const text = z.coerce.string().nullish();
const common = { score: number.nullish(), output: text, visibility: text };
const testSchema = z.object({
  ...common,
  name: text,
  number: text,
  max_score: number.nullish(),
  status: text,
});
const resultsSchema = z
  .object({ ...common, tests: z.array(testSchema).optional() })
  .refine(({ score, tests }) => tests !== undefined || typeof score === 'number');

/** Gradescope's `results.json`. */
export const gradescope: TestFormat = {
  isScored: true,
  read(written) {
    const results = jsonIn(written, resultsSchema);
    if (!results) return undefined;
    const { tests = [], score, output, visibility } = results;
    // A report with nothing but a total is one test.
    const all = results.tests || score == null ? tests : [{ name: 'Score', score, output }];
    return {
      tests: all.map((test) => testOf({ visibility, ...test })),
      total: score ?? undefined,
      message: output ?? undefined,
    };
  },
};

function testOf(test: z.infer<typeof testSchema>): ReportedTest {
  const { score, max_score: max, status, output, visibility } = test;
  const name = [test.number, test.name].filter(Boolean).join(' ') || 'Test';
  const hasPassed = status ? status === 'passed' : (score ?? 0) >= (max ?? 0);
  return {
    key: name,
    name,
    outcome: hasPassed ? 'passed' : 'failed',
    message: output ?? undefined,
    score: score ?? 0,
    max: max ?? undefined,
    ...((visibility ?? 'visible') !== 'visible' && { hidden: true }),
  };
}
