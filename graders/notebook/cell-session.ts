import type { CellCompiler } from '../languages/language';
import type { Reset } from '../model/notebook';
import { threw } from '../runtime/protocol/faults';
import { seedFrom } from '../runtime/protocol/seeds';
import { type Ending, endingOfStop, failure, ungraded } from './ending';
import { ScriptCells } from './script-cells';
import { StudentProcess } from './student-process';
import type { Turn } from './turn';
import type { Work } from './work';

/** What cells share until a reset: the student's process, and the variables of both kinds of cell. */
export class CellSession {
  private readonly seed: number;
  private readonly process: StudentProcess;
  private scripts?: ScriptCells;
  private compiler?: CellCompiler;
  private ownCells = 0;
  private isClosed = false;

  constructor(private readonly work: Work) {
    this.seed = seedFrom(work.exercise.id, 'notebook');
    this.process = new StudentProcess(work, this.seed);
  }

  /** What a cell left running can pass a limit after the cell has ended. */
  get lostTo(): Reset['cause'] | undefined {
    return this.process.lostTo;
  }

  runScript(source: string, turn: Turn, repeatable: boolean): Promise<Ending> {
    const scripts = (this.scripts ??= new ScriptCells(this.work, this.seed, (question) => {
      if ('fresh' in question && question.fresh) this.compiler = undefined;
      return this.process.answer(question);
    }));
    return this.supervised(turn, () => scripts.run(source, turn, repeatable));
  }

  /** A cell in the student's own language. */
  async runOwn(source: string, turn: Turn): Promise<Ending> {
    const { work } = this;
    this.compiler ??= work.toolchain.cells?.(work.build, work.setup);
    if (!this.compiler) return ungraded(`Cells cannot be written in ${work.language.name}.`);
    const name = `cell ${++this.ownCells}`;
    const compiled = await this.compiler.compile(source, name);
    if (this.isClosed) return { status: 'interrupted' };
    if ('errors' in compiled) {
      const [{ message = '', line = undefined } = {}] = compiled.errors;
      const words = `This cell does not compile: ${message}`;
      return { ...failure(words, line), fault: 'not-compiled' };
    }

    return this.supervised(turn, async () => {
      const { reply, stop: latched } = await this.process.ask({ op: 'eval', cell: compiled.cell });
      if (!latched && reply && 'value' in reply) {
        if (typeof reply.value === 'string') turn.show(reply.value);
        return { status: 'passed' };
      }
      const thrown = reply && 'thrown' in reply ? reply.thrown : undefined;
      const stop = latched ?? (thrown && { fault: threw(thrown) });
      if (!stop) return ungraded('The agent sent a reply that does not answer the request.');
      const trace = thrown?.trace ?? ('fault' in stop ? stop.fault.trace : undefined) ?? [];
      compiled.stopped?.(trace);
      const line = trace.find(({ file }) => file === name)?.line;
      return { ...endingOfStop(work, stop), ...(line && { line }) };
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.scripts?.close(), this.process.close()]);
  }

  /** A fault that the supervisor latched decides the cell, whatever the cell caught. */
  private async supervised(turn: Turn, action: () => Promise<Ending>): Promise<Ending> {
    const ending = await this.process.during(turn, action);
    const { stop, lostTo } = this.process;
    return {
      ...ending,
      ...(stop && endingOfStop(this.work, stop)),
      ...(lostTo && { resets: lostTo }),
    };
  }
}
