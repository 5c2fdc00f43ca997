import {
  type NotebookCellExecution,
  type NotebookCellOutput,
  NotebookEditorRevealType,
  NotebookRange,
  window,
} from 'vscode';
import type { CaseResult } from '../../graders';
import { pointsOfCase, statusInWords } from '../../graders/display';
import type { Stream } from '../engine/messages';
import type { Keyboard } from './keyboard';
import { streamItem, streamOutput } from './outputs';
import type { CellConsole } from './session';

/** Each change of stream is another block to draw, so past this many the last takes everything. */
const MOST_BLOCKS = 40;

/** A running cell's screen and keyboard. */
export class ExecutionConsole implements CellConsole {
  private last?: { stream: Stream; output: NotebookCellOutput };
  private blocks = 0;
  private hasAsked = false;

  constructor(
    private readonly execution: NotebookCellExecution,
    private readonly keyboard: Keyboard,
  ) {}

  print(stream: Stream, text: string): void {
    const { last, execution } = this;
    if (last && (last.stream === stream || this.blocks === MOST_BLOCKS)) {
      void execution.appendOutputItems(streamItem(last.stream, text), last.output);
      return;
    }
    this.blocks++;
    this.last = { stream, output: streamOutput(stream, text) };
    void execution.appendOutput(this.last.output);
  }

  async readLine(prompt: string, signal: AbortSignal): Promise<string | undefined> {
    if (!this.hasAsked) this.reveal();
    this.hasAsked = true;
    const line = await this.keyboard.ask(this.execution.cell, prompt, signal);
    if (!signal.aborted) this.print('stdout', `${line ?? '(end of input)'}\n`);
    return line;
  }

  onCase(testCase: CaseResult): void {
    const { name, status } = testCase;
    this.print('stdout', `${name}: ${statusInWords(status)}, ${pointsOfCase(testCase)}\n`);
  }

  /**
   * Scrolls the cell to the top, since under Run All the one that asks for input may be pages away.
   */
  private reveal(): void {
    const { notebook, index } = this.execution.cell;
    if (index < 0) return;
    window.visibleNotebookEditors
      .find((editor) => editor.notebook === notebook)
      ?.revealRange(new NotebookRange(index, index + 1), NotebookEditorRevealType.AtTop);
  }
}
