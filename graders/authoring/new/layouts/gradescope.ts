// A Gradescope autograder, whose scripts name the files that they take from the submission.

import { posix } from 'node:path';
import { UsageError } from '../../../model/errors';
import { isInnerPath } from '../../../model/paths';
import { quotedIn } from '../file-names';
import type { Project } from '../project';
import type { ProjectSource } from '../project-sources';
import { reachedFrom, versionOf } from '../sources';
import type { Layout } from './layout';

const SCRIPT = 'run_autograder';
const TAKEN = /submission\w*[}"]*\/([\w./-]+\.[a-z]\w*)(?![\w*])/gi;
const CHECKED = /check_submitted_files\(\s*\[([^\]]*)/g;

/** A script's way to do without a file. */
const TOLERATES =
  /(\[|\btest)\s+-[efs]\s|\|\|\s*(true|:)|2>\s*\/dev\/null|\bif os\.path\.(exists|isfile)\b/;

function scriptsOf(project: Project): string {
  const scripts = project.paths.filter((path) => path === SCRIPT || /\.(sh|py)$/.test(path));
  return scripts.map((path) => project.text(path).replace(/^\s*#.*/gm, '')).join('\n');
}

const takenIn = (text: string): string[] => [...text.matchAll(TAKEN)].map(([, path = '']) => path);
const checkedIn = (text: string): string[] =>
  [...text.matchAll(CHECKED)].flatMap(([, list = '']) => quotedIn(list));

function named(project: Project): string[] {
  const text = scriptsOf(project);
  return [...new Set([...takenIn(text), ...checkedIn(text)])].filter(isInnerPath);
}

/** A failed `cp` does not stop a script, so a README is required only where a test asks for it. */
function isOptional(scripts: string, name: string): boolean {
  if (checkedIn(scripts).includes(name)) return false;
  const lines = scripts.split('\n').filter((line) => takenIn(line).includes(name));
  return /(^|\/)readme\b/i.test(name) || lines.some((line) => TOLERATES.test(line));
}

const sameName = (a: string, b: string): boolean => posix.basename(a) === posix.basename(b);

export const gradescope: Layout = {
  id: 'gradescope',
  name: 'a Gradescope autograder',
  fits: (paths) => paths.includes(SCRIPT),
  named,

  sort(project, sorted, language) {
    const tests = sorted.tests.filter(({ role }) => role === 'test');
    const all = [...sorted.solution, ...sorted.tests];
    const { subjectsOf } = language.authoring().conventions;
    const subjects = [...new Set(tests.flatMap((test) => subjectsOf?.(test) ?? []))];
    const isAbsent = (place: string): boolean => {
      const { name } = posix.parse(place);
      return !all.some(({ path }) => path.split(/[/.]/).slice(0, -1).includes(name));
    };
    const inFolder = sorted.solution.filter(({ path }) => versionOf(path).isSolution);
    const isSource = (path: string): boolean => language.extensions.includes(posix.extname(path));
    const used = reachedFrom(tests, sorted.solution);
    const names = [
      named(project),
      inFolder.map(({ place }) => place),
      subjects.filter(isAbsent),
      sorted.solution.filter((source) => used.has(source)).map(({ place }) => place),
    ].find((some) => some.some(isSource));
    if (!names)
      throw new UsageError(
        `${SCRIPT} in ${project.from} does not show which files a student hands in. Put a reference in a folder named solution beside it.`,
      );

    // Of several copies, such as sample submissions, the reference is in solution/ or at the top.
    const solution = names.filter(isSource).flatMap((name) => {
      const copies = sorted.solution.filter(({ path }) => sameName(path, name));
      const isSample = ({ path }: ProjectSource): boolean =>
        /(^|\/)[^/]*(incorrect|incomplete|wrong|broken|buggy|partial)[^/]*\//i.test(path);
      const copy =
        copies.find((one) => inFolder.includes(one)) ?? copies.find((one) => !isSample(one));
      const isPackaged = copy?.place.includes('/') && subjects.includes(copy.place);
      return copy ? { ...copy, place: isPackaged ? copy.place : name } : [];
    });
    const scripts = scriptsOf(project);
    const optional = names.filter((name) => !isSource(name) && isOptional(scripts, name));
    const handIn = names
      .filter((name) => !optional.includes(name))
      .map(
        (name) =>
          solution.find(({ path }) => sameName(path, name))?.place ??
          subjects.find((place) => sameName(place, name)) ??
          name,
      );

    // The rest is the autograder's own, and may hold the answers.
    const rest = sorted.solution.filter(({ path }) => !names.some((name) => sameName(path, name)));
    const needed = reachedFrom(solution.length > 0 ? solution : tests, rest);
    const helpers = rest.filter((source) => !needed.has(source));
    return {
      ...sorted,
      solution,
      handIn,
      optional,
      support: rest.filter((source) => needed.has(source)),
      tests: [...sorted.tests, ...helpers.map((one) => ({ ...one, role: 'test-helper' as const }))],
    };
  },

  // The sandbox has no /autograder, so the scripts are pointed at a folder of that name.
  command: () => ({
    name: 'Autograder',
    points: 100,
    tool: {
      run: [
        'mkdir -p autograder/submission autograder/results',
        'for file in {files}; do mv "$file" autograder/submission; done',
        'cd autograder',
        `grep -rlI /autograder source | while read -r file; do sed -i.old "s|/autograder|$PWD|g" "$file"; rm "$file.old"; done`,
        `cp source/${SCRIPT} . && chmod +x ${SCRIPT} && ./${SCRIPT}`,
      ].join('\n'),
      report: 'gradescope',
      from: 'autograder/results/results.json',
    },
    under: 'autograder/source/',
    hidden: true,
    note: `Its tests are no suite, so a tool case runs ${SCRIPT}, and scales its scores to 100 points. Set "points" to the autograder's own total. It is hidden, since a pack would give students its files. setup.sh is not run.`,
  }),
};
