import * as z from 'zod';
import { CASE_KINDS, sharesRuns } from '../cases';
import { filesIn } from '../cases/common/paths';
import type { AnyKind, CaseReader } from '../cases/kind';
import { readItems } from '../cases/manual';
import { isKnown } from '../languages';
import type { BinaryFile, Case, Exercise, Limits } from '../model/exercise';
import { isFile } from '../system/files';
import { nearest } from '../system/nearest';
import { caseReader } from './case-reader';
import type { CourseFiles } from './course-files';
import { type Field, namesIn } from '../system/yaml';
import { limitsOver, type TimedLimits } from './limits';
import { casesFromPairs } from './pairs';
import { commonCaseKeys } from './schemas';
import { validate } from './validate';

const commonSchema = z.object(commonCaseKeys);
export const caseSchemas = new Map(
  CASE_KINDS.map((kind) => [kind, z.strictObject({ ...commonCaseKeys, ...kind.keys })]),
);
const anyCaseSchema = z.strictObject({
  ...Object.fromEntries(
    CASE_KINDS.flatMap(({ keys }) => Object.keys(keys).map((key) => [key, z.unknown().optional()])),
  ),
  ...commonCaseKeys,
});

/** What a case takes from its exercise. */
interface Inherited extends Required<Pick<Exercise, 'languages' | 'references'>> {
  timed: TimedLimits;
}

export async function readCases(
  files: CourseFiles,
  id: string,
  exercise: Inherited,
): Promise<Case[]> {
  const path = files.path('fixtures', id, 'cases.yaml');
  const root = isFile(path) ? files.readYaml(path) : casesFromPairs(files, id, exercise.languages);
  if (!root) return [];
  if (root.items().length === 0) {
    root.problem('The file should be a list of cases, each starting with "- name:".');
  }

  const reader = caseReader(files, id, exercise.languages);
  checkNames(root.items());
  const cases = await Promise.all(root.items().map((field) => readCase(field, reader, exercise)));
  return cases.filter((testCase) => testCase !== undefined);
}

async function readCase(
  field: Field,
  reader: CaseReader,
  { timed, references }: Inherited,
): Promise<Case | undefined> {
  const kind = kindOf(field);
  if (!kind || !suitsLanguages(field, kind, reader)) return undefined;
  if (!validate(field, schemaFor(kind, reader), 'A case')) return undefined;

  const written = commonSchema.parse(field.data);
  const spec = await kind.read(field, {
    ...reader,
    addSupport: (language, file) =>
      reader.addSupport(language, { ...file, ...(written.hidden && { hidden: true }) }),
  });
  const items = readItems(field);
  const isShared = sharesRuns({ kind: kind.key });
  if (isShared && typeof written.limits?.seconds === 'object') {
    const why = `The parts of a "${kind.key}" case are not timed one by one.`;
    field.get('limits').get('seconds').problem(`${why} Give it a number of seconds.`);
  }
  const inherited = { ...(!isShared && timed), limits: raised(timed.limits, kind.leastLimits) };
  return {
    name: nameOf(field),
    kind: kind.key,
    spec,
    points: written.points ?? kind.points?.(spec) ?? 1,
    credit: written.credit ?? 'each',
    hidden: written.hidden ?? false,
    extra: written.extra ?? false,
    void: written.void ?? false,
    penalty: written.penalty ?? 0,
    ...(field.get('hint').source() !== '' && { hint: field.get('hint').source().trim() }),
    ...(items.length > 0 && { items }),
    ...limitsOver(inherited, written.limits, references),
    inputs: readInputs(field.get('inputs'), reader),
    requires: namesIn(field.get('requires')).map((name) => name.source().trim()),
  };
}

function raised(limits: Limits, least?: Limits): Limits {
  const higher = Object.entries(least ?? {}).filter(
    ([key, value]) => value > limits[key as keyof Limits],
  );
  return { ...limits, ...Object.fromEntries(higher) };
}

function suitsLanguages(field: Field, kind: AnyKind, { languages }: CaseReader): boolean {
  const { needs } = kind;
  const unfit = needs && languages.find(({ can }) => !can.includes(needs));
  if (unfit && needs === 'jupyter') {
    field
      .get(kind.key)
      .problem(`${unfit.name} has no Jupyter notebooks. Take ${unfit.id} out of exercise.yaml.`);
  } else if (unfit) {
    field
      .get(kind.key)
      .problem(
        `A "${kind.key}" case cannot be graded in ${unfit.name}, which runs only whole programs. Write a "run" case, with a driver if it must call functions, or take ${unfit.id} out of exercise.yaml.`,
      );
  }
  return !unfit;
}

/** A map by language may also name the languages that this exercise defines. */
function schemaFor(kind: AnyKind, { languages }: CaseReader): z.ZodType {
  const schema = caseSchemas.get(kind) as z.ZodObject;
  const own = languages.filter((language) => !isKnown(language));
  const written = kind.keys[kind.key];
  if (own.length === 0 || !(written instanceof z.ZodUnion)) return schema;
  const [value, byLanguage] = written.options as [z.ZodType, z.ZodType];
  if (!(byLanguage instanceof z.ZodObject)) return schema;
  const added = Object.fromEntries(own.map(({ id }) => [id, value.optional()]));
  return schema.extend({ [kind.key]: z.union([value, byLanguage.extend(added)]) });
}

function nameOf(field: Field): string {
  return field.get('name').source().trim();
}

function kindOf(field: Field): AnyKind | undefined {
  const kinds = CASE_KINDS.filter(({ key }) => field.get(key).present);
  if (kinds.length === 1) return kinds[0];
  const keys = (list: readonly AnyKind[]): string => list.map(({ key }) => key).join(', ');
  if (!validate(field, anyCaseSchema, 'A case')) return undefined;
  field.problem(
    kinds.length === 0
      ? `This case does not say what it does. Add one of: ${keys(CASE_KINDS)}.`
      : `A case does one thing, and this has ${keys(kinds)}. Split it.`,
  );
  return undefined;
}

function readInputs(field: Field, reader: CaseReader): BinaryFile[] {
  return filesIn(field).map(([path, content]) => {
    const bytes = content.isMap
      ? reader.fixture(content.get('file'))?.bytes
      : Buffer.from(content.source());
    return { path, bytes: bytes ?? new Uint8Array() };
  });
}

/** Names are unique, and what a case `requires` exists, can pass by itself, and does not require it. */
function checkNames(fields: Field[]): void {
  const byName = new Map<string, Field>();
  for (const field of fields.filter((candidate) => candidate.get('name').present)) {
    const twin = byName.get(nameOf(field));
    if (nameOf(field) === '') field.get('name').problem('"name" should not be empty.');
    else if (twin)
      field
        .get('name')
        .problem(`The case on line ${twin.line} is also named "${nameOf(field)}". Rename one.`);
    else byName.set(nameOf(field), field);
  }

  const required = (field: Field): Field[] =>
    namesIn(field.get('requires')).flatMap((name) => byName.get(name.source().trim()) ?? []);
  for (const field of fields) {
    for (const item of namesIn(field.get('requires'))) {
      const name = item.source().trim();
      const other = byName.get(name);
      const reached = new Set(other ? [other] : []);
      for (const step of reached) for (const next of required(step)) reached.add(next);

      if (!other)
        item.problem(
          `No case is named "${name}". Did you mean "${nearest(name, [...byName.keys()])}"?`,
        );
      else if (reached.has(field))
        item.problem(`"${name}" in turn requires this case. Break the circle.`);
      else if (other.get('manual').present)
        item.problem(`"${name}" is marked by a person, so no case can wait for it.`);
    }
  }
}
