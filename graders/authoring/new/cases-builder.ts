// Builds the cases for a project's tests and NAME.in files, and lists the fixtures they need.

import { posix } from 'node:path';
import { uniqueNames } from '../../cases/common/names';
import { commonFolder } from '../../cases/common/sources';
import type { Conventions, RunnerSettings } from '../../languages/authoring';
import { isNotebook } from '../../model/cells';
import { isInnerPath, withoutExtension } from '../../model/paths';
import { Verbatim } from '../write-yaml';
import { aliasedFiles } from './aliases';
import { countSwitchedOff } from './count-tests';
import { namedIn, outputsOf } from './file-names';
import type { ProjectCommand } from './layouts/layout';
import type { ProjectSource, ProjectSources } from './project-sources';
import { wordsIn } from './sources';

const GOLDEN_EXTENSIONS = ['.out', '.ans', '.expected'];
const BLANK = new Verbatim('');
const OWN_POINTS = /@([\w.]+\.)?(GradedTest\b|(weight|partial_credit|[pP]oints)\s*\()/;
const HIDES_TESTS = /\bJSONTestRunner\([^)]*\bvisibility\s*=\s*['"](?!visible)/;
/** Maven and Gradle put these on the class path, as the working folder is. */
const RESOURCE = /(?<=(?:^|\/)src\/(?:main|test)\/resources\/).*/;
const STARTS_THREADS = /\b(new Thread|Thread\.of\w+|Executors\.new\w+|Thread|ThreadPoolExecutor)\(/;
const MANY_THREADS = 2048;
const TEST_FOLDER = /(?<=^|\/)(tests?|specs?|__tests__)\/.*/i;

export interface WrittenCase {
  name: string;
  [key: string]: unknown;
}

export class CasesBuilder {
  readonly written: WrittenCase[] = [];
  readonly notes: string[] = [];
  /** Maps each fixture's path to its path in the project. */
  readonly fixtures = new Map<string, string>();
  /** The fixtures that are empty. */
  readonly blanks = new Set<string>();
  readonly toRecord: string[] = [];
  /** The project's files that are among the cases' `inputs`. */
  readonly inputs = new Set<string>();
  /** The files that the solution only writes. As inputs, they would give the answer away. */
  private readonly outputs: string[];
  private readonly unique = uniqueNames();

  /** `others` are the project's files that are neither code nor libraries. */
  constructor(
    private readonly sources: ProjectSources,
    private readonly others: string[],
    private readonly conventions: Conventions,
    private readonly aliases: RunnerSettings['aliases'],
  ) {
    this.outputs = outputsOf(sources.solution.map(({ text }) => text).join('\n'), conventions);
  }

  /** A case for each file of tests, worth a point a test. Tests with points of their own make one case. */
  addSuites(startsWithOneTest = false): void {
    const { conventions } = this;
    const all = this.sources.tests;
    const tests = all.filter(({ role }) => role === 'test');
    const files = new Map(tests.map((test) => [test, [...withHelpers(test, all)]]));
    // Helpers in folders of their own are imported by those folders' names.
    const used = [...files.values()].flat();
    const shared = commonFolder(used.map(({ path }) => path));
    // A test that finds files from its own place needs its folder around it.
    const root = this.locates(used) ? shared.replace(TEST_FOLDER, '') : shared;
    const fixtureOf = ({ path, setUpName }: ProjectSource): string => {
      const inner = path.startsWith(root) ? path.slice(root.length) : posix.basename(path);
      return setUpName ? posix.join(posix.dirname(inner), setUpName) : inner;
    };
    const countsOf = (some: ProjectSource[]): { all: number; off: number } => ({
      all: some.reduce((sum, { text }) => sum + conventions.countTests(text), 0),
      off: some.reduce((sum, { text }) => sum + countSwitchedOff(text, conventions), 0),
    });
    const isNearlyAll = ({ all, off }: { all: number; off: number }): boolean => 3 * off >= 2 * all;
    const runner = all.find(({ role, text }) => role === 'test-runner' && HIDES_TESTS.test(text));

    const addSuite = (name: string, needed: ProjectSource[], hasOwnPoints: boolean): void => {
      const counts = countsOf(needed);
      // A file that is off as a whole, beside others that are on, is meant to be.
      const isOn =
        counts.off > 0 &&
        ((startsWithOneTest && counts.all - counts.off <= 1) ||
          isNearlyAll(countsOf(tests)) ||
          (counts.off < counts.all && isNearlyAll(counts)));
      if (counts.off > 0)
        this.notes.push(
          `${name} has ${counts.off} of its ${counts.all} tests switched off. ${isOn ? '"skipped: run" turns them on.' : 'They earn nothing: to run them, give its case "skipped: run" and their points.'}`,
        );
      const count = counts.all - (isOn ? 0 : counts.off);
      if (count <= 0 && counts.off > 0) return;
      // The runner's setting is read from its text, but a suite's files are all loaded.
      const carriesRunner = runner && /^if __name__\b/m.test(runner.text);
      const suite = carriesRunner ? [...needed, runner] : needed;
      for (const source of suite) this.fixtures.set(fixtureOf(source), source.path);
      const paths = suite.map(fixtureOf);
      // A suite's files lie as they do in the folder that they share, so one must be at the top.
      const top = this.locates(needed) && commonFolder(paths) && conventions.ownPlace?.setUp;
      if (top) {
        this.blanks.add(top);
        paths.push(top);
      }
      const placed = needed.map((source) => ({ ...source, place: fixtureOf(source) }));
      const hasThreads = needed.some(({ text }) => STARTS_THREADS.test(text));
      if (hasThreads)
        this.notes.push(`${name} starts threads, so its case allows ${MANY_THREADS} of them.`);
      this.add(name, placed, {
        points: hasOwnPoints ? undefined : Math.max(count, 1),
        hidden: (runner && !carriesRunner) || undefined,
        suite: { file: paths.length > 1 ? paths : paths[0] },
        skipped: isOn ? 'run' : undefined,
        limits: hasThreads ? { processes: MANY_THREADS } : undefined,
      });
    };
    if (tests.some(({ text }) => OWN_POINTS.test(text))) {
      addSuite('Tests', [...new Set([...tests, ...[...files.values()].flat()])], true);
      return;
    }
    const nameOf = ({ path }: ProjectSource): string => posix.basename(path);
    for (const [test, needed] of files) {
      const isUnique = tests.every((other) => other === test || nameOf(other) !== nameOf(test));
      addSuite(withoutExtension(isUnique ? nameOf(test) : fixtureOf(test)), needed, false);
    }
  }

  /** A case for each file to hand in that has doctests, worth a point a docstring. */
  addDoctests(handIn: string[]): void {
    for (const { path, place, text } of this.sources.solution) {
      const points = this.conventions.countDoctests?.(text);
      if (!points || !handIn.includes(place) || isNotebook(path)) continue;
      const file = `doctests/${place}`;
      this.fixtures.set(file, path);
      this.add(`Examples in ${place}`, [], { points, suite: { file } });
    }
  }

  /** A case that runs the project's own command among these files of the project's. */
  addCommand({ name, points, hidden, tool, under }: ProjectCommand, paths: string[]): void {
    for (const path of paths) this.fixtures.set(`project/${path}`, path);
    const inputs = new Map(paths.map((path) => [under + path, { file: `project/${path}` }]));
    this.written.push({ name: this.unique(name), points, hidden, inputs, tool });
  }

  /** A case for each NAME.in that the code does not open by itself. */
  addPairs(program: ProjectSource): void {
    const opened = this.dataFor([...this.sources.solution, ...this.sources.tests]).values();
    const isData = new Set(opened);
    const inputs = this.others.filter((path) => path.endsWith('.in') && !isData.has(path));
    const root = commonFolder(inputs);
    for (const input of inputs) {
      const stem = withoutExtension(input);
      const golden = GOLDEN_EXTENSIONS.map((ending) => stem + ending).find((path) =>
        this.others.includes(path),
      );
      // These are templates for build tools.
      if (!golden && /(^|\/)(MANIFEST|Makefile|requirements|[^/]+\.\w+)$/.test(stem)) continue;
      const name = stem.slice(root.length);
      this.fixtures.set(`${name}.in`, input);
      if (golden) this.fixtures.set(`${name}.out`, golden);
      const [stdin, stdout] = [{ file: `${name}.in` }, { file: `${name}.out` }];
      const caseName = this.add(name, [], { run: program.place, stdin, stdout });
      if (!golden) this.toRecord.push(caseName);
    }
  }

  /** Adds a case for what the program prints and writes with no input. */
  addOutput(program: ProjectSource): void {
    const writes = new Map(this.outputs.map((path) => [path, BLANK]));
    const blanks = writes.size > 0 && { stdout: BLANK, writes };
    this.toRecord.push(this.add('Output', [], { run: program.place, ...blanks }));
  }

  private add(wanted: string, tests: ProjectSource[], keys: object): string {
    const name = this.unique(wanted.trim() || 'Case');
    const inputs = new Map<string, { file: string }>();
    const { solution, support = [] } = this.sources;
    const data = this.dataFor([...solution, ...support, ...tests]);
    for (const path of this.others) {
      const place = RESOURCE.exec(path)?.[0];
      if (place && !data.has(place)) data.set(place, path);
    }
    for (const test of tests) {
      const snapshot = this.conventions.snapshotOf?.(test);
      if (snapshot && this.others.includes(snapshot[1])) data.set(...snapshot);
    }
    for (const [opened, path] of data) {
      const file = `data/${path.replace(/^data\//, '')}`;
      this.fixtures.set(file, path);
      this.inputs.add(path);
      inputs.set(opened, { file });
    }
    this.written.push({ name, ...keys, ...(inputs.size > 0 && { inputs }) });
    return name;
  }

  private locates(code: ProjectSource[]): boolean {
    return code.some(({ text }) => this.conventions.ownPlace?.sign.test(text));
  }

  /** The project's files that some code names in quotes, by the path that it would open. */
  private dataFor(code: ProjectSource[]): Map<string, string> {
    const namesIn = ({ text }: ProjectSource): string[] =>
      [...new Set(namedIn(text))].filter((path) => !this.outputs.includes(path));
    const data = new Map<string, string>();
    for (const name of new Set(code.flatMap(namesIn))) {
      for (const [place, path] of aliasedFiles(this.sources, this.aliases, name))
        if (this.others.includes(path)) data.set(place, path);
      const opened = name.replace(/^(\.\.\/)+/, '');
      if (!isInnerPath(opened)) continue;
      const file = this.others.includes(opened)
        ? opened
        : this.others.find((path) => path.endsWith(`/${opened}`));
      if (file !== undefined) data.set(opened, file);
      else if (opened === name) for (const path of this.filesIn(opened)) data.set(path, path);
    }

    // Code that starts from its own place finds each file where it lay, as seen from there.
    for (const source of code.filter((one) => this.locates([one]))) {
      const { path, place } = source;
      const top = path.endsWith(place) ? path.slice(0, -place.length) : '';
      const beside = namesIn(source)
        .filter((name) => /\w/.test(name))
        .map((name) => posix.join(posix.dirname(path), name))
        .flatMap((near) => (this.others.includes(near) ? [near] : this.filesIn(near)));
      for (const file of [...data.values(), ...beside].filter((one) => one.startsWith(top)))
        data.set(file.slice(top.length), file);
    }
    return data;
  }

  private filesIn(folder: string): string[] {
    // A word such as "tests" may only happen to be the name of the folder that has the answers.
    const inside = this.others.filter((path) => path.startsWith(`${folder}/`));
    return inside.some((path) => path.endsWith('.in'))
      ? []
      : inside.filter((path) => !this.outputs.includes(path));
  }
}

/** A test, then the helpers that it names and the tests that it builds on, directly or not. */
function withHelpers(test: ProjectSource, all: ProjectSource[]): Set<ProjectSource> {
  const needed = new Set([test]);
  for (const { text } of needed) {
    const words = wordsIn(text);
    const builtOn = wordsIn(text.match(/\bextends\s+\S+|^(from|import)\s+\S+/gm)?.join(' ') ?? '');
    for (const other of all) {
      const { dir, name } = posix.parse(other.path);
      if (other.role === 'test-runner') continue;
      // A package is loaded through its __init__, and its modules through each other.
      const isInPackage = all.some(({ path, role }) => {
        const folder = posix.dirname(path);
        const isPackage = role === 'test-helper' && posix.parse(path).name === '__init__';
        return isPackage && `${dir}/`.startsWith(`${folder}/`) && words.has(posix.basename(folder));
      });
      if (isInPackage && other.role === 'test-helper') needed.add(other);
      const applies = other.setUpName || dir === '' || test.path.startsWith(`${dir}/`);
      const names = other.role === 'test' ? builtOn : words;
      if (other.role === 'test-setup' ? applies : names.has(name)) needed.add(other);
    }
  }
  return needed;
}
