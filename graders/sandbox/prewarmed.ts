import { hashOf } from '../system/hash';
import type { Command, Guest, ProcessLimits, Sandbox } from './sandbox';

/** A sandbox that keeps one spare process started. A spare has loaded no student's code. */
export class PrewarmedSandbox implements Sandbox {
  readonly name: string;
  private first?: { command: Command; limits: ProcessLimits };
  private spare?: { key: string; guest: Promise<Guest | undefined> };
  private isClosed = false;

  constructor(private readonly sandbox: Sandbox) {
    this.name = sandbox.name;
  }

  async start(command: Command, limits: ProcessLimits): Promise<Guest> {
    const { spare } = this;
    this.first ??= { command, limits };
    if (spare && spare.key === keyOf(command, limits)) {
      this.spare = undefined;
      const guest = await spare.guest;
      if (guest && (await guest.usage())) return guest;
      await guest?.close();
    }
    return this.sandbox.start(command, limits);
  }

  /** Starts a spare with the first command that was started since the last call. */
  prewarm(): void {
    const { first } = this;
    this.first = undefined;
    if (this.isClosed || !first || this.spare?.key === keyOf(first.command, first.limits)) return;
    void this.dropSpare();
    const guest = this.sandbox.start(first.command, first.limits).catch(() => undefined);
    this.spare = { key: keyOf(first.command, first.limits), guest };
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.dropSpare();
  }

  async dropSpare(): Promise<void> {
    const { spare } = this;
    this.spare = undefined;
    await (await spare?.guest)?.close();
  }
}

function keyOf(command: Command, { memoryMB, diskMB, processes }: ProcessLimits): string {
  return hashOf([command, memoryMB, diskMB, processes]);
}
