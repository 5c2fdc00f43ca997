import * as z from 'zod';
import type { RubricItem } from '../model/exercise';
import { problemsOfItems } from '../model/rubric';
import { type Field, namesIn } from '../system/yaml';
import { scalar } from './common/schemas';
import type { CaseKind } from './kind';

const itemSchema = z.strictObject({
  name: scalar.describe('What markers and students call it.'),
  points: z
    .number()
    .describe("Negative items count down from the case's points, and positive ones up from 0."),
  most: z.int().min(1).optional().describe('How often it counts for one student.'),
  says: scalar.optional().describe('What the student reads with it.'),
  formerly: z
    .union([scalar, z.array(scalar)])
    .optional()
    .describe('Its earlier names, by which marks still find it.'),
});

/** Points that a person gives. */
export const manual: CaseKind<null> = {
  key: 'manual',
  keys: {
    manual: z.union(
      [
        z.literal(true),
        z.strictObject({ items: z.array(itemSchema).describe('What a marker can give.') }),
      ],
      { error: 'should be true or { items: [...] }' },
    ),
  },
  roles: { manual: 'setting' },
  read: () => null,
  parts: (_, name) => [{ name }],
  judge: () => ({ status: 'pending', message: 'A person marks this.' }),
};

/** The items of a case that fits its keys. Only a manual case has any. */
export function readItems(testCase: Field): RubricItem[] {
  const fields = testCase.at(['manual', 'items']).items();
  const items = fields.map((field): RubricItem => {
    const { points, most } = itemSchema.parse(field.data);
    const says = field.get('says').source().trim();
    const formerly = namesIn(field.get('formerly')).map((name) => name.source().trim());
    return {
      name: field.get('name').source().trim(),
      points,
      ...(most && { most }),
      ...(says && { says }),
      ...(formerly.length > 0 && { formerly }),
    };
  });
  for (const [index, message] of problemsOfItems(items)) fields[index]!.problem(message);
  return items;
}
