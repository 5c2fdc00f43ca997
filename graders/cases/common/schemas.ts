import * as z from 'zod';
import { KNOWN_LANGUAGES } from '../../languages';

/** YAML reads `007` and `true` as other things, but a text is taken from its source. */
export const scalar = z.union(
  [z.string(), z.number(), z.boolean(), z.null(), z.nan(), z.literal([Infinity, -Infinity])],
  {
    error: 'should be a text',
  },
);

export const fileReference = z.strictObject({ file: z.string() });

export const text = z.union([scalar, fileReference], {
  error: 'should be a text or { file: name }',
});

export const golden = z.union(
  [scalar, fileReference, z.strictObject({ anyOf: z.array(text).min(1) })],
  { error: 'should be a text, { file: name } or { anyOf: [...] }' },
);

export const compareSchema = z.strictObject({
  whitespace: z.enum(['exact', 'trailing', 'collapse', 'ignore']).optional(),
  case: z.enum(['exact', 'ignore']).optional(),
  order: z.enum(['exact', 'any']).optional(),
  contains: z.boolean().optional(),
  pattern: z.boolean().optional(),
  tolerance: z
    .strictObject({
      absolute: z.number().min(0).optional(),
      relative: z.number().min(0).optional(),
    })
    .optional(),
});

/** One value, or a map by language. */
export function perLanguage(value: z.ZodType): z.ZodType {
  const byId = Object.fromEntries(KNOWN_LANGUAGES.map(({ id }) => [id, value.optional()]));
  return z.union([value, z.strictObject(byId)]);
}
