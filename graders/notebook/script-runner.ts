// Runs in a worker thread, since stand-ins block.

import { runInThisContext } from 'node:vm';
import { verdictFor } from '../cases/common/failures';
import { consoleTo, scopeFor } from '../cases/common/snippets';
import type { Notation } from '../languages/language';
import { verdictOfFault } from '../engine/explain';
import type { Verdict } from '../model/result';
import type { Stream } from '../runtime/host/agent';
import type { Link, Question } from '../runtime/protocol/link';
import { LoopTimer } from '../runtime/protocol/loop-timer';
import { seededRandom } from '../runtime/protocol/seeds';
import { Session } from '../runtime/worker/session';
import type { Position, Script } from './compile-script';
import type { PlayOptions } from './play';

/** All output goes through the main thread, which keeps it in order with the student's. */
export type ScriptQuestion =
  | Question
  | { print: string; stream: Stream }
  /** The answer to `end` has the text as its `stdout`. */
  | { capture: 'begin' | 'end' }
  | { play: PlayOptions }
  /** A loop on this line of the running cell's code has been going for `ms`. */
  | { loopAt: number; ms: number };

export type ScriptResult = { value?: string } | { verdict: Verdict; position?: Position };

type Chai = typeof import('chai', { with: { 'resolution-mode': 'import' } });

/** Runs the `ts kata` cells of one session, and keeps their variables. */
export class ScriptRunner {
  private readonly session: Session;
  private readonly variables: Record<string, unknown> = Object.create(null);
  private readonly freeNames: object;
  private readonly chai = require('chai') as Chai;
  private runs = 0;
  private reject?: (error: unknown) => void;

  constructor(
    private readonly link: Link<ScriptQuestion>,
    notation: Notation,
    classNames: string[],
    seed: number,
  ) {
    Math.random = seededRandom(seed);
    this.session = new Session(link, notation);
    this.freeNames = scopeFor(
      { session: this.session, subject: { classNames } },
      {
        console: { ...console, ...consoleTo((stream, print) => link({ print, stream })) },
        capture: (action: () => unknown) => this.capture(action),
        fresh: () => this.fresh(),
        play: (name?: string, options?: Partial<PlayOptions>) => this.play(name, options),
        expect: this.chai.expect,
      },
    );
  }

  async run(script: Script): Promise<ScriptResult> {
    const { session, variables } = this;
    const filename = `kata-cell-${++this.runs}`;
    const added = script.declares.filter((name) => !(name in variables));
    for (const name of added) variables[name] = undefined;
    session.conversation.stop = undefined;

    let report: ScriptResult;
    let position: Position | undefined;
    try {
      report = await new Promise((resolve, reject) => {
        this.reject = reject;
        this.evaluate(script, filename)
          .then((value) => ({ value: this.show(value, script) }))
          // A promise that was rejected and not awaited is noticed only on the next turn of the loop.
          .then((shown) => setImmediate(resolve, shown), reject);
      });
    } catch (error) {
      for (const name of added) if (variables[name] === undefined) delete variables[name];
      position = positionIn(error, filename);
      report = { verdict: this.explain(error), position };
    }
    const stop = session.conversation.close();
    if (!stop) return report;
    const verdict: Verdict =
      'fault' in stop
        ? verdictOfFault(stop.fault)
        : { status: 'failed', message: stop.ours.replace(/^A check/, 'This cell') };
    return { verdict, position };
  }

  /** An error from a timer or a stray promise fails the cell that is running, if one is. */
  failFromOutside(error: unknown): void {
    this.reject?.(error);
  }

  private async evaluate({ code, functions }: Script, filename: string): Promise<unknown> {
    const hoisted = functions.map(({ name, hoistedAs }) => `['${name}', ${hoistedAs}]`).join();
    const opening = `with (this.freeNames) with (this.variables) return async function () { 'use strict'; arguments[0]([${hoisted}]); const __timeLoop = arguments[1];`;
    const outer = runInThisContext(`(function () { ${opening}\n${code}\n} })`, {
      filename,
      lineOffset: -1,
    });
    const { freeNames, variables, runs } = this;
    const hoist = (declared: [string, object][]): void => {
      for (const [name, value] of declared)
        variables[name] = Object.defineProperty(value, 'name', { value: name });
    };
    // A later cell may call this one's functions, whose lines are not its own.
    const report = (loopAt: number, ms: number): void => {
      if (this.runs === runs) this.link({ loopAt, ms });
    };
    return outer.call({ freeNames, variables })(
      hoist,
      (line: number) => new LoopTimer(line, report),
    );
  }

  private show(value: unknown, { endsInCall }: Script): string | undefined {
    if (value === undefined || (value === null && endsInCall)) return undefined;
    if (value instanceof this.chai.Assertion) return undefined;
    let line = '';
    consoleTo((_, text) => (line = text)).log(value);
    return line.slice(0, -1);
  }

  private explain(error: unknown): Verdict {
    const verdict = verdictFor(error, this.session);
    if (!(error instanceof ReferenceError && error.message.endsWith(' is not defined')))
      return verdict;
    return { ...verdict, message: `${error.message}. If another cell makes it, run that first.` };
  }

  private capture(action: () => unknown): string {
    let captured: string;
    this.link({ capture: 'begin' });
    try {
      action();
    } finally {
      captured = this.link({ capture: 'end' }).stdout;
    }
    return captured;
  }

  private fresh(): void {
    this.session.fresh();
    // Send a request now to deliver the reset, as the next cell may be in the student's language.
    this.session.exists('class', 'Fresh');
  }

  private play(name: unknown, { args = [], input }: Partial<PlayOptions> = {}): void {
    const { conversation } = this.session;
    conversation.checkOpen();
    if (
      !Array.isArray(args) ||
      ![name ?? '', input ?? ''].every((text) => typeof text === 'string')
    )
      throw new TypeError('Write it as play("Game", { input: "1\\n", args: ["easy"] }).');
    const play = { name: (name as string) ?? undefined, args: args.map(String), input };
    const { stop } = this.link({ play });
    if (stop && 'fault' in stop) conversation.fail(stop.fault);
    else if (stop) conversation.misuse(stop.ours);
  }
}

function positionIn(error: unknown, filename: string): Position | undefined {
  const stack = error instanceof Error ? String(error.stack) : '';
  const [, line, column] = new RegExp(`${filename}:([1-9]\\d*):(\\d+)`).exec(stack) ?? [];
  return line ? { line: Number(line), column: Number(column) - 1 } : undefined;
}
