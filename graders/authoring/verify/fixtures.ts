import { dirname, extname, join, posix, resolve } from 'node:path';
import { listExercises } from '../../course/course';
import { CourseFiles } from '../../course/course-files';
import type { Exercise } from '../../model/exercise';
import { listed } from '../../model/listed';
import { doubt, type VerificationFinding } from '../../model/verification';
import { decodeText } from '../../system/decode';
import { filesUnder, isFile } from '../../system/files';
import { filesNamedBy } from '../named-files';

/** Files that are for people or editors, not for cases. */
const NOT_A_FIXTURE =
  /^cases\.yaml$|(^|\/)((readme|licen[cs]e|notes)(\.\w+)?|[jt]sconfig\.json|package(-lock)?\.json)$|\.(md|d\.ts)$/i;
const SCRIPTS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs'];
const RELATIVE_IMPORT = /["'](\.\.?\/[^"'\n]*)["']/g;
/** `fixture(name)`, or the file system: the name is worked out as it runs, so it could be any. */
const READS_ANY = /\bfixture\s*\((?!\s*(["'])[^"'\n]*\1\s*\))|["'](node:)?fs(\/promises)?["']/;
const MOST_NAMED = 10;

/** Warns of fixtures that no case uses, which often means a forgotten case. */
export function unusedFixtures(course: string, exercise: Exercise): VerificationFinding[] {
  const { id, languages } = exercise;
  const files = new CourseFiles(resolve(course));
  const folder = files.path('fixtures', id);
  const arePairs = !isFile(join(folder, 'cases.yaml'));
  const libraries = Object.values(languages).flatMap((setup) => setup.libraries);
  const isImplied = (path: string): boolean =>
    NOT_A_FIXTURE.test(path) ||
    (arePairs && /\.(in|out)$/.test(path)) ||
    libraries.some((library) => library.path === posix.basename(path)) ||
    Object.entries(languages).some(([language, { support }]) =>
      support.some((file) => path === `support/${language}/${file.path}`),
    );

  let unused = filesUnder(folder).filter((path) => !isImplied(path));
  // Another exercise may use these fixtures. Read the others only while some are unaccounted for.
  for (const user of new Set([id, ...listExercises(course)])) {
    if (unused.length === 0) return [];
    const used = filesUsedBy(user, files);
    unused = unused.filter((path) => !used.has(join(folder, path)));
  }
  if (unused.length === 0) return [];

  const paths = unused.map((path) => `fixtures/${id}/${path}`);
  const named = listed(paths, MOST_NAMED);
  const [is, it] = unused.length === 1 ? ['is', 'it'] : ['are', 'them'];
  return [doubt(`${id}: ${named} ${is} unused. Name ${it} in a case, or remove ${it}.`)];
}

/** The files that `cases.yaml` names, and those that its scripts import or read. */
function filesUsedBy(id: string, files: CourseFiles): Set<string> {
  const folder = files.path('fixtures', id);
  const cases = join(folder, 'cases.yaml');
  const named = isFile(cases) ? files.readYaml(cases)?.items().flatMap(filesNamedBy) : [];
  const used = new Set(named?.map(({ name }) => files.fixturePath(id, name)));
  const data = filesUnder(folder).filter((path) => !SCRIPTS.includes(extname(path)));
  for (const path of used) {
    const bytes = SCRIPTS.includes(extname(path)) ? files.read(path) : undefined;
    if (!bytes) continue;
    const code = decodeText(bytes).text;
    for (const [, name = ''] of code.matchAll(RELATIVE_IMPORT)) {
      const imported = moduleAt(resolve(dirname(path), name));
      if (imported) used.add(imported);
    }
    const readsAny = READS_ANY.test(code);
    for (const name of data) if (readsAny || code.includes(name)) used.add(join(folder, name));
  }
  return used;
}

function moduleAt(path: string): string | undefined {
  const stems = [path, path.replace(/\.[cm]?js$/, ''), join(path, 'index')];
  return [path, ...stems.flatMap((stem) => [...SCRIPTS, '.json'].map((end) => stem + end))].find(
    isFile,
  );
}
