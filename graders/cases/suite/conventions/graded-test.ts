import type { Convention } from './convention';

/** `@GradedTest` of jh61b, jgrade and jgrade2. Its package has had many names, so any will do. */
export const gradedTest: Convention = {
  sign: /\bGradedTest\b/,

  read(marks) {
    const values = marks.find(({ name }) => name === 'GradedTest')?.values;
    if (!values) return undefined;
    const { max_score, points, visibility = 'visible', name = '' } = values;
    return {
      weight: Number(max_score ?? points ?? 1),
      hidden: visibility.toLowerCase() !== 'visible',
      title: /^(unnamed test)?$/i.test(name) ? undefined : name,
    };
  },
};
