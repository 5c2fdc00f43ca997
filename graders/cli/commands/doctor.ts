import { printable } from '../../reports/printable';
import { renderTable } from '../../reports/terminal/table';
import { command, EXIT } from '../command';

export const doctor = command({
  name: 'doctor',
  summary: 'Show what this machine can run and isolate',
  positionals: {},
  options: {},
  examples: { 'See what is installed, and how to get the rest': '' },

  async run(_, context) {
    const { diagnose } = require('../../engine/diagnose') as typeof import('../../engine/diagnose');
    const { KNOWN_LANGUAGES } = require('../../languages') as typeof import('../../languages');
    const { definedLanguages } =
      require('../../course/defined-languages') as typeof import('../../course/defined-languages');
    const { listedPackages } =
      require('../../course/listed-packages') as typeof import('../../course/listed-packages');
    const course = context.course({ orBundled: true });
    const wanted = [...KNOWN_LANGUAGES, ...definedLanguages(course)];
    const packages = await listedPackages(course);
    const diagnosis = await context.withGrader({}, (grader) => diagnose(grader, wanted));
    const { katabook, languages, sandbox } = diagnosis;
    const found = languages.map(({ id, version, executable }) => [
      id,
      version ?? 'not found',
      executable ?? '',
    ]);
    const rows = [
      // Exercises may define one language in several ways, with the same tool.
      ...new Map(found.map((row) => [row.join(), row])).values(),
      ['sandbox', sandbox.name, sandbox.problem ? 'limits alone' : 'passed its probe'],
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
    const problems = [...languages, sandbox].flatMap(({ problem }) =>
      problem ? `\n${printable(problem)}\n` : [],
    );
    context.report(
      { format: 1, katabook, languages, sandbox, packages },
      () =>
        renderTable(['For', 'Found', 'Detail'], rows, context.display) +
        [...new Set(problems)].join(''),
    );
    return EXIT.success;
  },
});
