// Every message between a part and the student's process passes through a supervisor, on the main
// thread. It owns the deadlines and the kills, and it remembers the first fault, so that nothing
// a check catches and nothing the student's code does afterwards can change the part's fate.

import { messageOf } from '../../model/errors';
import type { BinaryFile, PartLimits } from '../../model/exercise';
import type { PartNotice, Stream } from './agent';
import { type AgentKeeper, type LiveAgent, READINGS_ARE_CHEAP } from './agent-keeper';
import { Budget, type Sharing } from './budget';
import * as faults from '../protocol/faults';
import { watchIdle } from './idle-watch';
import { LoopWatch } from './loop-watch';
import type { Recording } from './recording';
import type { Answer, Breach, Question, Stop } from '../protocol/link';
import { type Circumstances, type Meaning, meaningOf, meaningOfEnd } from './outcomes';
import type { Abandoned, Fault, Reply, Request } from '../protocol/messages';
import { seedFrom } from '../protocol/seeds';
import { Ticker } from './ticker';
import { END, Transcript, type Turn } from './transcript';

/** How long an agent has to wind up a part before it is replaced, at no cost to the student. */
const END_SECONDS = 3;
/** The most `abandoned` notices that a part keeps, so that forged ones cannot fill our memory. */
const MOST_ABANDONED = 20;

export interface PartTerms {
  limits: PartLimits;
  seed: number;
  /** Laid over the build's files. */
  inputs?: BinaryFile[];
  /** The paths that the code must write, so that no copy of them is laid from the build. */
  outputs?: string[];
  hidden?: boolean;
  /** See Guardable in the protocol. */
  guardImports?: boolean;
  /** See `reset` in the protocol. */
  stopped?: Record<string, Fault>;
  setting: Sharing;
  /** Takes the output as it comes, in place of the answers. */
  onOutput?: (stream: Stream, text: string) => void;
}

/** Watches over one attempt at one part. */
export class Supervisor {
  /** The first thing that went wrong. It decides the part. */
  stop?: Stop;
  /** From the agent's notices of those names. */
  readonly abandoned: Abandoned[] = [];
  unguarded = false;
  /** The statement of a notebook that was running when the process was lost. */
  stoppedIn?: string;
  /** The longest that an answer has taken, by the clock. */
  longestSeconds = 0;

  readonly transcript = new Transcript();
  private budget: Budget;
  private readonly recording?: Recording;
  private readonly loops: LoopWatch;
  private readonly ticker = new Ticker((seconds) =>
    // Code that cannot be measured cannot be held to its limits.
    this.watch(seconds).catch((error: unknown) => this.halt({ ours: messageOf(error) })),
  );
  private live?: LiveAgent;
  /** What the working folder held when its process had to be replaced within the part. */
  private carriedFiles?: BinaryFile[];
  private output = { stdout: '', stderr: '' };
  private outputBytes = 0;
  private statement?: string;
  private resets = 0;
  private inProgram = false;
  /** An `end` that was sent ahead has been answered, and nothing has been asked since. */
  private hasEnded = false;
  private openRequest?: object;
  private endingFor?: number;
  private wasWatched = false;
  private stopIdleWatch?: () => void;
  private finishing?: Promise<Stop | undefined>;

  constructor(
    private readonly keeper: AgentKeeper,
    private readonly terms: PartTerms,
  ) {
    this.budget = new Budget(terms.limits, terms.setting);
    this.recording = keeper.watch?.record?.(terms);
    this.loops = new LoopWatch(keeper.watch?.knownLoops);
  }

  /** Whether the part is waiting for the student's process, rather than for its check. */
  isAnswering = false;

  async answer(question: Question): Promise<Answer> {
    this.isAnswering = true;
    let answer: Pick<Answer, 'reply' | 'file'> = {};
    this.recording?.follow(question);
    try {
      if ('finish' in question) await this.finish();
      else if (this.stop || this.finishing) answer = {};
      else if ('read' in question) answer = { file: this.read(question.read) };
      else answer = { reply: await this.ask(question.requests, question.fresh) };
    } catch (error) {
      this.halt({ ours: messageOf(error) });
    }
    const { output } = this;
    this.output = { stdout: '', stderr: '' };
    this.isAnswering = false;
    return { ...answer, ...output, stop: this.stop };
  }

  /** In place of questions: see engine/replay/. Gives all the turns so far. */
  async sendAhead(batch: string[]): Promise<Turn[] | undefined> {
    if (!this.live && !this.stop) await this.acquire();
    if (!this.live) return undefined;
    const isInStep = await this.during(this.live.agent.sendAhead(batch));
    if (!isInStep) this.halt({ ours: 'The agent fell out of step with a replay.' });
    this.hasEnded = batch.at(-1) === END && this.transcript.turns !== undefined;
    return this.transcript.turns;
  }

