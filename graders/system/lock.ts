import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { isFile, removeFile } from './files';
import { hashOf } from './hash';

export type Lock = { release(): void } | { heldBy: { file: string; pid: string } };

/**
 * Takes the lock of that name in a folder, or says who has it. A process writes its own file before
 * it looks for others, so two cannot both win. The lock of a process that has died is removed.
 */
export function tryLock(folder: string, name: string): Lock {
  const host = hashOf(hostname()).slice(0, 8);
  const own = `.${name}-${host}-${process.pid}-${randomBytes(4).toString('hex')}`;
  const remove = (file: string): void => removeFile(join(folder, file));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, own), '');
  for (const file of readdirSync(folder)) {
    const [, lock, owner, pid = ''] = /^\.(.+)-(\w+)-(\d+)-\w+$/.exec(file) ?? [];
    if (lock !== name || file === own) continue;
    if (owner !== host || isRunning(Number(pid))) {
      remove(own);
      return { heldBy: { file, pid } };
    }
    remove(file);
  }
  return { release: () => remove(own) };
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process that nobody has reaped yet still answers.
    const stat = `/proc/${pid}/stat`;
    return !(isFile(stat) && /\) Z /.test(readFileSync(stat, 'utf8')));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
