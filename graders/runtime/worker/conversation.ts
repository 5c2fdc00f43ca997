import * as faults from '../protocol/faults';
import { type Answer, type Link, type Question, type Stop, UNANSWERED } from '../protocol/link';
import type { Fault, Reply, Request, Thrown } from '../protocol/messages';
import type { Step } from './steps';

/** Unwinds a check once its part is decided. Catching it changes nothing. */
export class Stopped extends Error {
  override name = 'Stopped';
}

/** An exception of the student's, rethrown in the check. */
export class StudentError extends Error {
  constructor(
    readonly thrown: Thrown,
    /** The step that threw it. */
    readonly step?: Step,
  ) {
    super(thrown.message);
    this.name = thrown.types[0] ?? 'Error';
  }
}

/** One part's side of the link: its requests, what was printed, and the fault that latched. */
export class Conversation {
  stop?: Stop;
  /** What the part and the student's code have printed, in order. */
  readonly output = { stdout: '', stderr: '' };
  /** What the student's code alone has printed, on both streams. */
  printed = '';
  /** The standard output that came with the latest answer. */
  latestOutput = '';
  private needsFresh = false;

  constructor(private readonly link: Link) {}

  /** The reset travels with the next request, which saves a round trip. */
  freshen(): void {
    this.needsFresh = true;
  }

  ask(...requests: Request[]): Reply {
    const fresh = this.needsFresh;
    this.needsFresh = false;
    return this.put({ requests, fresh }).reply ?? this.unexpected();
  }

  readFile(path: string): Uint8Array | undefined {
    return this.put({ read: path }).file;
  }

  /** Decides the part against the student's code. */
  fail(fault: Fault): never {
    this.halt({ fault });
  }

  /** The exercise asked for something impossible, which must not cost the student marks. */
  misuse(message: string): never {
    this.halt({ ours: message });
  }

  unexpected(): never {
    this.halt(UNANSWERED);
  }

  /** Throws if the part is already decided. */
  checkOpen(): void {
    if (this.stop) this.halt(this.stop);
  }

  /** Gives what latched, if anything. A timer that a check left behind can ask nothing after this. */
  close(): Stop | undefined {
    const stop = this.stop ?? this.link({ finish: true }).stop;
    this.stop ??= { ours: 'The part is over.' };
    return stop;
  }

  private put(question: Question): Answer {
    this.checkOpen();
    const answer = this.link(question);
    this.output.stdout += answer.stdout;
    this.output.stderr += answer.stderr;
    this.latestOutput = answer.stdout;
    this.printed += answer.stdout + answer.stderr;
    if (answer.stop) this.halt(answer.stop);
    return answer;
  }

  private halt(stop: Stop): never {
    this.stop ??= stop;
    const message = 'fault' in this.stop ? this.stop.fault.message : this.stop.ours;
    throw new Stopped(faults.shorten(message, 1000));
  }
}
