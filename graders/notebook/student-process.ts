import type { Reset } from '../model/notebook';
import type { FaultStatus } from '../model/result';
import { keeperFor } from '../engine/language-context';
import { typed } from '../engine/play';
import type { AgentKeeper } from '../runtime/host/agent-keeper';
import type { Answer, Question, Stop } from '../runtime/protocol/link';
import type { Request } from '../runtime/protocol/messages';
import { Supervisor } from '../runtime/host/supervisor';
import type { CellExecution } from './cell-execution';
import type { BuiltCode } from './built-code';

/** The faults that reset the session. After any other, the process is still usable. */
const RESETS: Partial<Record<FaultStatus, Reset['cause']>> = {
  timeout: 'timeout',
  exited: 'crash',
  memory: 'limit',
  'output-limit': 'limit',
  limit: 'limit',
};

/** The student's code under the same supervisor as in grading, but with a person at the keyboard. */
export class StudentProcess {
  private readonly keeper: AgentKeeper;
  private readonly supervisor: Supervisor;
  private execution?: CellExecution;
  private answering: Promise<unknown> = Promise.resolve();
  private isClosed = false;
  private inputEnded = false;

  constructor(
    private readonly built: BuiltCode,
    seed: number,
  ) {
    this.keeper = keeperFor(built, built, Promise.resolve(built.build));
    this.supervisor = new Supervisor(this.keeper, {
      limits: built.exercise.limits,
      seed,
      setting: 'final',
      onOutput: (stream, text) => this.execution?.print(stream, text),
    });
  }

  get stop(): Stop | undefined {
    return this.supervisor.stop;
  }

  /** Why the process cannot run another cell, if so. A thread can pass a limit after its cell. */
  get resetCause(): Reset['cause'] | undefined {
    const { stop, hasProcess } = this.supervisor;
    if (!stop) return undefined;
    return ('fault' in stop && RESETS[stop.fault.status]) || (hasProcess ? undefined : 'crash');
  }

  /** Runs an action with full limits. The time between executions is not counted. */
  async during<T>(execution: CellExecution, action: () => Promise<T>): Promise<T> {
    this.supervisor.renew();
    this.execution = execution;
    try {
      await this.supervisor.resume();
      return await action();
    } finally {
      this.execution = undefined;
      await this.supervisor.pause();
    }
  }

  /** Sends a question. When the code waits for input, this reads a line from the keyboard. */
  answer(question: Question): Promise<Answer> {
    const answer = this.converse(question);
    this.answering = answer.catch(() => {});
    return answer;
  }

  ask(...requests: Request[]): Promise<Answer> {
    return this.answer({ requests, fresh: false });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.supervisor.abort();
    await this.answering;
    this.supervisor.abort();
    await this.keeper.close();
  }

  private async converse(question: Question): Promise<Answer> {
    const { supervisor, execution } = this;
    // Started here, so that an interrupt meanwhile keeps the request from being sent.
    if (!supervisor.hasProcess && !supervisor.stop && !this.isClosed)
      await this.keeper.startEarly(this.built.exercise.limits);
    if (this.isClosed) supervisor.abort();

    let answer = await supervisor.answer(this.reopeningInput(question));
    while (answer.reply && 'waiting' in answer.reply) {
      await supervisor.pause();
      const line = await execution?.readLine();
      await supervisor.resume();
      this.inputEnded = line === undefined;
      answer = await supervisor.answer({ requests: [typed(line)], fresh: false });
    }
    return answer;
  }

  /** Reopens standard input if an earlier cell ended it, so that this cell can read again. */
  private reopeningInput(question: Question): Question {
    if (!this.inputEnded || this.execution?.inputEnded || !('requests' in question))
      return question;
    this.inputEnded = false;
    return { ...question, requests: [{ op: 'input', text: '', end: false }, ...question.requests] };
  }
}
