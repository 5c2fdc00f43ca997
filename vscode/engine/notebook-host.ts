import { dirname, join, relative } from 'node:path';
import {
  type Grader,
  type Kernel,
  openGrader,
  placeOfNotebook,
  readExercise,
  type RunnableCell,
} from '../../graders';
import { chooseCourse } from './courses';
import { draw } from './drawing';
import type { FromEngine, OpenedNotebook, CellReply, Stream, NotebookTarget } from './messages';

/** Output is batched for this long, so that a printing loop does not send a message a line. */
const GATHER_MS = 50;

/** One notebook's kernel, with its output and input turned into messages. */
export class NotebookHost {
  private grader?: Grader;
  private opened?: { kernel: Kernel; work: string };
  private running?: AbortController;
  private reader?: (line: string | undefined) => void;
  private printed: { stream: Stream; text: string }[] = [];

  constructor(private readonly send: (message: FromEngine) => void) {}

  async open({ notebook, reveal, ...chosen }: NotebookTarget): Promise<OpenedNotebook> {
    const folder = dirname(notebook);
    const { course, id, inCourse } = placeOfNotebook(notebook, chooseCourse(chosen.course, folder));
    const exercise = await readExercise(course, id);
    const { title, languages, cases } = exercise;
    const grader = (this.grader = openGrader(course, { jobs: 1, hide: [chosen.work ?? folder] }));
    const work = chosen.work ?? (inCourse ? await grader.findReference(exercise) : folder);
    this.opened = { kernel: grader.openKernel(exercise, work, { reveal }), work };
    const isReference = languages.includes(relative(join(course, 'solutions', id), work));
    return { course, id, title, work, isReference, cases };
  }

  async run(cell: RunnableCell): Promise<CellReply> {
    if (!this.opened) throw new Error('No notebook is open.');
    const { kernel, work } = this.opened;
    this.running = new AbortController();
    const outcome = await kernel.run(cell, {
      signal: this.running.signal,
      onOutput: (stream, text) => this.print(stream, text),
      readLine: (prompt) => {
        this.flush();
        this.send({ kind: 'input', prompt });
        return new Promise((resolve) => (this.reader = resolve));
      },
    });
    this.flush();
    return draw(outcome, work);
  }

  type(line: string | undefined): void {
    this.reader?.(line);
  }

  interrupt(): void {
    this.running?.abort();
  }

  async close(): Promise<void> {
    this.interrupt();
    await this.opened?.kernel.close();
    await this.grader?.close();
  }

  private print(stream: Stream, text: string): void {
    const last = this.printed.at(-1);
    if (!last) setTimeout(() => this.flush(), GATHER_MS);
    if (last?.stream === stream) last.text += text;
    else this.printed.push({ stream, text });
  }

  private flush(): void {
    for (const piece of this.printed.splice(0)) this.send({ kind: 'output', ...piece });
  }
}
