import { createInterface } from 'node:readline';
import { GraderFault } from '../../../model/errors';
import type { TextFile } from '../../../model/exercise';
import type { Command, Guest, Sandbox } from '../../../sandbox/sandbox';
import { oneAtATime } from '../../../system/concurrency';
import { COMPILER_LIMITS } from '../commands';
import type { Site } from './coverage/site';

export interface CompileRequest {
  sources: TextFile[];
  release?: number;
  /** Whether the sources hold stubs. The compiler then looks for gaps and for uses of lost fields. */
  repaired?: boolean;
  /** Methods that may have been overrides, as `file:Outer.Inner.name/arity`. No arity means any. */
  lostMethods?: string[];
  /** For a notebook's cell: built classes that the sources may use. */
  classPath?: CompiledClass[];
  /** For a notebook's cell: the name of the variables whose types are wanted. */
  probe?: string;
  /** For coverage: the paths whose `sites` are wanted. */
  measure?: string[];
}

export interface Problem {
  /** Null when it concerns no source. */
  file: string | null;
  offset: number;
  /** javac's key, such as `cant.resolve`, or `lost.field` with the field's name as the message. */
  code: string;
  message: string;
  calls?: Mismatch[];
}

/** A call that an error may be about, of a class that one of the sources declares. */
export interface Mismatch {
  /** The one that declares the class `owner`. */
  file: string;
  owner: string;
  /** Null for a constructor. */
  name: string | null;
  isStatic: boolean;
  args: string[];
  /** Whether the call itself fails, rather than the use of its result. */
  inSignature: boolean;
  /** The class's methods, or its constructors. */
  members: { name: string; header: string }[];
}

/** What only the compiler knows about a class. */
export interface TypeFacts {
  file: string;
  /** As in `Outer.Inner`. */
  name: string;
  /** The parameter types of a `super(...)`, or a record's `this(...)`, that a constructor may call. */
  firstCall: string[];
  /** The inherited methods that may need a stub: abstract ones that it owes, and lost overrides. */
  gaps: { name: string; header: string; isOwed: boolean }[];
}

export interface CompiledClass {
  /** The binary name. */
  name: string;
  file: string;
  /** In base 64. */
  bytes: string;
}

export interface Success {
  classes: CompiledClass[];
  sites: Record<string, Site[]>;
  /** Whether the code can observe an identity hash. */
  seesHashes: boolean;
}

export interface Failure {
  phase: 'syntax' | 'meaning';
  problems: Problem[];
  types: TypeFacts[];
}

/** `probed` has, by file, the type of the variable that `probe` names, written in full. */
export type Compilation = (Success | Failure) & { probed: Record<string, string> };
export type Compile = (request: CompileRequest) => Promise<Compilation>;

const CPU_SECONDS = 30;
/** The backstop for a compiler that hangs without working. */
const WALL_SECONDS = 300;
const ATTEMPTS = 3;
const POLL_MS = 250;

interface Running {
  guest: Guest;
  lines: AsyncIterator<string>;
}

/** One warm javac, which takes requests in turn and is replaced whenever it fails. */
export class CompilerProcess {
  private running?: Running;
  private readonly enqueue = oneAtATime();
  private closed = false;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly command: Command,
  ) {}

  compile(request: CompileRequest): Promise<Compilation> {
    return this.enqueue(() => this.compileWithRetries(`${JSON.stringify(request)}\n`));
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.stop();
    await this.enqueue(() => Promise.resolve());
  }

  private async compileWithRetries(line: string): Promise<Compilation> {
    let trouble = 'was closed';
    // A warm one may have been killed long ago, so it uses up no attempt.
    for (let attempt = this.running ? -1 : 0; attempt < ATTEMPTS && !this.closed; attempt++) {
      const wasFresh = !this.running;
      try {
        this.running ??= await this.start();
      } catch (error) {
        // It may have been killed as it started.
        if (attempt < ATTEMPTS - 1) continue;
        throw error;
      }
      const outcome = this.closed ? 'died' : await this.ask(this.running, line);
      if (typeof outcome === 'object' && !('crash' in outcome)) return outcome;
      await this.stop();
      if (outcome === 'died') trouble = 'kept being stopped';
      else if (outcome === 'slow') trouble = 'went over its time limit on this code';
      else trouble = `crashed on this code (${outcome.crash})`;
      // A crash may come from what earlier builds left behind. Only a death comes from outside.
      if (outcome === 'slow' || (wasFresh && outcome !== 'died')) break;
    }
    throw new GraderFault(`The Java compiler ${trouble}.`);
  }

  private async start(): Promise<Running> {
    const guest = await this.sandbox.start(this.command, COMPILER_LIMITS);
    // A write to a dead compiler is noticed through its exit.
    guest.stdin.on('error', () => undefined);
    guest.stderr.resume();
    return { guest, lines: createInterface({ input: guest.stdout })[Symbol.asyncIterator]() };
  }

  private async stop(): Promise<void> {
    const guest = this.running?.guest;
    this.running = undefined;
    await guest?.close();
  }

  private async ask(
    { guest, lines }: Running,
    line: string,
  ): Promise<Compilation | { crash: string } | 'died' | 'slow'> {
    let timer: NodeJS.Timeout | undefined;
    const tooSlow = new Promise<'slow'>((resolve) => {
      const started = Date.now();
      let cpuAtStart: number | undefined;
      const look = async (): Promise<void> => {
        const cpu = (await guest.usage())?.cpuSeconds ?? 0;
        cpuAtStart ??= cpu;
        const stalled = Date.now() - started > WALL_SECONDS * 1000;
        if (stalled || cpu - cpuAtStart > CPU_SECONDS) resolve('slow');
      };
      timer = setInterval(() => void look().catch(() => undefined), POLL_MS);
    });
    try {
      guest.stdin.write(line);
      const next = await Promise.race([lines.next(), tooSlow]);
      if (next === 'slow') return next;
      return next.done ? 'died' : (JSON.parse(next.value) as Compilation);
    } catch {
      // It was killed in the middle of its reply.
      return 'died';
    } finally {
      clearInterval(timer);
    }
  }
}
