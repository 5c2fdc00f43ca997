import type { SingleBar } from 'cli-progress';
import { printableLine } from '../reports/printable';
import type { Terminal } from './context';

/** In a log, where a bar cannot be redrawn, a line is printed this often. */
const LOG_INTERVAL_MS = 10_000;

export function progressBar({ stderr }: Terminal): {
  update(done: number, total: number): void;
  stop(): void;
} {
  let bar: SingleBar | undefined;
  return {
    update(done, total) {
      if (!bar) {
        const { SingleBar } = require('cli-progress') as typeof import('cli-progress');
        const left = (eta: number, started: boolean): string =>
          started && Number.isFinite(eta) ? `, about ${duration(eta)} left` : '';
        bar = new SingleBar({
          stream: stderr,
          noTTYOutput: true,
          notTTYSchedule: LOG_INTERVAL_MS,
          clearOnComplete: stderr.isTTY === true,
          // A kill would otherwise leave the terminal with wrapping turned off.
          linewrap: true,
          etaBuffer: 50,
          format: (_, { progress, value, total, eta }) => {
            const filled = '█'.repeat(Math.round(progress * 30));
            const drawn = stderr.isTTY ? `${filled.padEnd(30, '░')} ` : '';
            return `Grading ${drawn}${value} of ${total}${left(eta, value > 0 && value < total)}`;
          },
        });
        bar.start(total, 0);
      }
      bar.update(done);
    },
    stop: () => bar?.stop(),
  };
}

/** One line that is drawn over itself, so that a run of timeouts does not look like a hang. Only a terminal gets it. */
export function statusLine({ stderr, env }: Terminal): { show(text: string): void; clear(): void } {
  const show = (text: string): void => {
    if (stderr.isTTY && env.TERM !== 'dumb')
      stderr.write(`\r\x1b[K${printableLine(text).slice(0, (stderr.columns || 80) - 1)}`);
  };
  return { show, clear: () => show('') };
}

function duration(seconds: number): string {
  return seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}
