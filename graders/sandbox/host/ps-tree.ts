import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { GraderFault, messageOf } from '../../model/errors';
import type { Usage } from '../sandbox';
import { CounterSum } from '../usage/counter-sum';
import { killAll, type ProcessTree } from '../guest';

interface PsRow {
  pid: number;
  parent: number;
  group: number;
  memoryMB: number;
  cpuSeconds: number;
  state: string;
  /** The start time. With the pid, it identifies a process even after pids are reused. */
  started: string;
}

const COLUMNS = ['pid', 'ppid', 'pgid', 'rss', 'time', 'state', 'lstart'];

/** A process tree where there is `ps` but no /proc, as on macOS. It does not count threads. */
export class PsTree implements ProcessTree {
  private readonly cpu = new CounterSum();
  private known = new Map<number, string>();

  constructor(private readonly leader: number) {}

  async usage(): Promise<Usage | undefined> {
    const living = await this.findLiving().catch((error: unknown) => {
      throw new GraderFault(`Cannot measure a program with ps: ${messageOf(error)}`);
    });
    if (living.length === 0) return undefined;
    this.cpu.update(new Map(living.map(({ pid, cpuSeconds }) => [pid, cpuSeconds])));
    const memoryMB = living.reduce((total, row) => total + row.memoryMB, 0);
    const count = living.length;
    return { cpuSeconds: this.cpu.total, memoryMB, processes: count, threads: count };
  }

  kill(): Promise<void> {
    return killAll(
      async () => (await this.findLiving().catch(() => [])).map(({ pid }) => pid),
      this.leader,
    );
  }

  private async findLiving(): Promise<PsRow[]> {
    const args = ['-A', ...COLUMNS.flatMap((column) => ['-o', `${column}=`])];
    const options = { env: { LC_ALL: 'C' }, maxBuffer: Infinity };
    const rows = parsePs((await promisify(execFile)('/bin/ps', args, options)).stdout);
    const members = new Set(
      rows.filter((row) => row.group === this.leader || this.known.get(row.pid) === row.started),
    );
    // A set also visits what is added to it meanwhile.
    for (const { pid } of members) for (const row of rows) if (row.parent === pid) members.add(row);
    this.known = new Map([...members].map(({ pid, started }) => [pid, started]));
    return [...members].filter(({ state }) => !state.startsWith('Z'));
  }
}

export function parsePs(text: string): PsRow[] {
  return text
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields.length >= COLUMNS.length)
    .map(([pid, parent, group, kilobytes, time, state, ...started]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      memoryMB: Number(kilobytes) / 1024,
      cpuSeconds: secondsIn(time!),
      state: state!,
      started: started.join(' '),
    }));
}

/** `12:34.56` on macOS, and `1-02:03:04` elsewhere. */
function secondsIn(time: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = time.split(/[-:]/).map(Number).reverse();
  return seconds + 60 * (minutes + 60 * (hours + 24 * days));
}
