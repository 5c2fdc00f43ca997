import { printableLine } from '../../reports/printable';
import { chosenJobs } from '../choices';
import { command, EXIT, jobsOption, textOption } from '../command';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export const worker = command({
  usage: 'worker',
  summary: 'Grade what "grade --queue" hands out, until stopped',
  options: (yargs) =>
    yargs
      .option('queue', { ...textOption('The redis:// or rediss:// URL'), demandOption: true })
      .option('jobs', jobsOption)
      .example('katabook worker --queue redis://localhost:6379', ''),

  async run(options, context) {
    const { settingsOf, work } = require('../../queue') as typeof import('../../queue');
    const { address } = settingsOf(options.queue, context.terminal.env);
    const stop = new AbortController();
    const onSignal = (): void => {
      // A second signal then ends it at once, and its jobs go to the other workers.
      for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
      context.warn('Finishing the jobs under way.');
      stop.abort();
    };

    const done = await context.withGrader({ jobs: chosenJobs(options.jobs) }, (grader) =>
      work(grader, address, {
        signal: stop.signal,
        warn: (message) => context.warn(message),
        onReady({ engine, sandbox, jobs, runtimes }) {
          for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
          context.reportLine({ format: 1, queue: address.shown, engine, sandbox, jobs, runtimes });
          const has = printableLine(Object.values(runtimes).join(', '));
          context.say(
            `Katabook ${engine}, in ${sandbox}, with ${has}.\nReady for jobs from ${address.shown}, ${jobs} at a time.\n`,
          );
        },
      }),
    );
    context.say(`Stopped. Jobs done: ${done}.\n`);
    return EXIT.success;
  },
});
