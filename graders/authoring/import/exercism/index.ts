import { posix } from 'node:path';
import * as z from 'zod';
import { onOneLine, uniqueNames } from '../../../cases/common/names';
import { LANGUAGES } from '../../../languages';
import type { Language } from '../../../languages/language';
import { UsageError } from '../../../model/errors';
import type { TextFile } from '../../../model/exercise';
import { groupBy } from '../../../system/group-by';
import { knownLanguage } from '../../new';
import { exercism as track } from '../../new/layouts/exercism';
import type { Differences } from '../differences';
import type { DraftCase, ImportFormat } from '../format';
import { fileFor } from '../names';
import type { ImportSource } from '../source';
import { callOf, membersOf, pair, type StubMember } from './stub';
import {
  asArgument,
  asExpected,
  isObject,
  type Json,
  parseExactly,
  partsOf,
  toleranceFor,
} from './values';

const MAX_DEPTH = 30;
const DATE = /^\d{4}-\d\d-\d\d(T[\d:]+)?$/;
/** The scenarios that a call and its result cannot show. */
const UNCHECKABLE = ['random', 'concurrent', 'immutable', 'local-scope'];

const labels = {
  description: z.string(),
  scenarios: z.array(z.string()).optional(),
};
const testSchema = z.object({
  ...labels,
  uuid: z.string().optional(),
  reimplements: z.string().optional(),
  property: z.string().regex(/^[a-z_]\w*$/i, 'expected the name of a function'),
  input: z.custom<{ [key: string]: Json }>(
    (value) => isObject(value as Json),
    'expected an object',
  ),
  expected: z.custom<Json>((value) => value !== undefined, 'expected a value, but it is missing'),
});
const groupSchema = z.object({ ...labels, cases: z.array(z.unknown()) });
const fileSchema = z.object({
  exercise: z.string().regex(/^[a-z]/i, 'expected a name'),
  cases: z.array(z.unknown()).min(1, 'expected at least one case'),
});

type ExercismTest = z.infer<typeof testSchema> & { group: string[] };

export const exercism: ImportFormat = {
  id: 'exercism',
  name: 'an Exercism canonical-data.json',

  async read(source, wanted, differences) {
    // A track's own tests say best how it calls the code.
    if (track.fits(source.paths) && source.paths.some(isTest)) return undefined;
    const found = await source.findJson('canonical-data.json');
    if (!found || !Object.hasOwn(Object(found.data), 'cases')) return undefined;
    const unfit = wanted.find(({ can }) => !can.includes('calls'));
    if (unfit)
      throw new UsageError(
        `Exercism's tests call functions, and ${unfit.name} runs only whole programs. Choose another language.`,
      );
    if (isDeeperThan(MAX_DEPTH, found.data))
      throw source.problem(found.path, `is nested more than ${MAX_DEPTH} deep. Flatten it.`);

    const flatten = (items: unknown[], group: string[], scenarios: string[]): ExercismTest[] =>
      items.flatMap((item, index) => {
        const place = [...group, `case ${index + 1}`];
        if (!Object.hasOwn(Object(item), 'cases')) {
          const test = source.validate(found.path, item, testSchema, place);
          return { ...test, group, scenarios: [...scenarios, ...(test.scenarios ?? [])] };
        }
        const inner = source.validate(found.path, item, groupSchema, place);
        return flatten(
          inner.cases,
          [...group, inner.description],
          [...scenarios, ...(inner.scenarios ?? [])],
        );
      });
    const data = parseExactly(found.text);
    const { exercise: slug, cases } = source.validate(found.path, data, fileSchema);
    const words = slug.match(/[a-z\d]+/gi) ?? [];
    const className = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
    const tests = current(flatten(cases, [], []), differences);
    if (tests.length === 0) throw source.problem(found.path, 'has no test to import.');

    const stub = await stubIn(source, wanted);
    const members = stub ? await membersOf(stub, stub.language) : [];
    const bound = pair([...new Set(tests.map(({ property }) => property))], members);
    if (!stub)
      differences.add(
        "The file does not have a track's own names. For those, import the exercise's folder from the track, or a folder with this file and the track's stub.",
      );
    const languages = stub ? [stub.language] : wanted.length > 0 ? wanted : LANGUAGES;
    const leavesNull =
      stub && knownLanguage(stub.language.id).authoring().conventions.hasDefaultValues;
    const rows = leavesNull ? tests.map((test) => withoutLastNulls(test, differences)) : tests;
    return {
      slug,
      title: words.join(' ').replace(/^./, (letter) => letter.toUpperCase()),
      languages: Object.fromEntries(
        languages.map((language) => [
          language.id,
          { files: [stub?.path ?? fileFor(className, language)] },
        ]),
      ),
      cases: casesOf(rows, members[0]?.className ?? className, bound, differences),
      files: new Map(stub && [[`exercises/starter/${stub.language.id}/${stub.path}`, stub.text]]),
    };
  },
};

const isTest = (path: string): boolean =>
  /(Test|[._](test|spec))\.\w+$/.test(path) && !path.startsWith('.');

