import { dirname } from 'node:path';
import { findCourse } from '../../course/course';
import { UsageError } from '../../model/errors';
import type { CellRun } from '../../model/notebook';
import type { Audience } from '../../notebook/run-all';
import { printable } from '../../reports/printable';
import { chosenLanguage } from '../choices';
import { command, engine, EXIT, languageOption, sandboxOption } from '../command';
import type { Context } from '../context';
import { keyboardOf } from '../keyboard';

export const notebook = command({
  usage: 'notebook <file> [path]',
  summary: "Run a notebook's cells in the terminal",
  options: (yargs) =>
    yargs
      .positional('file', { type: 'string', demandOption: true, describe: 'A .kata.md file' })
      .positional('path', {
        type: 'string',
        describe: "The work; by default the notebook's folder, or the reference within a course",
      })
      .option('reveal', { type: 'boolean', describe: 'Show what hidden cases ran and expected' })
      .option('language', languageOption)
      .option('sandbox', sandboxOption)
      .example('katabook notebook chess.kata.md', ''),

  async run(options, context) {
    const { defaultWork, openKernel, placeOfNotebook, readExercise, readNotebook } = engine();
    const { readSubmission, runAll, summarizeCells } = engine();
    const file = context.path(options.file);
    const parsed = readNotebook(file);
    for (const { line, message } of engine().strayGoldens(parsed))
      context.warn(`Warning: ${options.file}:${line}: ${message}`);
    const nearby = options.course === undefined ? findCourse(dirname(file)) : undefined;
    const place = placeOfNotebook(file, nearby ?? context.course());
    const exercise = await readExercise(place.course, place.id);
    const language = chosenLanguage(exercise, options.language);
    const path = options.path === undefined ? undefined : context.path(options.path);
    if ((path ?? dirname(file)) === place.course) {
      throw new UsageError(
        `The work would be the course itself. Give the folder that holds it: katabook notebook ${options.file} PATH`,
      );
    }
    // A wrong path is a mistake in usage, and not a failure of each cell.
    if (path) await readSubmission(path);

    const hide = [place.course, path ?? dirname(file)];
    return context.withGrader({ jobs: 1, isolate: options.sandbox, hide }, async (grader) => {
      await context.warnIfNotIsolated(grader);
      const work = path ?? (await defaultWork(grader, place, exercise, file, language));
      const kernel = openKernel(grader, exercise, work, { language, reveal: options.reveal });
      const audience = audienceOf(context, options.json === true);
      const cells = await runAll(kernel, parsed, audience).finally(() => {
        audience.close();
        return kernel.close();
      });

      const status = statusOf(cells);
      const ok = status === EXIT.success;
      const json = { format: 1, exercise: exercise.id, file: options.file, ok, cells };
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
function audienceOf(context: Context, isJson: boolean): Audience & { close(): void } {
  const { renderCell, renderOutcome } = engine();
  const { terminal, look } = context;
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
