import type { Limits } from '../model/exercise';
import type { RunOptions } from '../model/notebook';
import type { Stream } from '../runtime/host/agent';
import { tooMuchOutput } from '../runtime/protocol/faults';
import type { CellEnd } from './cell-end';

const PROMPT_LENGTH = 200;

/** One run of one cell: its output, its input, and a way to stop it. */
export class CellExecution {
  readonly output = { stdout: '', stderr: '' };
  /** Settles when the cell must stop, whatever it is doing. */
  readonly halted: Promise<CellEnd>;
  isAtKeyboard = false;
  inputEnded = false;

  private readonly captures: string[] = [];
  private bytes = 0;
  private isOver = false;
  private settle!: (end: CellEnd) => void;

  constructor(
    private readonly options: RunOptions,
    private readonly limits: Limits,
  ) {
    this.halted = new Promise((resolve) => (this.settle = resolve));
  }

  get hasKeyboard(): boolean {
    return this.options.readLine !== undefined;
  }

  halt(end: CellEnd): void {
    this.isOver = true;
    this.settle(end);
  }

  print(stream: Stream, text: string): void {
    if (this.isOver || text === '') return;
    this.bytes += Buffer.byteLength(text);
    if (this.bytes > this.limits.outputKB * 1024) {
      const explanation = { message: tooMuchOutput(this.limits).message };
      this.halt({ status: 'failed', fault: 'output-limit', explanation, resets: 'limit' });
    } else if (stream === 'stdout' && this.captures.length > 0) {
      this.captures.push(this.endCapture() + text);
    } else {
      this.output[stream] += text;
      this.options.onOutput?.(stream, text);
    }
  }

  /** Prints the value of the cell's last expression, on a line of its own. */
  show(value: string): void {
    const { stdout } = this.output;
    this.print('stdout', `${stdout === '' || stdout.endsWith('\n') ? '' : '\n'}${value}\n`);
  }

  beginCapture(): void {
    this.captures.push('');
  }

  endCapture(): string {
    return this.captures.pop() ?? '';
  }

  async readLine(): Promise<string | undefined> {
    if (this.inputEnded || this.isOver) return undefined;
    const prompt = this.output.stdout.slice(-PROMPT_LENGTH).trim().split('\n').at(-1) ?? '';
    this.isAtKeyboard = true;
    try {
      const line = await Promise.race([this.options.readLine?.(prompt), this.halted]);
      if (typeof line === 'string') return line;
    } finally {
      this.isAtKeyboard = false;
    }
    this.inputEnded = true;
    return undefined;
  }
}