/** The one source beside the data, if there is one. Its path is the name that students hand in. */
async function stubIn(
  source: ImportSource,
  wanted: Language[],
): Promise<(TextFile & { language: Language }) | undefined> {
  const [stub, another] = (wanted.length > 0 ? wanted : LANGUAGES).flatMap((language) =>
    source.paths
      .filter((path) => language.extensions.includes(posix.extname(path)))
      .filter((path) => !isTest(path) && !/^\.|\.config\.|\b(example|proof)\./.test(path))
      .map((path) => ({ path, language })),
  );
  if (stub && another)
    throw new UsageError(
      `${source.path} has more than one stub: ${stub.path} and ${another.path}. Leave one there, or choose with --language.`,
    );
  return stub && { ...stub, path: posix.basename(stub.path), text: await source.text(stub.path) };
}

/** In the data, null stands for an input that is not given, and so has its default. */
function withoutLastNulls(test: ExercismTest, differences: Differences): ExercismTest {
  const entries = Object.entries(test.input);
  const given = entries.slice(0, entries.findLastIndex(([, value]) => value !== null) + 1);
  if (given.length < entries.length)
    differences.add('A last input that is null is left off the call.', test.description);
  return { ...test, input: Object.fromEntries(given) };
}

function current(tests: ExercismTest[], differences: Differences): ExercismTest[] {
  const replaced = new Set(tests.flatMap(({ reimplements }) => reimplements ?? []));
  return tests.filter(({ uuid, description }) => {
    if (uuid === undefined || !replaced.has(uuid)) return true;
    differences.add('A test that a later one reimplements is left out.', description);
    return false;
  });
}

/** A table for each function in each group, with a point for each row. */
function casesOf(
  tests: ExercismTest[],
  className: string,
  bound: Map<string, StubMember>,
  differences: Differences,
): DraftCase[] {
  const unique = uniqueNames();
  const scenarioOf = ({ scenarios }: ExercismTest): string | undefined =>
    scenarios?.find((one) => UNCHECKABLE.includes(one));
  const manual = tests.filter(scenarioOf).map((test): DraftCase => {
    differences.add(
      `A test of the scenario "${scenarioOf(test)}" is left for a person to mark. Make it a checks case.`,
      test.description,
    );
    return { name: unique(onOneLine(test.description) || test.property), manual: true };
  });

  const checkable = tests.filter((test) => !scenarioOf(test));
  const tables = groupBy(checkable, ({ group, property }) => JSON.stringify([group, property]));
  const calls = tables.map((rows): DraftCase => {
    const [{ group, property }] = rows;
    const all = tests.filter((test) => test.property === property);
    const parameters = [...new Set(all.flatMap(({ input }) => Object.keys(input)))];
    const tolerance = toleranceFor(all.map(({ expected }) => expected));
    const { shown, ...call } = callOf(
      bound.get(property) ?? { className, name: property },
      parameters,
    );
    differences.add(
      bound.has(property)
        ? "A property is called by the stub's nearest name, with the inputs in the order of the file."
        : 'Each track has its own way to call the code. Here a property is a function, or a static method, with the inputs as its arguments in the order of the file.',
      shown,
    );
    if (tolerance)
      differences.add(
        'The file gives no tolerance for fractions. Half of the last decimal that it writes is allowed.',
        `${property}: ${tolerance.absolute}`,
      );
    return {
      name: unique(onOneLine(group.join(': ')) || property),
      points: rows.length,
      ...call,
      compare: tolerance && { tolerance },
      rows: rows.map((test) => rowOf(test, parameters, differences)),
    };
  });
  differences.add(
    'The file has no points, so each test is worth one. Its comments are not copied: read them for rules that the data does not show.',
  );
  return [...calls, ...manual];
}

function rowOf(
  { description, input, expected, property }: ExercismTest,
  parameters: string[],
  differences: Differences,
): object {
  const given = parameters.map((name) => Object.hasOwn(input, name));
  if (given.includes(false))
    differences.add(
      'An input that a test lacks is left off the end of the call, or else passed as null.',
      description,
    );
  const args = parameters
    .slice(0, given.lastIndexOf(true) + 1)
    .map((name, index) => asArgument(given[index] ? (input[name] as Json) : null));
  if (['operations', 'commands', 'script'].some((name) => Array.isArray(input[name])))
    differences.add(
      'An input looks like a list of steps, which tracks turn into a series of calls. Here it is passed as it is. Make it a checks case.',
      property,
    );

  if (partsOf([input, expected]).some((part) => typeof part === 'string' && DATE.test(part)))
    differences.add(
      "A date is passed and compared as text. If the stub takes dates, import the exercise's folder from the track, with its tests.",
      property,
    );

  const row = { name: description, args };
  if (isError(expected)) {
    differences.add(
      'Where an error is expected, any exception passes: its message is not compared.',
      description,
    );
    return { ...row, throws: true };
  }
  const parts = partsOf(expected);
  if (parts.some(isError))
    differences.add('An error inside a result is compared as an ordinary value.', description);
  if (parts.some((part) => Array.isArray(part) && part.length > 1))
    differences.add(
      'The order of a list counts. Where it should not, add "compare: { order: any }".',
      property,
    );
  if (parts.some(isObject))
    differences.add(
      'An expected object must be returned as a map, a dict or an object literal.',
      property,
    );
  return { ...row, returns: asExpected(expected) };
}

/** An error has a message, or `true` in older files. `{ "error": 1 }` is a result, such as a count. */
function isError(value: Json): boolean {
  if (!isObject(value) || Object.keys(value).join() !== 'error') return false;
  return typeof value.error === 'string' || value.error === true;
}

function isDeeperThan(depth: number, data: unknown): boolean {
  if (typeof data !== 'object' || data === null) return false;
  return depth === 0 || Object.values(data).some((inner) => isDeeperThan(depth - 1, inner));
}
