import { isDeepStrictEqual } from 'node:util';
import { expressionsIn, type Literal, toValue } from '../../cases/call/literal';
import type { CallSpec } from '../../cases/call/spec';
import type { Row } from '../../cases/call/table';
import { compareValues } from '../../compare/values';
import { languageById } from '../../languages';
import type { Case } from '../../model/exercise';
import type { Field } from '../../system/yaml';
import { blanksOf } from './blanks';
import { answerCells } from './csv-edits';
import type { ExerciseDraft } from './draft';
import type { FileEdit, OriginalFile } from './edits';
import { asYaml, quote, refuseObjects } from './literals';
import { NotRecordable, type ReferenceOutput, type Slot } from './slot';
import { setKey } from './yaml-edits';

/**
 * A row's answer. `returns` is boxed in a list, so that identity tells a kept value from a new one.
 */
interface RowAnswer {
  returns?: [unknown];
  throws?: Row['throws'];
  after?: unknown[];
}

/** A slot for each row, except where the answer is an `expr`, which only its author can update. */
export function rowSlots(
  field: Field,
  testCase: Case,
  draft: ExerciseDraft,
  languages: string[],
): Slot[] {
  const { rows, compare } = testCase.spec as CallSpec;
  const written = field.get('rows');
  const items = written.items();
  const cells = written.isList ? [] : answerCells(draft.fixture(written.get('file')));

  const same = (expected: unknown, actual: unknown, { language }: ReferenceOutput): boolean => {
    const tuples = languageById(language).can.includes('tuples');
    return compareValues(expected, actual, { ...compare, tuples }) === undefined;
  };
  const meets = ({ returns, throws, after = [] }: RowAnswer, seen: ReferenceOutput): boolean => {
    const wanted = throws?.[seen.language];
    const endsRight = seen.throws
      ? wanted === true || seen.throws.includes(wanted?.replace(/^.*\./, '') ?? '')
      : !throws && (!returns || same(returns[0], seen.returns, seen));
    return endsRight && after.every((expected, index) => same(expected, seen.after?.[index], seen));
  };

  // If the method changes its arguments in any row, record `after` for the other rows too.
  let inPlace: boolean | undefined;
  const worksInPlace = (seen: ReferenceOutput): boolean =>
    changesArguments(seen) ||
    (inPlace ??= seen.peers.some(({ observed }) => observed && changesArguments(observed)));

  return rows.flatMap((row, part): Slot<RowAnswer>[] => {
    if (row.withheld || expressionsIn([row.returns ?? null, row.after ?? []]).length > 0) return [];
    const [item, cell] = [items[part], cells[part]];
    const blank = item ? blanksOf(item) : { outcome: cell?.isBlank ?? false, after: false };
    const value = (literal: Literal): unknown => toValue(literal, 'expected', () => null);
    const kept: RowAnswer = {
      returns: blank.outcome || row.returns === undefined ? undefined : [value(row.returns)],
      throws: blank.outcome ? undefined : row.throws,
      after: blank.after ? undefined : row.after?.map(value),
    };
    const hasAnswer = Object.values(kept).some(Boolean);

    const propose = (outputs: [ReferenceOutput, ...ReferenceOutput[]]): RowAnswer => {
      const [seen] = outputs;
      const outcome = { returns: kept.returns, throws: kept.throws };
      const isUpToDate = !blank.outcome && outputs.every((each) => meets(outcome, each));
      const isNewRow = item !== undefined && !hasAnswer && worksInPlace(seen) && !seen.throws;
      const keepsAfter = kept.after?.every((each, index) => same(each, seen.after?.[index], seen));
      const after = keepsAfter ? kept.after : row.after || isNewRow ? seen.after : undefined;

      refuseObjects(after);
      if (isUpToDate) return { ...outcome, after };
      if (seen.throws) return { throws: exceptions(outputs, languages, kept), after };
      refuseObjects(seen.returns);
      const isVoid = seen.returns === null && after && item && !hasOutcome(item);
      return { returns: isVoid ? undefined : [seen.returns], after };
    };

    return [
      {
        caseName: testCase.name,
        part,
        place: item?.node ?? cell?.place,
        current: blank.outcome || blank.after ? undefined : kept,
        fillsOnly: (answer) =>
          (!kept.after || answer.after === kept.after) &&
          (!kept.returns || answer.returns === kept.returns) &&
          (!kept.throws || answer.throws === kept.throws),
        meets,
        propose,
        show,
        write(answer) {
          if (item) return writeRow(draft.cases, item, answer, kept);
          if (cell && answer.returns) return [cell.write(answer.returns[0])];
          throw new NotRecordable(
            `The reference throws ${throwsAsYaml(answer.throws ?? {})}, which a CSV table cannot say. Move the row to cases.yaml.`,
          );
        },
      },
    ];
  });
}

const hasOutcome = (row: Field): boolean => row.get('returns').present || row.get('throws').present;

/** A language whose reference was not run keeps its exception, or else may throw anything. */
function exceptions(
  outputs: ReferenceOutput[],
  languages: string[],
  kept: RowAnswer,
): Row['throws'] {
  const typeIn = (id: string): string | true =>
    outputs.find(({ language }) => language === id)?.throws?.[0] ?? kept.throws?.[id] ?? true;
  return Object.fromEntries(languages.map((id) => [id, typeIn(id)]));
}

function throwsAsYaml(throws: NonNullable<Row['throws']>): string {
  const name = (type: string | true): string =>
    type === true || /^\p{Lu}[\p{L}\d_]*\p{Ll}$/u.test(type) ? String(type) : quote(type);
  const types = [...new Set(Object.values(throws))];
  if (types.length === 1) return name(types[0] ?? true);
  const pairs = Object.entries(throws).map(([language, type]) => `${language}: ${name(type)}`);
  return `{ ${pairs.join(', ')} }`;
}

function writeRow(file: OriginalFile, row: Field, answer: RowAnswer, kept: RowAnswer): FileEdit[] {
  const set = (key: string, yaml: string, replacing?: string): FileEdit[] =>
    setKey(file, row, key, { yaml }, replacing);
  const { returns, throws, after } = answer;
  return [
    ...(returns && returns !== kept.returns ? set('returns', asYaml(returns[0]), 'throws') : []),
    ...(throws && throws !== kept.throws ? set('throws', throwsAsYaml(throws), 'returns') : []),
    ...(after && after !== kept.after ? set('after', asYaml(after)) : []),
  ];
}

function show({ returns, throws, before, after }: ReferenceOutput): string {
  const outcome = throws ? `throws ${throws[0]}` : asYaml(returns);
  return changesArguments({ before, after }) ? `${outcome}, after: ${asYaml(after)}` : outcome;
}

/** An object counts as unchanged, since a row cannot say how it should end up. */
function changesArguments({ before, after }: Pick<ReferenceOutput, 'before' | 'after'>): boolean {
  return !isDeepStrictEqual(before, after);
}
