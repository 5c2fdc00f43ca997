// The conversation between the grader and an agent, the small program that holds a student's
// code. Expected values and scores never travel this way, so a forged reply gains nothing that
// the student's code could not have returned.
//
// Requests are lines of ASCII JSON on the agent's standard input. A reply is the marker from
// `load`, then ASCII JSON, then a newline, written in one piece to the real standard output.
// Everything else on that stream is what the student's code printed, as UTF-8. Sharing the
// stream is what makes a call's output arrive before its reply, however it was written.
//
// Several requests may come at once, an `end` among them. The agent takes them strictly in turn,
// and may keep its replies back for as long as another request is at hand.

import type { FaultStatus, Frame } from '../../model/result';
import type { ObjectState, TraceValue } from '../../model/trace';

/** A returned collection may nest this deep and hold this many items in all. */
export const MAX_VALUE_DEPTH = 100;
export const MAX_VALUE_ITEMS = 2_000_000;
/** The grader stops reading a reply at this size. */
export const MAX_REPLY_BYTES = 32 * 1024 * 1024;

/** Escapes let a lone surrogate through, and spare the reader any question of encoding. */
export function toAsciiJson(message: Request | Reply | Notice): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(message).replace(/[\u007f-\uffff]/g, escape);
}

/** numpy's array, and pandas's series and data frame. Only an agent that has them is sent these. */
export const SHAPES = ['array', 'series', 'frame'] as const;
export type Shape = (typeof SHAPES)[number];

export type ForcedType =
  'byte' | 'short' | 'int' | 'long' | 'float' | 'double' | 'char' | 'copy' | Shape;

export interface WireHandle {
  /** Objects are numbered from 1 after each `reset`, in the order in which they first cross. */
  handle: number;
  /** The simple name of its class. Only agents send this and the keys below. */
  type?: string;
  iterable?: true;
  /** An object literal, which `entries` can read as a map. */
  record?: true;
  /** A function, or an object that its language calls like one, which `apply` can call. */
  callable?: true;
  /** An object that `contents` can read. */
  shape?: Shape;
}

export type Wire =
  | null
  | boolean
  | string
  /** Only safe integers travel as JSON numbers. */
  | number
  /** Any other integer, in decimal. */
  | { int: string }
  /** A floating-point number as JavaScript's `Number` reads it: `2.5`, `2.0`, `NaN`, `-Infinity`. */
  | { float: string }
  | Wire[]
  /** A list, in a language that has no tuples. */
  | { tuple: Wire[] }
  | { map: [Wire, Wire][] }
  | { set: Wire[] }
  | WireHandle
  /**
   * A function of the grader's, by its number, with how many parameters it declares. Calling it
   * sends a `callback`. An agent that gets it back from the student's code sends it in this form.
   */
  | { function: number; arity: number }
  /** JavaScript's `undefined`, which other agents never get. A check sees null, and a failure shows it as it is. */
  | { undefined: true }
  // Only the grader sends the rest.
  /** An object literal in TypeScript, and a map elsewhere. */
  | { object: [string, Wire][] }
  | { class: string }
  /** `copy` is an equal string that is not interned. A language with no such type takes the nearest. */
  | { as: ForcedType; value: Wire };

/** An object, or a class for its static members. A module of functions counts as a class. */
export type Target = { handle: number } | { class: string };

/**
 * Importing a file runs all of it. A guarded import differs in three ways, so that a demo or a main
 * program at the top level cannot hang or sink the file's functions:
 * - what it prints to the real standard streams is dropped;
 * - a top-level statement that reads the real standard input, exits, or reaches code that did not
 *   compile or could not be imported, is abandoned there, with an `abandoned` notice;
 * - after that, a later statement of the same file that throws is abandoned too. So is one in a
 *   student's file that names `argv`, since an import has no arguments to read.
 *
 * Imports are guarded, except while a program or a test runs without `guardImports`. Loading a
 * test file is not yet running a test.
 */
interface Guardable {
  guardImports?: true;
}

/**
 * For a build with the probe `steps`. Steps are numbered from `count` on, and those before `head`
 * are reported, as are those from `tail` until `end`.
 */
export interface StepPlan {
  count: number;
  head: number;
  tail: number;
  end: number;
}

/** From a request that has `recorded` until the next, steps are counted only if it is true. */
export type Request = Operation & { recorded?: boolean };

