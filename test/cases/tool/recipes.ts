// Grades with a recipe of docs/tool-recipes.md, and runs the same tool by itself on the same files.

import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { readExercise } from '../../../graders/course/exercise';
import { languageOf } from '../../../graders/languages';
import { filesIn, page } from '../../docs/support';
import { dedent, type Files, folderWith } from '../../support/files';
import { sharedGrader, submissionOf } from '../../support/grade';

export async function recipe(id: string, more: Files) {
  const course = { ...filesIn(page('docs/tool-recipes.md')) };
  for (const [path, text] of Object.entries(more)) course[path] = dedent(text as string);
  const exercise = await readExercise(folderWith(course), id);
  const language = languageOf(exercise, Object.keys(exercise.languages)[0]);
  const { installed } = (await sharedGrader().contextFor(exercise, language)).setup;
  const inputs = Object.fromEntries(
    exercise.cases[0].inputs.map(({ path, bytes }) => [path, bytes]),
  );
  return {
    async grade(files: Files) {
      const result = await sharedGrader().grade(exercise, submissionOf(files));
      if (result.status === 'ungraded') throw new Error(result.reason);
      return { score: result.score, parts: result.cases[0].parts };
    },
    /** With no sandbox and no Katabook. */
    alone(command: string, files: Files) {
      const cwd = folderWith({ ...files, ...inputs });
      const PATH = [installed?.bin ?? [], process.env.PATH].flat().join(delimiter);
      const PACKAGES = installed && join(installed.folder, 'node_modules');
      const env = { ...process.env, ...installed?.env, PATH, PACKAGES, HOME: folderWith() };
      const { status, stdout, stderr } = spawnSync(command, {
        shell: true,
        cwd,
        env,
        encoding: 'utf8',
      });
      return { status, output: stdout + stderr };
    },
  };
}

export const placesOf = ({ parts: [{ findings = [] }] }) =>
  findings.map(({ line, rule }) => `${line} ${rule}`);

export const placesIn = (output: string, pattern: RegExp) =>
  Array.from(output.matchAll(pattern), ([, line, rule]) => `${line} ${rule}`);
