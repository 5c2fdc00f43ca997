import {
  commands,
  Disposable,
  EventEmitter,
  type InputBox,
  type NotebookCell,
  NotebookCellStatusBarAlignment,
  NotebookCellStatusBarItem,
  notebooks,
  StatusBarAlignment,
  ThemeColor,
  ThemeIcon,
  window,
} from 'vscode';
import { forOutput } from '../text';
import { NOTEBOOK_TYPE } from './serializer';

/**
 * The box in which a program's input is typed. VS Code does not say whether Escape or another box
 * has closed it, so closing it never ends the input: the program waits until it is opened again.
 */
export class Keyboard {
  private readonly waiting = new Map<NotebookCell, { box: InputBox; end(): void }>();
  private readonly changed = new EventEmitter<void>();
  private readonly status = window.createStatusBarItem(
    'katabook.input',
    StatusBarAlignment.Left,
    2,
  );
  private readonly subscription = Disposable.from(
    this.status,
    notebooks.registerNotebookCellStatusBarItemProvider(NOTEBOOK_TYPE, {
      onDidChangeCellStatusBarItems: this.changed.event,
      provideCellStatusBarItems: (cell) =>
        this.waiting.has(cell)
          ? [
              cellButton('$(keyboard) Type a line', 'answer', cell),
              cellButton('End the input', 'endInput', cell),
            ]
          : [],
    }),
  );

  constructor() {
    Object.assign(this.status, {
      name: 'Katabook input',
      text: '$(keyboard) Waiting for input',
      tooltip: 'Click to type a line for the program.',
      command: 'katabook.answer',
      backgroundColor: new ThemeColor('statusBarItem.warningBackground'),
    });
  }

  /** Undefined is the end of the input. */
  async ask(cell: NotebookCell, prompt: string, signal: AbortSignal): Promise<string | undefined> {
    const box = window.createInputBox();
    // The program's words go in the title, since a box's own `prompt` may hold links.
    box.title = forOutput(prompt || 'The program is waiting for input');
    box.prompt = 'Type a line. The program waits if you close this box.';
    box.buttons = [{ iconPath: new ThemeIcon('debug-disconnect'), tooltip: 'End the input' }];
    box.ignoreFocusOut = true;
    let end!: () => void;
    const line = await new Promise<string | undefined>((resolve) => {
      end = () => resolve(undefined);
      box.onDidAccept(() => resolve(box.value));
      box.onDidTriggerButton(end);
      signal.addEventListener('abort', end);
      this.waiting.set(cell, { box, end });
      this.update();
      box.show();
    });
    signal.removeEventListener('abort', end);
    box.dispose();
    this.waiting.delete(cell);
    this.update();
    return line;
  }

  answer(cell?: NotebookCell): void {
    this.questionOf(cell)?.box.show();
  }

  endInput(cell?: NotebookCell): void {
    this.questionOf(cell)?.end();
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private questionOf(cell?: NotebookCell): { box: InputBox; end(): void } | undefined {
    return this.waiting.get(cell!) ?? [...this.waiting.values()].at(-1);
  }

  private update(): void {
    const isWaiting = this.waiting.size > 0;
    this.status[isWaiting ? 'show' : 'hide']();
    void commands.executeCommand('setContext', 'katabook.isWaiting', isWaiting);
    this.changed.fire();
  }
}

function cellButton(text: string, name: string, cell: NotebookCell): NotebookCellStatusBarItem {
  const item = new NotebookCellStatusBarItem(text, NotebookCellStatusBarAlignment.Left);
  item.command = { title: text, command: `katabook.${name}`, arguments: [cell] };
  return item;
}
