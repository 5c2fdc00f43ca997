import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { UsageError } from '../model/errors';
import { unwritable, isFile, isFolder } from '../system/files';
import { hashOf } from '../system/hash';
import { type Content, isTemporaryFile, writeAtomically } from '../system/write-atomically';

const LOCK = /^\.lock-(\w+)-(\d+)-\w+$/;

export const SOURCES = '.cache/sources';

/** The folder that `grade` writes to. */
export class OutFolder {
  private lock?: string;

  constructor(readonly folder: string) {}

  path(name: string): string {
    return join(this.folder, name);
  }

  names(subfolder = '.'): string[] {
    return isFolder(this.path(subfolder)) ? readdirSync(this.path(subfolder)) : [];
  }

  write(name: string, content: Content): void {
    const path = this.path(name);
    try {
      writeAtomically(path, content);
    } catch (error) {
      throw unwritable(path, error, 'Mend that, and the same command goes on from here.');
    }
  }

  remove(name: string): void {
    rmSync(this.path(name), { force: true });
  }

  /** Locks the folder. A run writes its lock before it looks for others, so two cannot both win. */
  claim(): void {
    const host = hashOf(hostname()).slice(0, 8);
    this.lock = `.lock-${host}-${process.pid}-${randomBytes(4).toString('hex')}`;
    this.write(this.lock, '');
    for (const name of this.names().filter((other) => other !== this.lock)) {
      const [, owner, pid] = LOCK.exec(name) ?? [];
      if (owner === undefined) continue;
      if (owner !== host || isRunning(Number(pid))) {
        this.release();
        throw new UsageError(
          `Another run (process ${pid}) is writing to ${this.folder}. Wait for it, or use another --out. If it is gone, delete ${name} there.`,
        );
      }
      this.remove(name);
    }
    for (const subfolder of ['.', '.cache', SOURCES, 'feedback']) {
      for (const name of this.names(subfolder).filter(isTemporaryFile))
        this.remove(join(subfolder, name));
    }
  }

  release(): void {
    if (this.lock) this.remove(this.lock);
  }
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
  // A killed process that nobody has reaped yet still answers.
  return !(isFile(`/proc/${pid}/stat`) && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')));
}
