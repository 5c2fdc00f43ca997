import { expect } from 'chai';
import { spawn } from 'node:child_process';

export const LONGEST_MS = 900_000;
/** It ends by itself in time, and as soon as its parent is gone. */
const BUSY_LOOP = `
  const [end, parent] = [Date.now() + ${LONGEST_MS}, ${process.pid}];
  while (Date.now() < end) {
    for (const until = Date.now() + 200; Date.now() < until; );
    process.kill(parent, 0);
  }`;

export async function besideBusyProcesses<T>(count: number, action: () => Promise<T>): Promise<T> {
  const busy = Array.from({ length: count }, () =>
    spawn(process.execPath, ['-e', BUSY_LOOP], { stdio: 'ignore', env: {} }),
  );
  try {
    const outcome = await action();
    expect(
      busy.map(({ exitCode }) => exitCode),
      'all still busy',
    ).to.eql(Array(count).fill(null));
    return outcome;
  } finally {
    for (const child of busy) child.kill('SIGKILL');
  }
}
