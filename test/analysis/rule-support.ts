import { evaluateRule, ruleSchema, toRule } from '../../graders/analysis/rules';
import { KNOWN_LANGUAGES } from '../../graders/languages';

/** Judges files given by path. A path in `helpers` or `course` has that standing. */
export function judge(
  written,
  files: Record<string, string>,
  options: Record<string, string[]> = {},
) {
  const { helpers = [], course = [], missing = [], rejected = [] } = options;
  // A header may be of either C or C++.
  const first = Object.keys(files).find((path) => !path.endsWith('.h'));
  const language = KNOWN_LANGUAGES.find(({ extensions }) =>
    extensions.some((end) => first.endsWith(end)),
  );
  return evaluateRule(toRule(ruleSchema.parse(written)), {
    language,
    sources: Object.entries(files).map(([path, text]) => ({
      path,
      text,
      origin: course.includes(path) ? 'course' : 'student',
      shownAs: `src/${path}`,
      ...(helpers.includes(path) && { helper: true }),
    })),
    missing,
    errors: rejected.map((file) => ({ file, line: 2, message: 'it is wrong\nin detail' })),
  });
}

export async function statusOf(...args: Parameters<typeof judge>) {
  return (await judge(...args)).status;
}
