// What the page may send.

import * as z from 'zod';
import { UsageError } from '../model/errors';
import { type Action, type LinesQuery, LONGEST_COMMENT, type RubricEdit } from '../model/marking';

const text = z.string();
const count = z.int().min(1);
const points = z
  .number()
  .min(-1e6)
  .max(1e6)
  .transform((number) => Number(number.toFixed(6)));
/** The page may name the total by an empty text. */
const testCase = text.optional().transform((name) => name || undefined);
const place = z.object({
  file: text,
  cell: count.optional(),
  line: count.optional(),
  endLine: count.optional(),
});
const item = z.object({
  name: text.max(200),
  points,
  most: count.optional(),
  says: text.max(LONGEST_COMMENT).optional(),
});
const mark = z
  .object({
    case: testCase,
    item: text.min(1).optional(),
    points: points.refine((number) => number >= 0, 'Points cannot be below 0').optional(),
    adjust: points.optional(),
    comment: text
      .max(LONGEST_COMMENT)
      .trim()
      .optional()
      .transform((comment) => comment || undefined),
    place: place.optional(),
  })
  .refine(
    (each) => (each.item ?? each.points ?? each.adjust ?? each.comment) !== undefined,
    'A mark needs an item, points, an adjustment or a comment',
  );

const key = text.optional();
const student = text;
const everyMember = z.boolean().optional();
const edits = [
  z.object({ key, type: z.literal('add-item'), case: text, item }),
  z.object({ key, type: z.literal('edit-item'), case: text, name: text, to: item }),
] as const;

export const editSchema: z.ZodType<RubricEdit> = z.discriminatedUnion('type', edits);
export const linesSchema: z.ZodType<LinesQuery> = z.object({
  group: text,
  student,
  place: place.optional(),
});
export const actionSchema: z.ZodType<Action> = z.discriminatedUnion('type', [
  ...edits,
  z.object({ key, type: z.literal('mark'), student, mark, group: text.optional() }),
  z.object({ key, type: z.literal('edit'), student, id: text, mark, everyMember }),
  z.object({ key, type: z.literal('remove'), student, id: text, everyMember }),
  z.object({ key, type: z.literal('membership'), student, group: text, out: z.boolean() }),
  z.object({ key, type: z.literal('settle'), student, case: testCase, side: text }),
  z.object({ key, type: z.literal('confirm'), student, case: testCase }),
  z.object({
    key,
    type: z.literal('choose'),
    student,
    file: z.object({ name: text, path: text }).optional(),
    language: text.optional(),
  }),
  z.object({ key, type: z.literal('divide'), markers: z.array(text.trim().min(1)).max(1000) }),
  z.object({ key, type: z.literal('undo'), undo: text }),
]);

export function parseRequest<Data>(schema: z.ZodType<Data>, body: string): Data {
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch {
    throw new UsageError('The request is not JSON.');
  }
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  throw new UsageError(`${message}${path.length > 0 ? ` (${path.join('.')})` : ''}.`);
}