  /** Winds up the part, and leaves the agent fit for the next one or discards it. */
  finish(): Promise<Stop | undefined> {
    return (this.finishing ??= this.windUp());
  }

  private async windUp(): Promise<Stop | undefined> {
    try {
      if (this.openRequest) this.release();
      if (!this.hasEnded) await this.end();
      await this.takeLastReading();
    } catch (error) {
      this.halt({ ours: messageOf(error) });
    }
    this.ticker.stop();
    this.live?.agent.listen();
    return this.stop;
  }

  get cpuSeconds(): number {
    return Math.max(0, this.budget.cpuSeconds);
  }

  get hasProcess(): boolean {
    return this.live !== undefined;
  }

  /** Stops the clock while a person reads or types. */
  async pause(): Promise<void> {
    this.ticker.stop();
    const usage = await this.live?.agent.guest.usage();
    if (usage) this.budget.record(usage, 0);
    if (this.live) this.stopIdleWatch ??= watchIdle(this.live, (breach) => this.halt(breach));
  }

  async resume(): Promise<void> {
    this.stopIdleWatch?.();
    this.stopIdleWatch = undefined;
    this.budget.startFrom(await this.live?.agent.guest.usage());
    if (this.live) this.ticker.start();
  }

  /** Gives a notebook's next cell its own limits, in the same process and with the same state. */
  renew(): void {
    this.budget = new Budget(this.terms.limits, this.terms.setting);
    this.outputBytes = 0;
    if (this.live) this.stop = undefined;
  }

  /** Kills the process, whatever it is doing. */
  abort(): void {
    this.ticker.stop();
    this.halt({ ours: 'It was interrupted.' });
  }

  private async ask(requests: Request[], fresh: boolean): Promise<Reply | undefined> {
    if (fresh) await this.end();
    if (this.stop || this.finishing) return undefined;
    const isNew = !this.live;
    if (isNew) await this.acquire();
    if (!this.live) return undefined;
    const { agent } = this.live;
    // Seeds are counted here, so that they do not depend on whether the process was replaced.
    const { seed, stopped } = this.terms;
    const reset: Request[] =
      fresh || isNew ? [{ op: 'reset', seed: seedFrom(seed, this.resets++), stopped }] : [];
    if (reset.length > 0) {
      this.inProgram = false;
      this.budget.recordReset();
    }
    this.inProgram ||= requests.some(({ op }) => op === 'run');

    this.budget.beginRequest();
    this.loops.restart();
    const sent = [
      ...reset,
      ...(this.terms.guardImports ? requests.map(withGuardedImports) : requests),
    ];
    const outcome = await this.during(agent.exchange(this.recording?.prepare(sent) ?? sent));
    return this.act(meaningOf(outcome, this.circumstances()));
  }

  private read(path: string): Uint8Array | undefined {
    this.transcript.spoil();
    return this.live?.agent.guest.folder.read(this.keeper.pathInGuestFolder(path));
  }

  private async during<T>(exchange: Promise<T>): Promise<T> {
    this.openRequest = exchange;
    const start = performance.now();
    const outcome = await exchange;
    this.longestSeconds = Math.max(this.longestSeconds, (performance.now() - start) / 1000);
    this.openRequest = undefined;
    return outcome;
  }

  private async acquire(): Promise<void> {
    const files =
      this.carriedFiles ??
      filesOfPart((await this.keeper.build).files, this.terms).map(({ path, bytes }) => ({
        path: this.keeper.pathInGuestFolder(path),
        bytes,
      }));
    this.carriedFiles = undefined;
    const live = await this.keeper.get(this.terms.limits, this.terms.hidden ?? false, files);
    // If the worker died meanwhile, the agent now belongs to the next attempt.
    if (this.finishing) return;
    this.live = live;
    live.agent.listen({
      onOutput: (stream, text) => this.collect(stream, text),
      onNotice: (notice) => this.note(notice),
      transcript: this.transcript,
    });
    if (this.resets > 0) this.budget.allowForRestart();
    this.budget.startFrom(READINGS_ARE_CHEAP ? live.usage : undefined);
    this.ticker.start();
  }

  private collect(stream: Stream, text: string): void {
    const { limits, onOutput } = this.terms;
    this.recording?.print(text);
    this.outputBytes += Buffer.byteLength(text);
    if (this.outputBytes > limits.outputKB * 1024)
      this.halt({ fault: faults.tooMuchOutput(limits) });
    else if (onOutput) onOutput(stream, text);
    else this.output[stream] += text;
  }

