import { once } from 'node:events';
import { userInfo } from 'node:os';
import { UsageError } from '../../model/errors';
import { printable } from '../../reports/printable';
import { command, EXIT } from '../command';
import { exerciseId, flag, required, text } from '../parameters';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export const mark = command({
  name: 'mark',
  summary: 'Mark a graded class by hand, in your browser',
  positionals: { id: required(exerciseId) },
  options: {
    results: required(text('The folder that "grade" wrote')),
    by: text('The marker, who has a file of their own; by default your user name'),
    'hide-names': flag("Keep students' names and ids off the page"),
    port: {
      type: 'number',
      requiresArg: true,
      describe: 'The port on this machine; by default the last one used, or a free one',
    },
    'no-open': flag('Print the address, and start no browser'),
  },
  examples: {
    'Mark a class': 'chess --results results',
    'Mark without seeing whose work it is': 'chess --results results --by ann --hide-names',
  },

  async run(given, context) {
    const { startMarking } = require('../../marking') as typeof import('../../marking');
    const { id, port } = given;
    const by = (given.by ?? userInfo().username).trim();
    if (!/[\p{L}\p{N}]/u.test(by)) throw new UsageError('--by should be a name, such as ann.');
    if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port < 65536))
      throw new UsageError('--port should be a whole number, from 0 to 65535.');
    const [course, results] = [context.course(), context.path(given.results)];
    const marking = await startMarking({
      course,
      id,
      results,
      by,
      port,
      hideNames: given['hide-names'],
    });

    // A second signal ends it at once. The marks are saved either way.
    const stopped = new AbortController();
    const { signal } = stopped;
    const stopping = Promise.race(STOP_SIGNALS.map((name) => once(process, name, { signal })));
    const { url, state } = marking;
    context.reportLine({ format: 1, exercise: id, url, by, file: state.sheet });
    context.say(
      printable(
        `Marking ${id} as ${by}, into ${state.sheet}. The page is at\n\n  ${url}\n\nEach mark is saved at once. Stop with Ctrl-C.\n`,
      ),
    );
    for (const problem of state.problems) context.warn(`Warning: ${problem}`);
    if (context.terminal.stdout.isTTY && !given['no-open']) marking.openBrowser();
    await stopping;
    stopped.abort();

    const { error } = await marking.close();
    if (error) {
      context.warn(
        `The marks are saved, but ${given.results} does not have them all yet.\n${error}`,
      );
      context.warn(context.next('apply them', 'grade', id, '--out', given.results).join('\n'));
      return EXIT.usage;
    }
    context.say(
      printable(`\nThe scores, feedback and upload in ${given.results} have every mark.\n`),
    );
    return EXIT.success;
  },
});