type Operation =
  /** The first request. It runs no student code, and the working folder is still empty. Reply: `ready`. */
  | { op: 'load'; marker: string; program: unknown }
  /**
   * Fresh state, as in a new process: the student's code is loaded anew on next use, handles and
   * pending input are dropped, and `seed` restarts the stream of seeds that generators draw from.
   * It comes only after `ready` or `ended`. No reply. `stopped` has, by the names in `statement`
   * notices, what must not run again, since it broke a limit.
   */
  | { op: 'reset'; seed: number; stopped?: Record<string, Fault>; steps?: StepPlan }
  /**
   * Text for standard input, which the student's code gets a line at a time, and whether the end
   * of input follows it. Sent ahead of need, or as the answer to `waiting`. No reply of its own.
   * The end holds until the next `input` or `reset`.
   */
  | { op: 'input'; text: string; end: boolean }
  | { op: 'new'; class: string; args: Wire[] }
  /** Reply: `method` when the name is one, else the field's `value`. */
  | { op: 'get'; target: Target; name: string }
  | { op: 'set'; target: Target; name: string; value: Wire }
  | { op: 'call'; target: Target; name: string; args: Wire[] }
  /** Calls a handle marked `callable`. Reply: as for `call`. */
  | { op: 'apply'; handle: number; args: Wire[] }
  /**
   * Answers the innermost open `callback`. With `thrown`, the student's code meets an exception: of
   * the language's class with that simple name if there is one, else of its general kind. The reply
   * is that of the request that was open.
   */
  | { op: 'return'; value: Wire }
  | { op: 'return'; thrown: { type: string; message: string } }
  /** Whether a member, class or program exists. One that did not compile does. Reply: a boolean. */
  | { op: 'has'; what: 'member'; target: Target; name: string }
  | { op: 'has'; what: 'class' | 'program'; name: string }
  | { op: 'is'; handle: number; class: string }
  /** The student's `toString` or `__str__`. Where there is none, a text with no address in it. */
  | { op: 'show'; handle: number }
  /** Reply: a handle for `next`. */
  | { op: 'iterate'; handle: number }
  /** Reply: a `value`, or `done`. */
  | { op: 'next'; handle: number }
  /** Reply: a map of the own properties of a handle marked `record`. */
  | { op: 'entries'; handle: number }
  /**
   * Reply, for a handle with a `shape`: an array's items, as nested lists; or else the name of the
   * index, its labels, the names of the columns and the columns, in which what is missing is null.
   */
  | { op: 'contents'; handle: number }
  /**
   * Runs a notebook's cell, from the toolchain's `cells`, among the same objects and static state
   * as the other requests. Its variables last until a `reset`. It reads, prints, throws and exits
   * as a call does. Reply: a `value`, the text of its last expression, or null for nothing to show.
   */
  | { op: 'eval'; cell: unknown }
  /** Runs a class, module or source path as the main program, once, after a `reset`. Reply: `exited`. */
  | ({
      op: 'run';
      name: string;
      args: string[];
      /** All of its input was sent ahead, so an agent may give the end of input unasked. */
      unattended?: true;
    } & Guardable)
  /**
   * Lists the tests of a source marked `suite`, by its `path`, after a `reset`. It is asked only
   * beside a reference solution, and may run the tests where only that reveals them.
   * Reply: a `value`, a list of ListedTest in a repeatable order, which is empty for a file of
   * helpers; or `thrown` or a `fault` if the file cannot be loaded.
   */
  | { op: 'tests'; file: string }
  /**
   * Runs one test with its set-up and tear-down, after a `reset`. The id may come from another
   * process and another solution. Reply: a null `value` only if it ran and passed; else `thrown`,
   * or a `fault`, which is `not-found` for an id that this file no longer yields; or `tampered`.
   * All but the last may have a `score`, which the test gave itself before it ended.
   */
  | ({ op: 'test'; file: string; id: string } & Guardable)
  /**
   * For a language that can `jupyter`, after a `reset`. Runs the notebook `file` from the top, with
   * `setup` before each cell and each test in its place. Only the last test is judged. Reply: a
   * `value`, which is a `cell`'s result as text if that is a number, and else null; or `thrown`,
   * whose trace has the test's own frames under the file `<test>`; or a `fault`.
   */
  | { op: 'cellTest'; file: string; setup?: string; tests: CellTest[] }
  /**
   * The part is over, or about to be reset. It may come instead of the answer to `waiting` or to a
   * `callback`: the code is then unwound in silence, and the open requests get no reply.
   * Reply: `ended`. The grader kills an agent that does not give it promptly.
   */
  | { op: 'end' };

/**
 * `id` is opaque and unique in its file. `name` is what the framework's users know the test by,
 * without the file or its outermost class: `addsFirst`, `test_add[2-3]`, `Deque adds first`.
 * `disabled` means that the file itself switches it off, as `@Disabled` and `it.skip` do.
 * `marks` are the annotations or decorators of the test and its class, with their values as text.
 */
export type ListedTest = [
  id: string,
  name: string,
  disabled?: boolean,
  marks?: [name: string, values: [key: string, value: string][]][],
];

