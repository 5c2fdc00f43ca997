import {
  CancellationTokenSource,
  type NotebookCellExecution,
  type NotebookCellOutput,
  NotebookEditorRevealType,
  NotebookRange,
  window,
} from 'vscode';
import type { Stream } from '../engine/messages';
import { streamItem, streamOutput } from './outputs';
import type { CellConsole } from './session';
import { forOutput } from './text';

/** Each change of stream is another block to draw, so past this many the last takes everything. */
const MOST_BLOCKS = 40;

/** A running cell's screen and keyboard. */
export class ExecutionConsole implements CellConsole {
  private last?: { stream: Stream; output: NotebookCellOutput };
  private blocks = 0;
  private hasAsked = false;

  constructor(private readonly execution: NotebookCellExecution) {}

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
    const closer = new CancellationTokenSource();
    const close = (): void => closer.cancel();
    signal.addEventListener('abort', close);
    // The program's words go in the title, since a box's own `prompt` may hold links.
    const line = await window.showInputBox(
      {
        title: forOutput(prompt || 'The program is waiting for input'),
        prompt: 'Type a line. Cancelling ends the input.',
        ignoreFocusOut: true,
      },
      closer.token,
    );
    signal.removeEventListener('abort', close);
    closer.dispose();
    if (line !== undefined) this.print('stdout', `${line}\n`);
    return line;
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
