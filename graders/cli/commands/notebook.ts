import { dirname } from 'node:path';
import { findCourse } from '../../course/course';
import type { CellRun } from '../../model/notebook';
import type { RunAllOptions } from '../../notebook/run-all';
import { printable } from '../../reports/printable';
import { renderCell, renderOutcome, summarizeCells } from '../../reports/terminal/notebook';
import { command, EXIT } from '../command';
import {
  chosenLanguage,
  languageOption,
  noSandboxOption,
  required,
  revealOption,
  SUBMISSION,
  word,
} from '../parameters';
import type { Context } from '../context';
import { keyboardOf } from '../keyboard';

export const notebook = command({
  name: 'notebook',
  summary: "Run a notebook's cells in the terminal",
  positionals: {
    file: required(word('A .kata.md file')),
    path: word(`${SUBMISSION}; by default the notebook's folder, or the reference within a course`),
  },
  options: { reveal: revealOption, language: languageOption, 'no-sandbox': noSandboxOption },
  examples: {
    'Against the code beside it': 'chess.kata.md',
    "The course's own notebook, against a student's code": 'exercises/chess/chess.kata.md homework',
  },

  async run(given, context) {
    const { strayGoldens } =
      require('../../notebook/format') as typeof import('../../notebook/format');
    const { openKernel } =
      require('../../notebook/kernel') as typeof import('../../notebook/kernel');
    const { usableReferences } =
      require('../../authoring/references') as typeof import('../../authoring/references');
    const { readNotebook } =
      require('../../notebook/files') as typeof import('../../notebook/files');
    const { placeOfNotebook } =
      require('../../notebook/place') as typeof import('../../notebook/place');
    const { runAll } = require('../../notebook/run-all') as typeof import('../../notebook/run-all');
    const file = context.path(given.file);
    const parsed = readNotebook(file);
    for (const { line, message } of strayGoldens(parsed))
      context.warn(`Warning: ${given.file}:${line}: ${message}`);
    const nearby = given.course === undefined ? findCourse(dirname(file)) : undefined;
    const place = placeOfNotebook(file, nearby ?? context.course());
    const exercise = await context.exercise(place.id, place.course);
    const language = chosenLanguage(exercise, given.language);
    const path = given.path === undefined ? undefined : context.path(given.path);
    // Read the submission first, so that a wrong path is one usage error and not a failure of each
    // cell.
    if (path || !place.inCourse) {
      const retry = (other: string): string[] => ['notebook', given.file, other];
      await context.submission(path ?? dirname(file), exercise, retry, place.course);
    }

    const hide = [place.course, path ?? dirname(file)];
    return context.withGrader({ hide }, async (grader) => {
      await context.warnIfNotIsolated(grader);
      const reference = async (): Promise<string> =>
        (await usableReferences(grader, place.course, [exercise], { language })).references[0]
          .folder;
      const work = path ?? (place.inCourse ? await reference() : dirname(file));
      const kernel = openKernel(grader, exercise, work, { language, reveal: given.reveal });
      const listener = listenerOf(context, given.json === true);
      const cells = await runAll(kernel, parsed, listener).finally(() => {
        listener.close();
        return kernel.close();
      });

      const status = statusOf(cells);
      const ok = status === EXIT.success;
      const json = { format: 1, exercise: exercise.id, file: given.file, ok, cells };
      context.report(json, () => `${summarizeCells(cells)}\n`);
      return status;
    });
  },
});

function statusOf(cells: CellRun[]): number {
  if (cells.some(({ outcome }) => outcome.ungraded)) return EXIT.ungraded;
  return cells.some(({ outcome }) => outcome.status === 'failed') ? EXIT.failure : EXIT.success;
}

/** Shows each cell and its output as it comes. Under `--json` it shows only prompts, as progress. */
function listenerOf(context: Context, isJson: boolean): RunAllOptions & { close(): void } {
  const { terminal, display: look } = context;
  const keyboard = keyboardOf(terminal);
  let isMidLine = false;
  return {
    beforeCell: (place, { text }) => context.say(renderCell(place, text, look)),
    onOutput(stream, text) {
      if (isJson) return;
      keyboard.print(stream, text);
      if (stream === 'stdout') isMidLine = !text.endsWith('\n');
    },
    async readLine(prompt) {
      const isEchoed = (terminal.stdin() as { isTTY?: boolean }).isTTY === true;
      if (isJson && isEchoed) context.warn(prompt);
      const line = await keyboard.readLine();
      if (line === undefined) return undefined;
      if (!isEchoed) context.say(`${printable(line)}\n`);
      isMidLine = false;
      return line;
    },
    afterCell(run) {
      context.say(`${isMidLine ? '\n' : ''}${renderOutcome(run, look)}\n`);
      isMidLine = false;
    },
    close: keyboard.close,
  };
}
