// An agent in this process, for a right solution, whose replies a test can spoil. Everything between
// it and the result is real: frames, supervisor, worker threads, sessions, cases and scoring.

import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { readExercise } from '../../graders/course/exercise';
import { Grader } from '../../graders/engine/grader';
import type { Toolchain } from '../../graders/languages/language';
import type { Exercise } from '../../graders/model/exercise';
import type { Exit, Guest, Sandbox } from '../../graders/sandbox/sandbox';
import type { Reply, Request } from '../../graders/runtime/protocol/messages';
import { courseWith, submissionOf } from '../support/grade';

export interface Line {
  /** Sends a text as a frame. */
  send(json: string): void;
  /** Sends it with the next frame, and ahead of it. */
  sendLate(json: string): void;
  print(bytes: string | Buffer): void;
  die(exit: Exit): void;
  /** Goes into an endless loop. */
  spin(): void;
}

/** Decides what is sent in place of each honest reply. */
export type Tamper = (reply: Reply, line: Line) => void;

const CASES = `
  - name: Rows
    setup: const box = new Box();
    call: box.echo
    rows:
      - { args: [1], returns: 1 }
      - { args: [[1, 2.5]], returns: [1, 2.5], after: [[1, 2.5]] }
      - { args: [no], throws: Refusal }
  - name: Script
    script: const box = new Box(); console.log(box.echo('a'), box.echo('b'), box, [...box], box instanceof Box);
    stdout: a b a box [ 7 ] true
  - name: Dialog
    run: Box
    dialog: [{ send: Jo }, { expect: Hello Jo }]
  - name: Checks
    checks: { file: box.ts }
    hidden: true`;
const CHECKS = `
  import { expect, fc, property, student } from 'katabook/checks';
  it('echoes', () => property(fc.nat(), (n) => void expect(student.Box.echo(n)).to.equal(n), { runs: 3 }));`;

export class FakeAgentGrader extends Grader {
  private tamper: Tamper = () => {};
  private exercise?: Promise<Exercise>;
  /** Guests that were started and not closed. */
  readonly open = new Set<Guest>();

  /** Honest replies earn 4 of 4. */
  async gradeWith(tamper: Tamper) {
    this.tamper = tamper;
    this.exercise ??= readExercise(
      courseWith({
        exercise: 'languages: { typescript: { files: [Box.ts] } }',
        cases: CASES,
        fixtures: { 'box.ts': CHECKS },
      }),
      'sample',
    );
    return this.grade(await this.exercise, submissionOf({ 'Box.ts': 'export class Box {}' }));
  }

  override async sandbox(): Promise<Sandbox> {
    return { name: 'none', start: async () => fakeGuest(this.tamper, this.open) };
  }

  override async toolchain(): Promise<Toolchain> {
    const overhead = { memoryMB: 0, threads: 1 };
    return {
      version: 'Fake 1',
      executable: '',
      build: async () => ({ program: null, files: [], notes: [], errors: [] }),
      agent: () => ({ executable: '', args: [], readable: [], overhead }),
      close: async () => {},
    };
  }
}

function fakeGuest(tamper: Tamper, open: Set<Guest>): Guest {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  const state = { marker: '', late: '', spinning: false, dead: false, cpuSeconds: 0 };
  let announce: (exit: Exit) => void;
  const line: Line = {
    send(json) {
      line.print(`${state.late}${state.marker}${json}\n`);
      state.late = '';
    },
    sendLate: (json) => (state.late += `${state.marker}${json}\n`),
    print: (bytes) => state.dead || stdout.write(bytes),
    spin: () => (state.spinning = true),
    die(exit) {
      state.dead = true;
      setImmediate(() => announce(exit));
    },
  };

  const answer = honestAgent(line);
  createInterface({ input: stdin }).on('line', async (text) => {
    // A real process never answers before the write has returned.
    await nextTurn();
    const request: Request = JSON.parse(text);
    if (request.op === 'load') state.marker = request.marker;
    const reply = answer(request);
    if (reply && !state.spinning) tamper(reply, line);
  });

  const guest: Guest = {
    stdin,
    stdout,
    stderr: new PassThrough(),
    folder: {
      write() {},
      read: () => undefined,
      readAll: () => [],
      reset: () => true,
      isFull: () => false,
      guestPath: '/',
    },
    exited: new Promise((resolve) => (announce = resolve)),
    async usage() {
      if (state.spinning) state.cpuSeconds += 5;
      const still = { runnable: true, memoryMB: 1, peakMemoryMB: 1, processes: 1, threads: 1 };
      return state.dead ? undefined : { ...still, cpuSeconds: state.cpuSeconds };
    },
    async close() {
      open.delete(guest);
      line.die({ code: 137, signal: 'SIGKILL' });
    },
  };
  open.add(guest);
  return guest;
}

function honestAgent({ print }: Line): (request: Request) => Reply | undefined {
  let handles = 0;
  let hasYielded = false;
  return (request) => {
    switch (request.op) {
      case 'load':
        return { ready: true };
      case 'reset':
        return undefined;
      case 'end':
        return { ended: true, reusable: true };
      case 'new':
      case 'iterate':
        hasYielded = false;
        return { value: { handle: ++handles, type: 'Box', iterable: true } };
      case 'next':
        if (hasYielded) return { done: true };
        hasYielded = true;
        return { value: 7 };
      case 'get':
        return { method: true };
      case 'show':
        return { value: 'a box' };
      case 'call': {
        const [value] = request.args;
        const trace = [{ file: 'Box.ts', line: 1 }];
        if (value === 'no') return { thrown: { types: ['Refusal'], message: 'no', trace } };
        return { value, args: [Array.isArray(value) ? value : null] };
      }
      case 'run':
        return { waiting: true };
      case 'input':
        print(`Hello ${request.text}`);
        return { exited: 0 };
      default:
        return { value: true };
    }
  };
}
