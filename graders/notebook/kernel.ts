import { explainMismatch } from '../cases/common/goldens';
import type { Grader } from '../engine/grader';
import { assemble, type Code } from '../intake/assemble';
import { readSubmission } from '../intake/folder';
import { LANGUAGES } from '../languages';
import type { Language } from '../languages/language';
import { messageOf, reasonOf } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { CellOutcome, Kernel, Reset, RunnableCell, RunOptions } from '../model/notebook';
import type { Submission } from '../model/submission';
import { outOfInput } from '../runtime/protocol/faults';
import { oneAtATime } from '../system/concurrency';
import { hashOf } from '../system/hash';
import { CellSession } from './cell-session';
import { CheckCells, type CheckOptions } from './check-cells';
import { type CellEnd, failure, ungraded } from './cell-end';
import { CellExecution } from './cell-execution';
import { buildCode, type BuiltCode } from './built-code';

export interface KernelOptions extends CheckOptions {
  /** Reads work that is given by its path, before each cell. */
  read?: typeof readSubmission;
  /** The language to take, where the work's files leave it open. */
  language?: string;
}

const CHECK_FENCE = 'check';
/** These cells use stand-ins, so they run against a solution in any language. */
const SCRIPT_FENCE = 'ts';

const RESET_BECAUSE: Record<Reset['cause'], string> = {
  changed: 'because your code changed',
  timeout: 'after a timeout',
  limit: 'after a limit was passed',
  crash: 'because its process ended',
  interrupt: 'by the interrupt',
};

/** `work` is the path of a folder or file, or a submission that has been read already. */
export function openKernel(
  grader: Grader,
  exercise: Exercise,
  work: string | Submission,
  options: KernelOptions = {},
): Kernel {
  const read = async (): Promise<Submission> =>
    typeof work === 'string'
      ? { ...(await (options.read ?? readSubmission)(work, exercise)), language: options.language }
      : work;
  return new NotebookKernel(grader, exercise, read, new CheckCells(grader, exercise, options));
}

class NotebookKernel implements Kernel {
  private version?: { hash: string; work?: Promise<BuiltCode> };
  private session?: CellSession;
  private readonly enqueue = oneAtATime();
  private closing: Promise<unknown> = Promise.resolve();
  private restarting = new AbortController();
  private isClosed = false;

  constructor(
    private readonly grader: Grader,
    private readonly exercise: Exercise,
    private readonly read: () => Promise<Submission>,
    private readonly checks: CheckCells,
  ) {}

  run(cell: RunnableCell, options: RunOptions = {}): Promise<CellOutcome> {
    const signal = AbortSignal.any([this.restarting.signal, options.signal ?? []].flat());
    return this.enqueue(() => this.runNow(cell, options, signal));
  }

  restart(): Promise<void> {
    this.restarting.abort();
    if (!this.isClosed) this.restarting = new AbortController();
    return this.enqueue(async () => {
      this.reset('interrupt');
      this.checks.forget();
      await this.closing;
    });
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.restart();
  }

  private async runNow(
    cell: RunnableCell,
    options: RunOptions,
    signal: AbortSignal,
  ): Promise<CellOutcome> {
    const execution = new CellExecution(options, this.exercise.limits);
    let reset: Reset | undefined;
    let end: CellEnd = { status: 'interrupted' };
    try {
      if (!signal.aborted) {
        const submission = await this.read();
        const assembly = await assemble(this.exercise, submission);
        const code = 'problem' in assembly ? undefined : assembly;
        reset = this.resetIfStale(hashOf([code?.language.id, code?.sources]));
        if (cell.fence.toLowerCase() === CHECK_FENCE)
          end = await this.checks.run(cell.text, submission, { ...options, signal });
        else if ('problem' in assembly) end = ungraded(assembly.problem);
        else end = await this.runCode(cell, assembly, execution, signal);
      }
    } catch (error) {
      end = ungraded(reasonOf(error));
    }
    execution.halt(end);

    const { resets, ...rest } = end;
    reset = (resets && this.reset(resets)) ?? reset;
    const { stdout: output, stderr: errorOutput } = execution.output;
    return { ...rest, output, errorOutput, ...(reset && { reset }) };
  }

