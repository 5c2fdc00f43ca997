import { printable } from '../../reports/printable';
import { command, engine, EXIT } from '../command';

export const doctor = command({
  usage: 'doctor',
  summary: 'Show what this machine can run and isolate',
  options: (yargs) => yargs,

  async run(_, context) {
    const { diagnose, renderTable } = engine();
    const { KNOWN_LANGUAGES } = require('../../languages') as typeof import('../../languages');
    const { definedLanguages } =
      require('../../course/defined-languages') as typeof import('../../course/defined-languages');
    const wanted = [...KNOWN_LANGUAGES, ...definedLanguages(context.course({ orBundled: true }))];
    const diagnosis = await context.withGrader({}, (grader) => diagnose(grader, wanted));
    const { languages, sandbox } = diagnosis;
    const found = languages.map(({ id, version, executable }) => [
      id,
      version ?? 'not found',
      executable ?? '',
    ]);
    const rows = [
      // Exercises may define one language in several ways, with the same tool.
      ...new Map(found.map((row) => [row.join(), row])).values(),
      ['sandbox', sandbox.name, sandbox.problem ? 'limits alone' : 'passed its probe'],
    ];
    const problems = [...languages, sandbox].flatMap(({ problem }) =>
      problem ? `\n${printable(problem)}\n` : [],
    );
    context.report(
      { format: 1, ...diagnosis },
      () =>
        renderTable(['For', 'Found', 'Detail'], rows, context.look) +
        [...new Set(problems)].join(''),
    );
    return EXIT.success;
  },
});
