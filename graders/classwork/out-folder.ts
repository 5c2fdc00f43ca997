import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { messageOf, UsageError } from '../model/errors';
import type { Result } from '../model/result';
import { explainFileError, isFile, isFolder } from '../system/files';
import { hashOf } from '../system/hash';
import { isDraft, writeAtomically } from '../system/write-atomically';
import { writeInPieces } from '../system/write-in-pieces';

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

  write(name: string, content: string | Uint8Array): void {
    this.attempt(name, (path) => {
      // An unchanged regrade then touches nothing.
      if (!isFile(path) || !readFileSync(path).equals(Buffer.from(content)))
        writeAtomically(path, content);
    });
  }

  /** The same, for a file that is too large to hold. */
  writePieces(name: string, pieces: Iterable<string>): void {
    this.attempt(name, (path) => writeInPieces(path, pieces));
  }

  remove(name: string): void {
    rmSync(this.path(name), { force: true });
  }

  /** Each run leaves its own mark and then looks for others, so two that start together cannot both go on. */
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
      for (const name of this.names(subfolder).filter(isDraft)) this.remove(join(subfolder, name));
    }
  }

  release(): void {
    if (this.lock) this.remove(this.lock);
  }

  /** The results of the last finished run. */
  earlierResults(exercise?: string): Result[] {
    const path = this.path('results.json');
    if (!isFile(path)) return [];
    let stored: { format?: unknown; exercise?: unknown; submissions?: Result[] };
    try {
      stored = JSON.parse(readFileSync(path, 'utf8').replace(/^\ufeff/, ''));
      if (stored.format !== 1) throw new Error('it is not in format 1');
      if (
        !stored.submissions?.every(
          ({ student, cases }) => student.id !== undefined && Array.isArray(cases),
        )
      ) {
        throw new Error('it lists no submissions');
      }
    } catch (error) {
      throw new UsageError(
        `${path} is not a results file that this version can read (${messageOf(error)}). Move it away, or use another --out.`,
      );
    }
    if (exercise !== undefined && stored.exercise !== exercise) {
      throw new UsageError(
        `${this.folder} holds the results of ${stored.exercise}. Give ${exercise} its own --out.`,
      );
    }
    return stored.submissions;
  }

  private attempt(name: string, write: (path: string) => void): void {
    try {
      write(this.path(name));
    } catch (error) {
      throw new UsageError(
        `${this.path(name)} cannot be written: ${explainFileError(error)}. Mend that, and the same command goes on from here.`,
      );
    }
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