  private note(notice: PartNotice): void {
    if ('peakMemoryMB' in notice) {
      this.budget.recordPeak(notice.peakMemoryMB);
      if (this.live) this.enforce(this.live, false);
    } else if ('looping' in notice) {
      if (this.loops.add(notice)) this.halt({ fault: faults.tooSlow(this.terms.limits) });
    } else if ('step' in notice || 'returned' in notice || 'counted' in notice) {
      this.recording?.note(notice);
      if (!this.recording?.isOver) return;
      // A notebook is not to run again without its statement.
      this.statement = undefined;
      this.halt({ fault: faults.tooSlow(this.terms.limits) });
    } else if ('statement' in notice) {
      if (this.live && this.statement !== undefined) this.enforce(this.live, true);
      this.loops.restart();
      const hasOwnTime = this.budget.turnTo(notice.statement === null ? 'part' : 'statement');
      this.statement = hasOwnTime ? (notice.statement ?? undefined) : undefined;
    } else if ('importing' in notice) {
      this.budget.beginImport();
    } else if ('importedMs' in notice) {
      if (this.live) this.budget.endImport(notice.importedMs / 1000, this.live.allowance);
    } else if ('unguarded' in notice) {
      this.unguarded = true;
    } else if (this.abandoned.length < MOST_ABANDONED) {
      this.abandoned.push(notice.abandoned);
    }
  }

  private async end(): Promise<void> {
    const { live } = this;
    if (!live) return;
    this.endingFor = 0;
    const outcome = await this.during(live.agent.exchange([{ op: 'end' }]));
    this.endingFor = undefined;
    const reply = this.act(meaningOfEnd(outcome, this.circumstances()));
    if (reply && 'ended' in reply && reply.reusable) return;
    // Files outlast a `fresh()`, whether or not the process does.
    if (this.live && !this.finishing) this.carriedFiles = live.agent.guest.folder.readAll();
    await this.takeLastReading();
    this.release();
  }

  private circumstances(): Circumstances {
    const { limits, setting } = this.terms;
    const isDiskFull = (): boolean => this.live?.agent.guest.folder.isFull() ?? false;
    return { limits, inProgram: this.inProgram, isFinal: setting === 'final', isDiskFull };
  }

  private act({ reply, stop, isFatal }: Meaning): Reply | undefined {
    if (isFatal && !this.stop) this.stoppedIn = this.statement;
    this.stop ??= stop && this.withLoop(stop);
    if (isFatal) this.release();
    return reply;
  }

  private withLoop(stop: Stop): Stop {
    if (!('fault' in stop) || stop.fault.status !== 'timeout' || stop.diffuse) return stop;
    const trace = this.loops.conclude();
    return trace ? { ...stop, fault: { ...stop.fault, trace } } : stop;
  }

  private async takeLastReading(): Promise<void> {
    const { live } = this;
    if (!live) return;
    // A part too short to have been watched cannot be near its time limit.
    const depth = this.wasWatched ? undefined : 'brief';
    const usage = READINGS_ARE_CHEAP || !depth ? await live.agent.guest.usage(depth) : undefined;
    if (usage) this.budget.record(usage, 0);
    live.usage = usage;
    this.enforce(live, true);
    // A child that lives on, or a heap full of garbage, would be charged to the next part.
    const isBloated = usage && usage.memoryMB > live.allowance.memoryMB + live.limits.memoryMB / 4;
    if (isBloated || (usage && usage.processes > 1)) this.release();
  }

  private async watch(seconds: number): Promise<void> {
    const { live, openRequest } = this;
    if (!live) return;
    const usage = await live.agent.guest.usage();
    // A reply may be lying unread, in which case the code was not asleep on the job.
    await new Promise((resolve) => setImmediate(resolve));
    if (this.live !== live || !this.ticker.isRunning) return;
    const unanswered = openRequest && openRequest === this.openRequest ? seconds : 0;

    this.wasWatched = true;
    if (this.endingFor !== undefined) {
      // The code's work is done; what it left running is stopped and not charged.
      this.endingFor += seconds;
      if (this.endingFor > END_SECONDS) this.release();
      return;
    }
    if (usage) this.budget.record(usage, unanswered);
    else this.budget.recordWaiting(unanswered);
    this.enforce(live, false);
  }

  private enforce({ agent, allowance }: LiveAgent, isOver: boolean): void {
    const breach: Breach | undefined = agent.guest.folder.isFull()
      ? { fault: faults.diskFull(this.terms.limits) }
      : this.budget.breach(allowance, isOver);
    if (breach) this.halt(breach);
  }

  private halt(stop: Stop): void {
    this.act({ stop, isFatal: true });
  }

  private release(): void {
    if (!this.live) return;
    this.stopIdleWatch?.();
    void this.live.agent.close();
    this.live = undefined;
    this.keeper.discard();
  }
}

function filesOfPart(built: BinaryFile[], { inputs = [], outputs = [] }: PartTerms): BinaryFile[] {
  // Where names ignore case, a copy under another spelling would be the same file.
  const unwanted = outputs.map((path) => path.toLowerCase());
  const laid = built.filter(({ path }) => !unwanted.includes(path.toLowerCase()));
  return [...laid, ...inputs];
}

function withGuardedImports(request: Request): Request {
  return request.op === 'run' || request.op === 'test'
    ? { ...request, guardImports: true }
    : request;
}
