import { printableLine } from '../reports/printable';
import type { Terminal } from './context';

/** In a log, where a bar cannot be redrawn, a line is printed this often. */
const LOG_INTERVAL_MS = 10_000;
const BAR_WIDTH = 30;

export function progressBar(terminal: Terminal): {
  update(done: number, total: number): void;
  stop(): void;
} {
  const status = statusLine(terminal);
  // The pace is that of the latest steps, since the first may all come from the cache.
  const recent: { done: number; at: number }[] = [];
  let loggedAt = -Infinity;
  return {
    update(done, total) {
      const at = performance.now();
      if (done === 0) recent.length = 0;
      if (recent.push({ done, at }) > 50) recent.shift();
      const seconds = ((total - done) * (at - recent[0]!.at)) / (done - recent[0]!.done) / 1000;
      const left = seconds > 0 && seconds < Infinity ? `, about ${duration(seconds)} left` : '';
      const bar = '█'.repeat((BAR_WIDTH * done) / (total || 1)).padEnd(BAR_WIDTH, '░');
      status.show(`Grading ${bar} ${done} of ${total}${left}`);
      if (status.isShown || (done < total && at - loggedAt < LOG_INTERVAL_MS)) return;
      terminal.stderr.write(`Grading ${done} of ${total}${left}\n`);
      loggedAt = at;
    },
    stop: status.clear,
  };
}

/** One line that is drawn over itself, so that a run of timeouts does not look like a hang. Only a terminal gets it. */
export function statusLine({ stderr, env }: Terminal): {
  isShown: boolean;
  show(text: string): void;
  clear(): void;
} {
  const isShown = stderr.isTTY === true && env.TERM !== 'dumb';
  const show = (text: string): void => {
    if (isShown)
      stderr.write(`\r\x1b[K${printableLine(text).slice(0, (stderr.columns || 80) - 1)}`);
  };
  return { isShown, show, clear: () => show('') };
}

function duration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
