import * as z from 'zod';
import type { Field } from '../../system/yaml';
import type { CompareOptions } from '../../model/comparison';
import { readCompare } from '../common/goldens';
import { compareSchema, perLanguage, scalar, text } from '../common/schemas';
import { compileSnippet } from '../common/snippets';
import type { CaseReader } from '../kind';
import { edited, type RowCode, statementsOf } from './hidden-setup';
import { expressionsIn, readLiteral, showLiteral } from './literal';
import { readTable, type Row } from './table';

export interface CallSpec {
  call: string;
  /** Runs the set-up, and gives the function to call and each of the rows' expressions. */
  code: string;
  /** The same without what only hidden rows need, where the set-up has something for them. */
  publicCode?: string;
  stdin: string;
  rows: Row[];
  compare: CompareOptions;
}

export interface Prepared {
  call(args: unknown[]): unknown;
  expressions: Map<string, () => unknown>;
}

/** The function with which a compiled set-up marks its secret statements. */
export const SET_SECRET = '__setSecret';

const values = z.array(z.unknown());

const row = z.strictObject({
  name: scalar.optional(),
  args: values.optional(),
  returns: z.unknown().optional(),
  throws: perLanguage(
    z.union([z.string().min(1), z.literal(true)], {
      error: "should be an exception's name, or true",
    }),
  ).optional(),
  after: values.optional(),
  scored: z.boolean().optional(),
  hidden: z.boolean().optional(),
  withheld: z
    .literal(true)
    .optional()
    .describe('Stands for a hidden row. "katabook pack" writes it.'),
});

export const keys = {
  call: z.string().min(1),
  setup: text.optional(),
  stdin: text.optional(),
  rows: z.union(
    [
      z.array(row).min(1),
      z.strictObject({ file: z.string(), unscored: z.array(values).optional() }),
    ],
    {
      error: 'should be a list of rows, or { file: name }',
    },
  ),
  compare: compareSchema.pick({ order: true, tolerance: true }).optional(),
};

export async function read(field: Field, reader: CaseReader): Promise<CallSpec> {
  const written = field.get('rows');
  const rows = written.isList
    ? written.items().map((item) => readRow(item, reader))
    : readRowsFile(written, reader);
  if (
    rows.length > 0 &&
    rows.every(({ scored }) => scored === false) &&
    field.get('points').data !== 0
  ) {
    written.problem(
      'No row is scored, so the points could not be earned. Score a row, or set "points: 0".',
    );
  }
  return {
    call: field.get('call').source().trim(),
    ...(await compile(field, rows, reader)),
    stdin: reader.text(field.get('stdin')),
    rows,
    compare: readCompare(field.get('compare')),
  };
}

function readRow(field: Field, reader: CaseReader): Row {
  const worth = field.get('scored').data === false && { scored: false as const };
  if (field.get('withheld').present) {
    if (field.entries().some(([key]) => key !== 'withheld' && key !== 'scored'))
      field.problem('A withheld row holds nothing. To hide a row, write "hidden: true".');
    return { args: [], ...worth, hidden: true, withheld: true };
  }
  const [returns, throws, after] = [field.get('returns'), field.get('throws'), field.get('after')];
  const args = field.get('args').items().map(readLiteral);
  if (returns.present && throws.present)
    field.problem('A row has "returns" or "throws", not both.');
  if (!returns.present && !throws.present && !after.present) {
    field.problem(
      'This row checks nothing. Add "returns", "throws" or "after", or let "katabook record" fill it in.',
    );
  }
  if (after.present && after.items().length !== args.length) {
    after.problem(`"after" lists every argument as it must end up, so it needs ${args.length}.`);
  }
  return {
    args,
    ...(field.get('name').present && { name: field.get('name').source() }),
    ...(returns.present && { returns: readLiteral(returns) }),
    ...(throws.present && {
      throws: reader.byLanguage(throws, ({ data }) => data as string | true),
    }),
    ...(after.present && { after: after.items().map(readLiteral) }),
    ...worth,
    ...(field.get('hidden').data === true && { hidden: true }),
  };
}

function readRowsFile(field: Field, reader: CaseReader): Row[] {
  const fixture = reader.fixture(field.get('file'));
  const rows = fixture ? readTable(fixture, reader) : [];
  for (const unscored of field.get('unscored').items()) {
    const args = showLiteral(readLiteral(unscored));
    const matches = rows.filter((candidate) => showLiteral(candidate.args) === args);
    if (matches.length === 0 && rows.length > 0) {
      unscored.problem(`No row of ${field.get('file').source()} has the arguments ${args}.`);
    }
    for (const match of matches) match.scored = false;
  }
  return rows;
}

export function expressionsOf(rows: Row[]): string[] {
  return rows.flatMap(({ args, returns, after }) => [args, returns, after].flatMap(expressionsIn));
}

export function rowCodeOf({ call, rows }: Pick<CallSpec, 'call' | 'rows'>): RowCode {
  return {
    call,
    visible: expressionsOf(rows.filter(({ hidden }) => !hidden)),
    hidden: expressionsOf(rows.filter(({ hidden }) => hidden)),
  };
}

/** A secret statement that a visible row needs is kept, and marked. Undefined where none is secret. */
async function publicSetup(setup: string, call: string, rows: Row[]): Promise<string | undefined> {
  if (setup === '' || !rows.some(({ hidden }) => hidden)) return undefined;
  const statements = await statementsOf(setup, rowCodeOf({ call, rows }));
  if (!statements.some(({ isSecret }) => isSecret)) return undefined;
  return edited(setup, statements, (text, { isSecret, isHiddenOnly }) => {
    if (isHiddenOnly) return ';';
    return isSecret ? `;${SET_SECRET}(true);${text}\n;${SET_SECRET}(false);` : text;
  });
}

async function compile(
  field: Field,
  rows: Row[],
  reader: CaseReader,
): Promise<Pick<CallSpec, 'code' | 'publicCode'>> {
  const setup = reader.text(field.get('setup'));
  const named = field.get('call');
  const call = `(__args: unknown[]) => ${named.source().trim()}(...__args)`;
  const entries = [...new Set(expressionsOf(rows))]
    .map((code) => `[${JSON.stringify(code)}, () => (${code}\n)]`)
    .join(', ');
  if (/\)\s*$/.test(named.source()))
    named.problem('"call" names the method without brackets. Put its arguments in the rows.');

  // Each piece is compiled alone first, so that an error is reported where it was written.
  const pieces = await Promise.all([
    compileSnippet(setup, field.get('setup')),
    compileSnippet(call, named),
    compileSnippet(`[${entries}]`, field.get('rows')),
  ]);
  if (pieces.includes(undefined)) return { code: '' };
  const ending = `\n;return { call: ${call}, expressions: new globalThis.Map([${entries}]) };`;
  const shown = await publicSetup(setup, named.source().trim(), rows);
  return {
    code: (await compileSnippet(setup + ending, field)) ?? '',
    ...(shown !== undefined && { publicCode: await compileSnippet(shown + ending, field) }),
  };
}
