// Builds the cases for a project's tests and NAME.in files, and lists the fixtures they need.

import { posix } from 'node:path';
import { uniqueNames } from '../../cases/common/names';
import { commonFolder } from '../../cases/common/sources';
import type { Conventions } from '../../languages/authoring';
import { isInnerPath, withoutExtension } from '../../model/paths';
import { Verbatim } from '../write-yaml';
import { outputsOf, quotedIn } from './file-names';
import type { ProjectSource, ProjectSources } from './sources';

const GOLDEN_EXTENSIONS = ['.out', '.ans', '.expected'];
const BLANK = new Verbatim('');

export class CasesBuilder {
  readonly written: object[] = [];
  /** Maps each fixture's path to its path in the project. */
  readonly fixtures = new Map<string, string>();
  readonly toRecord: string[] = [];
  /** The paths under the cases' `inputs`. */
  readonly inputs = new Set<string>();
  /** The files that the solution only writes. As inputs, they would give the answer away. */
  private readonly outputs: string[];
  private readonly unique = uniqueNames();

  /** `others` are the project's files that are neither code nor libraries. */
  constructor(
    private readonly sources: ProjectSources,
    private readonly others: string[],
    private readonly conventions: Conventions,
  ) {
    this.outputs = outputsOf(sources.solution.map(({ text }) => text).join('\n'), conventions);
  }

  /** A case for each file of tests, worth a point a test. */
  addSuites(): void {
    const { conventions } = this;
    const { tests } = this.sources;
    const nameOf = ({ path }: ProjectSource): string => posix.basename(path);
    const isUnique = (source: ProjectSource): boolean =>
      tests.every((other) => other === source || nameOf(other) !== nameOf(source));
    // Helpers in folders of their own are imported by those folders' names.
    const root = commonFolder(tests.map(({ path }) => path));
    const fixtureOf = (source: ProjectSource): string => source.path.slice(root.length);

    for (const test of tests.filter(({ role }) => role === 'test')) {
      const needed = [...withHelpers(test, tests)];
      for (const source of needed) this.fixtures.set(fixtureOf(source), source.path);
      const count = needed.reduce((sum, { text }) => sum + conventions.countTests(text), 0);
      const files = needed.map(fixtureOf);
      this.add(withoutExtension(isUnique(test) ? nameOf(test) : fixtureOf(test)), needed, {
        points: Math.max(count, 1),
        suite: { file: files.length > 1 ? files : files[0] },
      });
    }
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
    for (const [opened, path] of this.dataFor([...this.sources.solution, ...tests])) {
      const file = `data/${path.replace(/^data\//, '')}`;
      this.fixtures.set(file, path);
      this.inputs.add(opened);
      inputs.set(opened, { file });
    }
    this.written.push({ name, ...keys, ...(inputs.size > 0 && { inputs }) });
    return name;
  }

  /** The project's files that some code names in quotes, by the path that it would open. */
  private dataFor(code: ProjectSource[]): Map<string, string> {
    const quoted = code
      .flatMap(({ text }) => quotedIn(text))
      .filter((path) => !this.outputs.includes(path));
    return new Map(
      [...new Set(quoted)].filter(isInnerPath).flatMap((opened): [string, string][] => {
        const file = this.others.includes(opened)
          ? opened
          : this.others.find((path) => path.endsWith(`/${opened}`));
        if (file !== undefined) return [[opened, file]];
        // A word such as "tests" may only happen to be the name of the folder that has the answers.
        const inside = this.others.filter((path) => path.startsWith(`${opened}/`));
        return inside.some((path) => path.endsWith('.in'))
          ? []
          : inside.filter((path) => !this.outputs.includes(path)).map((path) => [path, path]);
      }),
    );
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
      const isAbove = dir === '' || test.path.startsWith(`${dir}/`);
      const names = other.role === 'test' ? builtOn : words;
      if (other.role === 'test-setup' ? isAbove : names.has(name)) needed.add(other);
    }
  }
  return needed;
}

/** Names, and files' names such as `make-data` without their extensions. */
function wordsIn(text: string): Set<string> {
  return new Set([...text.split(/[^\p{L}\d_$]+/u), ...text.split(/[^\p{L}\d_$-]+/u)]);
}
