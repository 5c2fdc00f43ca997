import type { Exercise } from '../model/exercise';
import { withoutExtension } from '../model/paths';
import type { CourseFiles } from './course-files';
import { type Field, readYaml } from '../system/yaml';

/** The `cases.yaml` that a folder of `NAME.in` and `NAME.out` files stands for. */
export function casesFromPairs(
  files: CourseFiles,
  id: string,
  languages: Exercise['languages'],
): Field | undefined {
  const folder = `fixtures/${id}`;
  const paths = files.list(files.path(folder));
  if (paths.includes('cases.yml')) {
    files.report({ file: `${folder}/cases.yml`, message: 'Rename this to cases.yaml.' });
    return undefined;
  }

  const halves = paths.filter((path) => /\.(in|out)$/.test(path));
  const names = [...new Set(halves.map(withoutExtension))];
  for (const name of names) {
    const [absent, present] = halves.includes(`${name}.in`) ? ['out', 'in'] : ['in', 'out'];
    if (!halves.includes(`${name}.${absent}`)) {
      files.report({
        file: `${folder}/${name}.${present}`,
        message: `There is no ${name}.${absent} beside it. Add one, ${absent === 'out' ? 'or let "katabook record" write it' : 'even if empty'}.`,
      });
    }
  }
  if (names.length === 0) {
    files.report({
      file: `${folder}/cases.yaml`,
      message:
        'The exercise has no cases. Write this file, or put NAME.in and NAME.out files in its folder.',
    });
  }

  const run = Object.fromEntries(
    Object.entries(languages).map(([language, setup]) => [language, setup.files[0]]),
  );
  const cases = names
    .filter((name) => halves.includes(`${name}.in`) && halves.includes(`${name}.out`))
    .map((name) => ({ name, run, stdin: { file: `${name}.in` }, stdout: { file: `${name}.out` } }));
  return cases.length === 0 ? undefined : readYaml(JSON.stringify(cases), folder, files.report);
}
