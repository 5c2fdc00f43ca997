// An exercise of an Exercism track, whose config.json lists its stub, tests and example solution.

import { posix } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../../model/errors';
import type { Project } from '../project';
import { readSource } from '../sources';
import type { Layout } from './layout';

const CONFIGS = ['.meta/config.json', '.exercism/config.json'];

const paths = z.array(z.string()).default([]);
const configSchema = z.object({
  files: z.object({ solution: paths, test: paths, example: paths, exemplar: paths }),
});

function filesOf(project: Project): z.infer<typeof configSchema>['files'] {
  const path = CONFIGS.find((one) => project.has(one)) as string;
  try {
    return configSchema.parse(JSON.parse(project.text(path))).files;
  } catch {
    throw new UsageError(`${path} in ${project.from} does not list the files. Get a fresh copy.`);
  }
}

export const exercism: Layout = {
  id: 'exercism-track',
  name: "an Exercism track's exercise",
  fits: (all) => CONFIGS.some((path) => all.includes(path)),
  named: (project) => filesOf(project).solution,
  startsWithOneTest: true,
  statement: ['introduction', 'instructions', 'instructions.append'].map(
    (name) => `.docs/${name}.md`,
  ),

  // The JavaScript tracks switch on each `xit`, and leave `.skip` for what is optional.
  notes: ({ tests }) =>
    tests
      .filter(
        ({ text }) => /\bx(it|test)\(/.test(text) && /\b(it|test|describe)\.skip\(/.test(text),
      )
      .map(
        ({ path }) =>
          `"skipped: run" also turns on what ${path} marks with .skip, which the track leaves optional. To leave it out, delete it and its points.`,
      ),

  sort(project, sorted, language) {
    const { solution, example, exemplar } = filesOf(project);
    const isSource = (path: string): boolean =>
      project.has(path) && language.extensions.includes(posix.extname(path));
    const listed = [...example, ...exemplar].filter(isSource);
    const stubs = solution.filter(isSource).map((path) => readSource(project, path, language));
    const others = sorted.solution.filter(({ path }) => !solution.includes(path));
    const handIn = stubs.map(({ place }) => place);
    // A student's download has no example, and their own code stands where the stub did.
    if (listed.length === 0) return { ...sorted, starter: others, solution: stubs, handIn };

    // An example with a folder of its own may have classes that are not listed.
    const folders = listed.map(posix.dirname).filter((folder) => folder !== '.meta');
    const beside = project.hidden.filter((path) => folders.includes(posix.dirname(path)));
    const examples = [...new Set([...listed, ...beside.filter(isSource)])].map((path) => {
      const source = readSource(project, path, language);
      const hasFixedName = /^(example|exemplar|proof)\./.test(posix.basename(path));
      const stub = stubs.find(({ place }) => posix.extname(place) === posix.extname(path));
      return { ...source, place: hasFixedName && stub ? stub.place : source.place };
    });
    // The example may replace a file that the stub only starts.
    const isOwn = ({ place }: { place: string }): boolean =>
      examples.some((one) => one.place === place);
    const kept = stubs.filter((stub) => !isOwn(stub));
    return {
      ...sorted,
      starter: [...stubs, ...others],
      solution: [...examples, ...kept],
      handIn,
    };
  },
};
