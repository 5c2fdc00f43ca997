import type { Convention } from './convention';

const DECORATORS = /^(weight|partial_credit|visibility|hide_errors|number|leaderboard)$/;
const RUNNER_VISIBILITY = /\bJSONTestRunner\([^)]*\bvisibility\s*=\s*['"](\w+)/;

/** Gradescope's decorators for unittest. */
export const gradescopeUtils: Convention = {
  sign: /autograder_utils|__weight__/,

  read(marks, texts) {
    const ofRunner = texts.flatMap((text) => RUNNER_VISIBILITY.exec(text)?.[1] ?? [])[0];
    if (!ofRunner && !marks.some(({ name }) => DECORATORS.test(name))) return undefined;
    // The outermost decorator is applied last.
    const valueOf = (...names: string[]): string | undefined =>
      marks.find(({ name }) => names.includes(name))?.values[0];
    const weight = valueOf('weight', 'partial_credit');
    return {
      weight: weight === undefined ? undefined : Number(weight),
      hidden: (valueOf('visibility') ?? ofRunner ?? 'visible') !== 'visible',
      title: valueOf('docstring'),
      says: valueOf('hide_errors'),
      isNoTest: valueOf('leaderboard') !== undefined,
    };
  },
};
