import { resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { Work } from '../authoring/own-work';
import { BUNDLED_COURSE, findCourse, listExercises } from '../course/course';
import type { Grader, GraderOptions } from '../engine/grader';
import type { JudgeThread } from '../engine/judge-thread';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Submission } from '../model/submission';
import { printable } from '../reports/printable';
import { commandLine } from '../system/command-line';
import { isFolder } from '../system/files';
import { onAnnouncement } from '../system/progress';
import { jsonInPieces } from '../system/json-pieces';

const PLAIN_WIDTH = 80;
const MAX_WIDTH = 120;

type OutputStream = Writable & { isTTY?: boolean; columns?: number; rows?: number };

/** All that a command knows of the outside world. */
export interface Terminal {
  /** A function, because merely opening standard input can keep the process alive. */
  stdin(): Readable;
  stdout: OutputStream;
  stderr: OutputStream;
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** The words that start Katabook, where they are not just its name. */
  program?: string[];
}

export interface GlobalOptions {
  course: string | undefined;
  json: boolean | undefined;
  /** Only the commands that run code take it. */
  'no-sandbox'?: boolean;
}

/** What commands share: where the course is, how to print, and the engine. */
export class Context {
  private earlyThread?: JudgeThread;
  private grader?: Grader;
  private work?: Work;
  private readonly stopListening = onAnnouncement((message) => this.warn(message));

  constructor(
    readonly terminal: Terminal,
    private readonly options: Partial<GlobalOptions> = {},
  ) {}

  get display(): { width: number; color: boolean } {
    const { stdout, env } = this.terminal;
    return {
      width: Math.min((stdout.isTTY && stdout.columns) || PLAIN_WIDTH, MAX_WIDTH),
      color: stdout.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb',
    };
  }

  path(path: string): string {
    return resolve(this.terminal.cwd, path);
  }

  course({ orBundled = false, toAddTo = false } = {}): string {
    const { course } = this.options;
    if (course !== undefined) {
      if (isFolder(resolve(this.path(course), 'exercises'))) return this.path(course);
      throw new UsageError(
        `${course} is not a course: it has no exercises/ folder. Give the folder that holds one.`,
      );
    }
    const found = findCourse(this.terminal.cwd) ?? (orBundled ? BUNDLED_COURSE : undefined);
    if (found) return found;
    const otherwise = toAddTo
      ? 'make this folder one with "katabook init"'
      : 'get the bundled one with "katabook init --examples my-course"';
    throw new UsageError(
      'There is no course here: no folder from this one upward has exercises/.\n' +
        `Give one with --course DIR, or ${otherwise}.`,
    );
  }

  /** A command that runs no code needs no versions of packages, and so turns `locks` off. */
  exercise(id: string, course = this.course(), { locks = true } = {}): Promise<Exercise> {
    const { readExercise } = require('../course/exercise') as typeof import('../course/exercise');
    return readExercise(course, id, undefined, { locks });
  }

  /** The one exercise, or else all. */
  exercises(id: string | undefined, course: string): Promise<Exercise[]> {
    const { readExercises } = require('../course/exercise') as typeof import('../course/exercise');
    return readExercises(course, id === undefined ? listExercises(course) : [id]);
  }

  /**
   * `retry` gives the words of this command with another path. Somebody else's work is refused
   * where there is no sandbox, as soon as the command has both the work and a grader.
   */
  async submission(
    path: string,
    exercise: Exercise,
    retry: (path: string) => string[],
    course = this.course(),
  ): Promise<Submission> {
    if (path === course) {
      // `start` copies the starter into a folder named after the exercise.
      const likely = isFolder(this.path(exercise.id)) ? exercise.id : 'PATH';
      throw new UsageError(
        `This folder is the course itself. Give the folder that holds the submission:\n  ${this.suggest(...retry(likely))}`,
      );
    }
    const { readSubmission } = require('../intake/folder') as typeof import('../intake/folder');
    const submission = await readSubmission(path, exercise);
    this.work = { course, path };
    if (this.grader) await this.requireSandbox(this.grader, this.work);
    return submission;
  }

  /** A command that can be pasted, and finds the same course. */
  suggest(...words: string[]): string {
    const { course } = this.options;
    const { program = ['katabook'] } = this.terminal;
    return commandLine([...program, ...words, ...(course ? ['--course', course] : [])]);
  }

  /** The closing lines that suggest the next command to run. */
  next(purpose: string, ...words: string[]): string[] {
    return [`Next, ${purpose}:`, `  ${this.suggest(...words)}`];
  }

  /** Under `--json`, prints one JSON value on a line of its own. */
  reportLine(json: unknown): void {
    if (this.options.json) this.terminal.stdout.write(`${safeJson(JSON.stringify(json))}\n`);
  }

  /** Prints the JSON under `--json`, and otherwise the text. */
  report(json: unknown, text: () => string): void {
    const { stdout } = this.terminal;
    if (!this.options.json) stdout.write(text());
    else for (const piece of jsonInPieces(json)) stdout.write(safeJson(piece));
  }

  /** As `report`, for lines that may hold untrusted text. */
  reportLines(json: unknown, lines: string[]): void {
    this.report(json, () => `${printable(lines.join('\n'))}\n`);
  }

  /** Prints text for people. It prints nothing under `--json`. */
  say(text: string): void {
    if (!this.options.json) this.terminal.stdout.write(text);
  }

  /** Prints a line on standard error. */
  warn(message: string): void {
    this.terminal.stderr.write(`${printable(message)}\n`);
  }

  /** Lets the grader's first thread load on another core while the exercise is read. */
  prepareToGrade(): void {
    const { JudgeThread } =
      require('../engine/judge-thread') as typeof import('../engine/judge-thread');
    void (this.earlyThread = new JudgeThread()).ready();
  }

  async close(): Promise<void> {
    this.stopListening();
    await this.earlyThread?.close();
  }

  async withGrader<T>(
    options: GraderOptions,
    work: (grader: Grader) => Promise<T>,
    Kind = (require('../engine/grader') as typeof import('../engine/grader')).Grader,
  ): Promise<T> {
    const grader = new Kind({ isolate: !this.options['no-sandbox'], ...options }, this.earlyThread);
    this.earlyThread = undefined;
    this.grader = grader;
    try {
      if (this.work) await this.requireSandbox(grader, this.work);
      return await work(grader);
    } finally {
      this.grader = undefined;
      await grader.close();
    }
  }

  /** Without `work`, it is for a class. */
  async requireSandbox(grader: Grader, work?: Work): Promise<void> {
    if (!(await grader.sandbox()).lacking) return;
    const { requireSandbox } =
      require('../authoring/own-work') as typeof import('../authoring/own-work');
    return requireSandbox(
      grader,
      work,
      `To ${work ? 'run it' : 'grade'} all the same, give --no-sandbox.`,
    );
  }

  /** Only under `--no-sandbox`: whatever else runs with no sandbox is the user's own. */
  async warnIfNotIsolated(grader: Grader): Promise<void> {
    const { lacking, isTurnedOff } = await grader.sandbox();
    if (isTurnedOff)
      this.warn(`Warning: there is no sandbox, so the code runs with limits alone. ${lacking}`);
  }
}

/**
 * Escapes the characters that a terminal or a CI log would take as commands, since JSON is shown
 * there too. On Windows it escapes all but ASCII, since PowerShell reads a pipe in the console's code page.
 */
function safeJson(json: string): string {
  return json.replace(
    process.platform === 'win32'
      ? /[\u007f-\uffff]|#(?=#\[)/g
      : /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]|#(?=#\[)/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