export interface Thrown {
  /** Simple names: the exception's class, then its ancestors. */
  types: string[];
  message: string;
  /** Only frames in the build's source files, by `path`, innermost first, at most 200. */
  trace: Frame[];
  /** Only from `test`: an assertion failed, or the test was skipped. Absent for any other exception. */
  outcome?: 'failed' | 'skipped';
  /** Only from `test`: what it ran, where that is no line of the test's file. */
  call?: string;
  /** With `failed`, where the framework knows them, as the language would show them. */
  expected?: string;
  actual?: string;
}

/** What no `catch` in a check may hide. A stack overflow and a throw on import are `error`s. */
export interface Fault {
  status: FaultStatus;
  message: string;
  trace?: Frame[];
  /** With `not-found`: the name as looked for, and the names that exist, to suggest the nearest. */
  wanted?: string;
  found?: string[];
}

export type Reply =
  | { ready: true }
  /** `args` has, in their places, the final state of the arguments that were collections; else null. */
  | { value: Wire; args?: Wire[] }
  | { thrown: Thrown; args?: Wire[] }
  | { method: true }
  | { done: true }
  | { fault: Fault }
  /**
   * A program is over, or the code asked to end the process during any request. It is sent at the
   * moment of the exit call, and whatever the code prints after that is dropped. `thrown` is the
   * uncaught exception that ended a program.
   */
  | { exited: number; thrown?: Thrown; trace?: Frame[] }
  /** The code wants input and none is pending. The request is still open. */
  | { waiting: true }
  /**
   * The code called the grader's function of this number. The request is still open. Other requests
   * may come, and get their replies, before the `return`. One thread at a time may call back.
   */
  | { callback: number; args: Wire[] }
  /**
   * `reusable` is false when a reset could not give fresh state, as when a thread lives on or the
   * code may have changed the standard library. An agent never tries to put such state back.
   * `late` is a failure that surfaced after its call had returned, such as a rejected promise.
   */
  | { ended: true; reusable: boolean; late?: Fault }
  /** With the student's code loaded, the assertions of a course's test can no longer be trusted to fail. */
  | { tampered: true }
  /** The agent itself failed, which leaves the submission ungraded. */
  | { broken: string };

/** Framed like a reply, but sent at any time, and it answers nothing. */
export type Notice =
  /** What the code wrote to standard error, so that it is in order with the replies. */
  | { stderr: string }
  /**
   * Counters of a build for coverage. Each is sent at once, when it is first reached after a
   * `reset`, so that a crash or a kill loses nothing. Sending one again does no harm.
   */
  | { reached: number[] }
  | StepNotice
  | LoopNotice
  | { abandoned: Abandoned }
  /**
   * Names the top-level statement of a Jupyter notebook, or the CellTest, that is about to run. Each
   * has the part's time to itself. Null when the notebook has been run. A program sends none.
   */
  | { statement: string | null }
  /**
   * A student's file read the real standard input, exited or reached broken code while a program
   * or a test of the course's was importing it, unguarded. If the part then fails, it is tried once
   * more with `guardImports`.
   */
  | { unguarded: true }
  /** Around the import of one of the exercise's packages, with the CPU time that it took. */
  | { importing: true }
  | { importedMs: number }
  /** Before a reply, from an agent that forks: the most that the fork has held, as it grows past 64 MB. */
  | { peakMemoryMB: number };

/** `id` is the agent's number for the object, which is how values name it until a reset. */
export type WireState = Omit<ObjectState, 'from'> & { id: number };

/** Each comes after what was printed before it. `objects` has the states that have changed. */
export type StepNotice =
  | {
      /** Its number. */
      step: number;
      at: Frame;
      depth: number;
      entered?: true;
      /** Innermost first, unless the step before was reported, and was this thread's. */
      callers?: Frame[];
      /** Its own, and then the static fields, globals and outer variables that it can use. */
      variables: [name: string, value: TraceValue][];
      objects: WireState[];
    }
  /** A call has ended, with what its last line changed. It is null where it gave no value. */
  | { returned: TraceValue | null; depth: number; objects: WireState[] }
  /** How many steps have run: after the last that is reported, as the number grows, and before `ended`. */
  | { counted: number };

/**
 * From a build with the probe `loops`: a loop, with its callers, has come round again after running
 * for this long. Each running loop sends one about every 50 ms.
 */
export interface LoopNotice {
  looping: Frame[];
  ms: number;
}

export interface CellTest {
  /** Unique in the exercise. */
  key: string;
  /** The id of the cell that it replaces, or the question that Otter checks. Otherwise it runs last. */
  at?: string;
  type: 'cell' | 'doctest' | 'function';
  code: string;
}

/** A top-level statement that a guarded import cut short, or an import that does not resolve. */
export interface Abandoned {
  /** A source's `path`. */
  file: string;
  line: number;
  /** `raise` and `stopped` end a cell of a Jupyter notebook. */
  cause: 'read' | 'exit' | 'broken' | 'import' | 'raise' | 'stopped';
  /** The class of the exception. */
  raised?: string;
}
