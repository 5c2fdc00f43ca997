import type { Limits, PartLimits } from '../../model/exercise';
import type { Command, Usage } from '../../sandbox/sandbox';
import * as faults from '../protocol/faults';
import type { Breach } from '../protocol/link';

/**
 * Shared caches and cores make the same work take more CPU time on a busy machine, though not
 * this many times more. Past it a timeout is certain, so an endless loop needs no second run.
 */
export const BUSY_SLOWDOWN = 2;
/** Waiting for a core for more than this share of the time used marks the machine as busy. */
const STARVED_SHARE = 0.1;
/** One request has used up a limit if those before it took no more than this share. */
const EARLIER_SHARE = 0.1;
/**
 * A runtime runs its first code slowly. Where `fresh()` takes a new process, a part would pay for
 * that at every run of a property, so this much of each such process counts only by the share.
 */
const COLD_SECONDS = 0.25;
const COLD_SHARE = 0.02;
/** Where waiting is taken from the clock, each fresh state adds some of the system's own delays to it. */
const RESET_WAIT_SECONDS = 0.05;

/** A notebook's statements may together take this many times what each of them may. */
const NOTEBOOK_SHARE = 10;

/** What the runtime itself may hold, on top of the limits. */
export type Allowance = Command['overhead'] & { processes: number };

/** `shared` while our other jobs run too; `final` on the rerun, whose timeout stands. */
export type Sharing = 'shared' | 'single' | 'final';

/** How long code may wait without computing: the wall-clock backstop. */
export function waitingLimit({ seconds }: Limits): number {
  return Math.max(3 * seconds, seconds + 3);
}

/** One part's account of time, kept from readings of its process. */
export class Budget {
  cpuSeconds = 0;
  private coldLeft = 0;
  private starved = 0;
  private waited = 0;
  /** False once waiting had to be taken from the clock alone. */
  private waitIsCertain = true;
  private previous?: Usage;
  private reportedPeakMB = 0;
  private resets = 0;
  private isImporting = false;
  /** What has been taken off for imports since state was last fresh. */
  private imported = 0;
  private beforeRequest = { cpu: 0, waited: 0 };
  private beforeNotebook?: { cpu: number; waited: number };
  private inNotebooks = 0;

  constructor(
    private readonly limits: PartLimits,
    private readonly setting: Sharing,
  ) {}

  /** Counts on from this reading, or from the next one if there is none. */
  startFrom(usage: Usage | undefined): void {
    this.previous = usage;
  }

  allowForRestart(): void {
    this.coldLeft = COLD_SECONDS;
  }

  beginRequest(): void {
    this.beforeRequest = { cpu: this.cpuSeconds, waited: this.waited };
  }

  /**
   * A notebook's next statement starts with a clean account, and its end brings back the part's own.
   * False once its statements have had all their time, from when on the account runs on.
   */
  turnTo(next: 'statement' | 'part'): boolean {
    const own = this.beforeNotebook ?? { cpu: this.cpuSeconds, waited: this.waited };
    if (this.beforeNotebook) this.inNotebooks += this.cpuSeconds + this.waited;
    if (this.inNotebooks > NOTEBOOK_SHARE * this.limits.seconds) return false;
    this.beforeNotebook = next === 'statement' ? own : undefined;
    ({ cpu: this.cpuSeconds, waited: this.waited } = next === 'part' ? own : { cpu: 0, waited: 0 });
    return true;
  }

  /** A check may ask for fresh state hundreds of times, which is not the code's doing. */
  recordReset(): void {
    this.resets++;
    this.imported = 0;
    this.isImporting = false;
  }

  beginImport(): void {
    this.isImporting = true;
  }

  /** The figure is the agent's, so the allowance bounds it. */
  endImport(seconds: number, { importSeconds = 0 }: Allowance): void {
    const excused = Math.min(seconds, importSeconds - this.imported);
    this.imported += excused;
    this.cpuSeconds -= excused;
    this.isImporting = false;
  }

  /** `unanswered` is the time since the last reading, if a request was open across this one. */
  record(usage: Usage, unanswered: number): void {
    const { previous = usage } = this;
    const cpu = Math.max(0, usage.cpuSeconds - previous.cpuSeconds);
    const cold = Math.min(cpu, this.coldLeft);
    this.coldLeft -= cold;
    this.cpuSeconds += cpu - cold * (1 - COLD_SHARE);
    this.starved += Math.max(0, (usage.starvedSeconds ?? 0) - (previous.starvedSeconds ?? 0));
    this.previous = usage;

    if (usage.runnable === undefined) this.recordWaiting(Math.max(0, unanswered - cpu));
    else if (!usage.runnable) this.waited += unanswered;
  }

  /** For a fork that has ended, which no reading can show any more. */
  recordPeak(memoryMB: number): void {
    this.reportedPeakMB = Math.max(this.reportedPeakMB, memoryMB);
  }

  /** For time in which the code may have been asleep or may have been waiting for a core. */
  recordWaiting(seconds: number): void {
    this.waited += seconds;
    this.waitIsCertain = false;
  }

  /** The limit that the part has passed, if any. Until the part `isOver`, it gets more time on a busy machine. */
  breach(allowance: Allowance, isOver: boolean): Breach | undefined {
    const { limits, previous: usage, setting } = this;
    const isOverIn = (kind: 'threads' | 'processes'): boolean =>
      usage !== undefined && usage[kind] > limits.processes + allowance[kind];
    if (isOverIn('threads') || isOverIn('processes'))
      return { fault: faults.tooManyProcesses(limits) };
    const peakMB = Math.max(usage?.memoryMB ?? 0, usage?.peakMemoryMB ?? 0, this.reportedPeakMB);
    if (peakMB > limits.memoryMB + allowance.memoryMB) return { fault: faults.outOfMemory(limits) };
    const importing =
      this.isImporting && !isOver ? (allowance.importSeconds ?? 0) - this.imported : 0;
    const cpu = this.cpuSeconds - importing - this.resets * (allowance.resetSeconds ?? 0);
    // The reference's times say nothing of a notebook's statements.
    const own = this.beforeNotebook ? { ...limits, relative: undefined, isFirm: false } : limits;
    const { seconds } = own.relative ?? own;
    if (cpu > seconds) {
      const isBusy = setting === 'shared' || this.starved > this.cpuSeconds * STARVED_SHARE;
      const doubtful = isBusy && setting !== 'final' && cpu <= seconds * BUSY_SLOWDOWN;
      const breach = { fault: faults.tooSlow(own), diffuse: this.beforeRequest.cpu > seconds / 2 };
      const isOneRequest = this.beforeRequest.cpu <= seconds * EARLIER_SHARE;
      if (own.isFirm && isOneRequest) return { ...breach, wasBusy: doubtful };
      if (isOver || !doubtful) return { ...breach, doubtful };
    }
    const excused = this.waitIsCertain ? 0 : this.resets * RESET_WAIT_SECONDS;
    if (this.waited - excused > waitingLimit(limits)) {
      const doubtful = !this.waitIsCertain && setting !== 'final';
      const diffuse = this.beforeRequest.waited > waitingLimit(limits) / 2;
      return { fault: faults.asleep(waitingLimit(limits)), doubtful, diffuse };
    }
    return undefined;
  }
}
