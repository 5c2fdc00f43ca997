import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { GraderFault, messageOf } from '../../model/errors';
import type { Child } from '../child';
import type { Usage } from '../sandbox';
import type { ProcessTree } from '../guest';

/** A process tree on Windows. Only the guest's own process is measured. */
export class WindowsTree implements ProcessTree {
  constructor(private readonly child: Child) {}

  async usage(): Promise<Usage | undefined> {
    const { default: pidusage } = await import('pidusage');
    try {
      const { ctime, memory } = await pidusage(this.child.pid);
      return { cpuSeconds: ctime / 1000, memoryMB: memory / 2 ** 20, processes: 1, threads: 1 };
    } catch (error) {
      if (!this.child.alive || (error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw new GraderFault(`Cannot measure a program: ${messageOf(error)}`);
    } finally {
      // pidusage's history has a timer that would keep the grader running.
      pidusage.clear();
    }
  }

  async kill(): Promise<void> {
    // The pid of a process that has ended may have been reused.
    if (!this.child.alive) return;
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    const args = ['/pid', String(this.child.pid), '/t', '/f'];
    await new Promise((resolve) => execFile(taskkill, args, { windowsHide: true }, resolve));
    this.child.kill();
  }
}
