import { printable } from '../../reports/printable';
import { command, engine, EXIT } from '../command';

export const doctor = command({
  usage: 'doctor',
  summary: 'Show what this machine can run and isolate',
  options: (yargs) => yargs,

  async run(_, context) {
    const { diagnose, renderTable } = engine();
    const diagnosis = await context.withGrader({}, diagnose);
    const { languages, sandbox } = diagnosis;
    const rows = [
      ...languages.map(({ id, version, executable }) => [
        id,
        version ?? 'not found',
        executable ?? '',
      ]),
      ['sandbox', sandbox.name, sandbox.problem ? 'limits alone' : 'passed its probe'],
    ];
    const problems = [...languages, sandbox].flatMap(({ problem }) =>
      problem ? `\n${printable(problem)}\n` : [],
    );
    context.report(
      { format: 1, ...diagnosis },
      () => renderTable(['For', 'Found', 'Detail'], rows, context.look) + problems.join(''),
    );
    return EXIT.success;
  },
});
