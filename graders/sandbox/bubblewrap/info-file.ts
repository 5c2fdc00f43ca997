import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GraderFault, messageOf } from '../../model/errors';

/**
 * A nameless file in which bubblewrap reports on the sandbox that it has made. A pipe would break
 * if the grader died just then, and the sandbox's first process would wait for ever.
 */
export class InfoFile {
  readonly descriptor: number;

  constructor() {
    const path = join(tmpdir(), `katabook-${randomUUID()}`);
    try {
      this.descriptor = openSync(path, 'wx+', 0o600);
      unlinkSync(path);
    } catch (error) {
      throw new GraderFault(`Cannot make a file in ${tmpdir()}: ${messageOf(error)}`);
    }
  }

  /** The host's pid of the sandbox's first process. */
  initPid(): number {
    const bytes = Buffer.alloc(1024);
    readSync(this.descriptor, bytes, { position: 0 });
    const pid = /"child-pid":\s*(\d+)/.exec(bytes.toString())?.[1];
    if (!pid) throw new Error('bubblewrap did not say which process it started');
    return Number(pid);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
