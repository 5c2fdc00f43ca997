import { StudentError } from '../../runtime/worker/conversation';
import { runSnippet } from '../common/snippets';
import type { PartContext } from '../kind';
import { type Literal, toValue } from './literal';
import { type CallSpec, type Prepared, SET_SECRET } from './spec';
import type { Row } from './table';

/** A row whose set-up has run. */
export interface ReadyRow {
  /** Collections among them hold, after `call`, what the student's code left in them. */
  args: unknown[];
  /** Undefined where the row does not say. */
  returns: unknown;
  after: unknown[];
  call(): Promise<{ returned: unknown } | { threw: StudentError }>;
}

/** The one way in which a row runs, whether it is then judged or recorded. */
export async function setUpRow(spec: CallSpec, part: PartContext): Promise<ReadyRow> {
  part.session.input = spec.stdin;
  const row = spec.rows[part.index] as Row;
  const code = (part.isPublic && spec.publicCode) || spec.code;
  const setSecret = (isSecret: boolean): boolean => (part.session.isSecret = isSecret);
  const prepared = (await runSnippet(code, part, { [SET_SECRET]: setSecret })) as Prepared;
  const evaluate = (expression: string): unknown => prepared.expressions.get(expression)?.();
  const expected = (literal: Literal): unknown => toValue(literal, 'expected', evaluate);
  const returns = row.returns === undefined ? undefined : expected(row.returns);
  const after = row.after?.map(expected) ?? [];
  const args = row.args.map((arg) => toValue(arg, 'argument', evaluate));
  return {
    args,
    returns,
    after,
    async call() {
      try {
        return { returned: (await prepared.call(args)) ?? null };
      } catch (error) {
        if (error instanceof StudentError) return { threw: error };
        throw error;
      }
    },
  };
}
