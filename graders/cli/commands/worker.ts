import { printableLine } from '../../reports/printable';
import { command, EXIT } from '../command';
import { loadQueue } from '../load-queue';
import { chosenJobs, jobsOption, required, text } from '../parameters';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export const worker = command({
  name: 'worker',
  summary: 'Grade what "grade --queue" hands out, until stopped',
  positionals: {},
  options: { queue: required(text("The queue's redis:// or rediss:// URL")), jobs: jobsOption },
  examples: { 'Work for a queue on this machine': '--queue redis://localhost:6379' },

  async run(given, context) {
    const { settingsOf, work } = loadQueue();
    const { address } = settingsOf(given.queue, context.terminal.env);
    const stop = new AbortController();
    const onSignal = (): void => {
      // A second signal then ends it at once, and its jobs go to the other workers.
      for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
      context.warn('Finishing the jobs under way.');
      stop.abort();
    };

    const done = await context.withGrader({ jobs: chosenJobs(given.jobs) }, (grader) =>
      work(grader, address, {
        signal: stop.signal,
        warn: (message) => context.warn(message),
        onReady({ engine, sandbox, jobs, runtimes }) {
          for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
          context.reportLine({
            format: 1,
            queue: address.shown,
            katabook: engine,
            sandbox,
            jobs,
            runtimes,
          });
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
