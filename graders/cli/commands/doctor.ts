import type { Grader } from '../../engine/grader';
import type { Language } from '../../languages/language';
import { printable } from '../../reports/printable';
import { renderTable } from '../../reports/terminal/table';
import { command, EXIT } from '../command';
import type { Context } from '../context';
import { flag } from '../parameters';
import { statusLine } from '../progress';
import type { Verdict } from '../self-test/grade';

export const doctor = command({
  name: 'doctor',
  summary: 'Show what this machine can run and isolate',
  positionals: {},
  options: { 'self-test': flag('Also grade a small built-in class in each language') },
  examples: {
    'See what is installed, and how to get the rest': '',
    'Make a report to paste into a bug': '--self-test',
  },

  async run(given, context) {
    const { diagnose } = require('../../engine/diagnose') as typeof import('../../engine/diagnose');
    const { KNOWN_LANGUAGES } = require('../../languages') as typeof import('../../languages');
    const { definedLanguages } =
      require('../../course/defined-languages') as typeof import('../../course/defined-languages');
    const { listedPackages } =
      require('../../course/listed-packages') as typeof import('../../course/listed-packages');
    const course = context.course({ orBundled: true });
    const wanted = [...KNOWN_LANGUAGES, ...definedLanguages(course)];
    const packages = await listedPackages(course);
    const { diagnosis, detail, verdicts } = await context.withGrader({}, async (grader) => {
      const diagnosis = await diagnose(grader, wanted);
      const installed = KNOWN_LANGUAGES.filter((_, index) => !diagnosis.languages[index]?.problem);
      const verdicts = given['self-test']
        ? await runSelfTest(grader, installed, context)
        : undefined;
      return { diagnosis, detail: (await grader.sandbox()).detail, verdicts };
    });
    const { katabook, languages, sandbox } = diagnosis;
    const found = languages.map(({ id, version, executable }) => [
      id,
      version ?? 'not found',
      executable ?? '',
    ]);
    const rows = [
      // Exercises may define one language in several ways, with the same tool.
      ...new Map(found.map((row) => [row.join(), row])).values(),
      [
        'sandbox',
        sandbox.name,
        sandbox.problem ? 'limits alone' : ['passed its probe', detail ?? []].flat().join(', '),
      ],
      ...packages.map(({ exercise, language, versions, folder }) => [
        `${exercise}, ${language}`,
        versions
          ? Object.entries(versions)
              .map((pair) => pair.join(' '))
              .join(', ')
          : 'packages, not locked yet',
        folder ? 'installed' : `not installed yet: katabook verify ${exercise}`,
      ]),
    ];
    const ownWork = 'Your own work runs all the same. Grading the work of others needs a sandbox.';
    const advice = { problem: sandbox.problem && `${ownWork} ${sandbox.problem}` };
    const problems = [...languages, advice].flatMap(({ problem }) =>
      problem ? `\n${printable(problem)}\n` : [],
    );
    const { describeMachine, renderSelfTest } =
      require('../self-test/report') as typeof import('../self-test/report');
    const selfTest = verdicts && { machine: describeMachine(), verdicts };
    context.report(
      { format: 1, katabook, languages, sandbox, packages, selfTest },
      () =>
        renderTable(['For', 'Found', 'Detail'], rows, context.display) +
        [...new Set(problems)].join('') +
        (verdicts ? renderSelfTest(katabook, verdicts, context.display) : ''),
    );
    return verdicts?.some(({ outcome }) => outcome === 'wrong') ? EXIT.failure : EXIT.success;
  },
});

function runSelfTest(grader: Grader, languages: Language[], context: Context): Promise<Verdict[]> {
  const { selfTest } = require('../self-test/grade') as typeof import('../self-test/grade');
  const status = statusLine(context.terminal);
  return selfTest(grader, languages, ({ name }) =>
    status.show(`Grading a class in ${name}`),
  ).finally(status.clear);
}