  /** Resets the session if the code has changed, or the process was lost, since the last cell. */
  private resetIfStale(hash: string): Reset | undefined {
    const cause = hash === this.version?.hash ? this.session?.process.resetCause : 'changed';
    if (cause === 'changed') this.version = { hash };
    return cause && this.reset(cause);
  }

  /** Ends the session, and gives the notice of that. Undefined if there was no session. */
  private reset(cause: Reset['cause']): Reset | undefined {
    const { session } = this;
    if (!session) return undefined;
    this.session = undefined;
    this.closing = Promise.allSettled([this.closing, session.close()]);
    const message = `The session was reset ${RESET_BECAUSE[cause]}, so the variables of earlier cells are gone.`;
    return { cause, message };
  }

  private async runCode(
    cell: RunnableCell,
    code: Code,
    execution: CellExecution,
    signal: AbortSignal,
  ): Promise<CellEnd> {
    const written = languageOfFence(cell.fence);
    if (!written) return failure(unknownFence(cell.fence));
    const isScript = written.fence === SCRIPT_FENCE;
    if (!code.language.can.includes('calls')) {
      const message = `Only check cells run against a solution in ${code.language.name}.`;
      return { status: 'skipped', explanation: { message } };
    }
    if (!isScript && written !== code.language) {
      const message = `This cell is in ${written.name}, and the solution is in ${code.language.name}.`;
      return { status: 'skipped', explanation: { message } };
    }

    const interrupt = (): void => execution.halt({ status: 'interrupted', resets: 'interrupt' });
    if (signal.aborted) return { status: 'interrupted' };
    signal.addEventListener('abort', interrupt);
    try {
      const work = await Promise.race([this.built(code), execution.halted]);
      if ('status' in work) return work;
      const session = (this.session ??= new CellSession(work));
      const repeatable = cell.golden !== undefined || !execution.hasKeyboard;
      const running = isScript
        ? session.runScript(cell.text, execution, repeatable)
        : session.runOwn(unindented(cell.text), execution);
      const end = await Promise.race([
        execution.halted,
        running.catch((error): CellEnd => ({ ...ungraded(messageOf(error)), resets: 'crash' })),
      ]);
      return {
        ...compareWithGolden(end, cell, execution, work.language),
        compileErrors: work.compileErrors,
      };
    } finally {
      signal.removeEventListener('abort', interrupt);
    }
  }

  private built(code: Code): Promise<BuiltCode> {
    const version = this.version as NonNullable<typeof this.version>;
    version.work ??= buildCode(this.grader, this.exercise, code);
    // Forget a failed build, so that the next cell tries again after a transient fault.
    version.work.catch(() => delete version.work);
    return version.work;
  }
}

/** Finds a language by its fence word, id or extension, such as `ts`, `typescript` or `py`. */
function languageOfFence(fence: string): Language | undefined {
  const word = fence.toLowerCase();
  return LANGUAGES.find(
    ({ id, fence, extensions }) => word === fence || word === id || extensions.includes(`.${word}`),
  );
}

/** Steps that are copied from a terminal are all indented alike. */
function unindented(text: string): string {
  const [indent = ''] = /^ */.exec(text) ?? [];
  const lines = text.split('\n');
  const isShared = lines.every((line) => line.startsWith(indent) || line.trim() === '');
  return isShared ? lines.map((line) => line.slice(indent.length)).join('\n') : text;
}

function unknownFence(fence: string): string {
  const known = [...LANGUAGES.map((language) => language.fence), CHECK_FENCE];
  const kinds = known.map((word) => `"${word} kata"`).join(', ');
  return `There is no kind of cell called "${`${fence} kata`.trim()}". Use one of ${kinds}.`;
}

function compareWithGolden(
  end: CellEnd,
  { golden }: RunnableCell,
  execution: CellExecution,
  language: Language,
): CellEnd {
  if (end.fault === 'error' && execution.inputEnded) {
    const message = outOfInput(end.explanation?.message ?? '');
    return { ...end, explanation: { ...end.explanation, message } };
  }
  if (end.status !== 'passed' || golden === undefined) return end;
  const explanation = explainMismatch([`${golden}\n`], execution.output.stdout, {}, language);
  return explanation ? { status: 'failed', explanation } : end;
}
