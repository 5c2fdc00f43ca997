import { expect } from 'chai';
import type { Result } from '../../graders/model/result';
import type { Files } from '../support/files';
import { grade, type ExerciseFiles } from '../support/grade';

export interface Options extends Partial<ExerciseFiles> {
  /** The exercise's `files`. By default, all that are handed in. */
  files?: string[];
  setup?: object;
}

/** What a script evaluates, a script of several statements, or a case with a name. */
export type Probes = Record<string, string | RegExp | [object, string | RegExp]>;

/**
 * Grades one case for each probe, and expects what it printed, or `status: message` where it was
 * stopped. A bare status stands for any message.
 */
export async function expectOutcomes(
  handedIn: Files,
  probes: Probes,
  { files = Object.keys(handedIn), setup, ...rest }: Options = {},
): Promise<Result> {
  const cases = Object.entries(probes).map(([name, probe]) => ({
    name,
    ...(Array.isArray(probe)
      ? probe[0]
      : { script: name.endsWith(';') ? name : `console.log(${name});` }),
    // No output matches, so that the result shows what was printed.
    stdout: 'never printed',
  }));
  const exercise = JSON.stringify({ languages: { java: { files, ...setup } } });
  const result = await grade(handedIn, { exercise, cases: JSON.stringify(cases), ...rest });
  expect(result.reason).to.equal(null);

  const wrong = Object.entries(probes).flatMap(([name, probe], index) => {
    const wanted = Array.isArray(probe) ? probe[1] : probe;
    const { status, message, actual = '' } = result.cases[index]!.parts[0]!;
    const got = status === 'failed' ? actual.trimEnd() : `${status}: ${message}`;
    const isRight = typeof wanted === 'string' ? [got, status].includes(wanted) : wanted.test(got);
    return isRight ? [] : [`${name} gave ${JSON.stringify(got)}, not ${wanted}`];
  });
  if (wrong.length > 0) expect.fail(wrong.join('\n'));
  return result;
}

export function errorPlaces(result: Result): string[] {
  return result.compileErrors.map(({ file, line }) => `${file}:${line}`);
}
