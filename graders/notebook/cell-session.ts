import type { CellCompiler } from '../languages/language';
import { threw } from '../runtime/protocol/faults';
import { UNANSWERED } from '../runtime/protocol/link';
import { seedFrom } from '../runtime/protocol/seeds';
import { type CellEnd, endOfStop, failure, ungraded } from './cell-end';
import { ScriptCells } from './script-cells';
import { StudentProcess } from './student-process';
import type { CellExecution } from './cell-execution';
import type { BuiltCode } from './built-code';

/** What cells share until a reset: the student's process, and the variables of both kinds of cell. */
export class CellSession {
  private readonly seed: number;
  readonly process: StudentProcess;
  private scripts?: ScriptCells;
  private compiler?: CellCompiler;
  private ownCells = 0;
  private isClosed = false;

  constructor(private readonly built: BuiltCode) {
    this.seed = seedFrom(built.exercise.id, 'notebook');
    this.process = new StudentProcess(built, this.seed);
  }

  runScript(source: string, execution: CellExecution, repeatable: boolean): Promise<CellEnd> {
    const scripts = (this.scripts ??= new ScriptCells(this.built, this.seed, (question) => {
      if ('fresh' in question && question.fresh) this.compiler = undefined;
      return this.process.answer(question);
    }));
    return this.supervised(execution, () => scripts.run(source, execution, repeatable));
  }

  /** A cell in the student's own language. */
  async runOwn(source: string, execution: CellExecution): Promise<CellEnd> {
    const { built } = this;
    this.compiler ??= built.toolchain.cells?.(built.build, built.setup);
    if (!this.compiler) return ungraded(`Cells cannot be written in ${built.language.name}.`);
    const name = `cell ${++this.ownCells}`;
    const compiled = await this.compiler.compile(source, name);
    if (this.isClosed) return { status: 'interrupted' };
    if ('errors' in compiled) {
      const [{ message = '', line = undefined } = {}] = compiled.errors;
      const words = `This cell does not compile: ${message}`;
      return { ...failure(words, line), fault: 'not-compiled' };
    }

    return this.supervised(execution, async () => {
      const { reply, stop: latched } = await this.process.ask({ op: 'eval', cell: compiled.cell });
      if (!latched && reply && 'value' in reply) {
        if (typeof reply.value === 'string') execution.show(reply.value);
        return { status: 'passed' };
      }
      const thrown = reply && 'thrown' in reply ? reply.thrown : undefined;
      const stop = latched ?? (thrown && { fault: threw(thrown) });
      if (!stop) return ungraded(UNANSWERED.ours);
      const trace = thrown?.trace ?? ('fault' in stop ? stop.fault.trace : undefined) ?? [];
      compiled.stopped?.(trace);
      const line = trace.find(({ file }) => file === name)?.line;
      return { ...endOfStop(built, stop), ...(line && { line }) };
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.scripts?.close(), this.process.close()]);
  }

  /**
   * Runs a cell. A fault that the supervisor recorded decides it, even if the cell caught the
   * error.
   */
  private async supervised(
    execution: CellExecution,
    action: () => Promise<CellEnd>,
  ): Promise<CellEnd> {
    const end = await this.process.during(execution, action);
    const { stop, resetCause } = this.process;
    return {
      ...end,
      ...(stop && endOfStop(this.built, stop)),
      ...(resetCause && { resets: resetCause }),
    };
  }
}
