import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import {
  type CaseResult,
  type Exercise,
  type Grader,
  hasFullMarks,
  type Kernel,
  openGrader,
  placeOfNotebook,
  readExercise,
  type RunnableCell,
  UsageError,
} from '../../graders';
import {
  languageHeadings,
  messageOf,
  type Survey,
  surveyWork,
  traceableCases,
} from '../../graders/display';
import type { PartChoice } from '../report';
import { chooseCourse } from './courses';
import { draw, drawCase, pathOf } from './drawing';
import type {
  CellReply,
  EngineCalls,
  FromEngine,
  NotebookExercise,
  NotebookTarget,
  OpenedNotebook,
  Recording,
  Stream,
} from './messages';
import { nameOfWork } from './work-name';

/** Output is batched for this long, so that a printing loop does not send a message a line. */
const GATHER_MS = 50;

type Opened = OpenedNotebook & { grader: Grader; exercise: Exercise; kernel: Kernel };

/** One notebook's kernel, with its output and input turned into messages. */
export class NotebookHost {
  private grader?: Grader;
  private opened?: Opened;
  private running?: AbortController;
  private reader?: (line: string | undefined) => void;
  private printed: { stream: Stream; text: string }[] = [];

  constructor(private readonly send: (message: FromEngine) => void) {}

  async open({
    notebook,
    reveal,
    sandbox,
    ...chosen
  }: NotebookTarget): Promise<OpenedNotebook | NotebookExercise> {
    const folder = dirname(notebook);
    const { course, id, inCourse } = placeOfNotebook(notebook, chooseCourse(chosen.course, folder));
    const exercise = await readExercise(course, id);
    const { title, languages, cases } = exercise;
    const language = languages.find((each) => each === chosen.language);
    const grader = (this.grader = openGrader(course, {
      sandbox,
      hide: [chosen.work ?? folder],
    }));
    const work =
      chosen.work ?? (inCourse ? await workInCourse(grader, exercise, language) : folder);
    if (work === undefined) return { course, id, title };

    const opened = {
      course,
      id,
      title,
      work,
      workName: nameOfWork(work, exercise),
      isReference: languages.includes(relative(join(course, 'solutions', id), work)),
      cases,
      debuggable: traceableCases(exercise, reveal),
      reveal,
      languages: languageHeadings(exercise),
      language,
    };
    const kernel = grader.openKernel(exercise, work, { reveal, language });
    this.opened = { ...opened, grader, exercise, kernel };
    return opened;
  }

  /** Work that cannot be read is reported when something is run. */
  survey(): Promise<Survey> {
    const { exercise, work, language } = this.opened!;
    return surveyWork(exercise, work, language).catch((error) => ({
      version: messageOf(error),
      files: [],
    }));
  }

  async run(cell: RunnableCell): Promise<CellReply> {
    const { kernel, work, debuggable } = this.opened!;
    const outcome = await kernel.run(cell, {
      ...this.progress(),
      onOutput: (stream, text) => this.print(stream, text),
      readLine: (prompt) => {
        this.flush();
        this.send({ kind: 'input', prompt });
        return new Promise((resolve) => (this.reader = resolve));
      },
    });
    this.flush();
    return draw(outcome, work, debuggable);
  }

  async trace(choice: PartChoice): Promise<Recording> {
    const { grader, exercise, work, language, reveal } = this.opened!;
    const { signal } = this.progress();
    const trace = await grader.trace(exercise, work, { ...choice, language, reveal, signal });
    const paths = Object.keys(trace.sources!)
      .map((file) => [file, pathOf(file, work)])
      .filter(([, path]) => path);
    return { trace, paths: Object.fromEntries(paths) };
  }

  async handIn(out: string): ReturnType<EngineCalls['handIn']> {
    const { grader, exercise, work, language } = this.opened!;
    const handIn = await grader.handIn(exercise, work, { out, language, ...this.progress() });
    const { result, written } = handIn;
    const status = hasFullMarks(result) ? 'passed' : 'failed';
    const end = written ? ({ status, result } as const) : ({ status: 'interrupted' } as const);
    return { ...draw({ ...end, output: '', errorOutput: '' }, work), handIn };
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

  private progress(): { signal: AbortSignal; onCase(testCase: CaseResult): void } {
    this.running = new AbortController();
    return {
      signal: this.running.signal,
      onCase: (testCase) => this.send({ kind: 'case', ...drawCase(testCase, this.opened!.work) }),
    };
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

/** A reference. A student's pack has none, so there it is the folder that starting makes, once it exists. */
async function workInCourse(
  grader: Grader,
  exercise: Exercise,
  language?: string,
): Promise<string | undefined> {
  try {
    return await grader
      .findReference(exercise, { language })
      .catch(() => grader.findReference(exercise));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const started = join(exercise.course, exercise.id);
    return existsSync(started) ? started : undefined;
  }
}
