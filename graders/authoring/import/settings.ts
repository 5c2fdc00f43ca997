import type { ZodType } from 'zod';
import type { ImportSource } from './source';

/**
 * Validates the data of one of the source's files. Throws a UsageError that says where it fails.
 */
export function parseWithSchema<T>(
  data: unknown,
  schema: ZodType<T>,
  source: ImportSource,
  path: string,
  within: string[] = [],
): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const place = issue?.path.map((step) =>
    typeof step === 'number' ? `item ${step + 1}` : String(step),
  );
  const what = issue?.message
    .replace(/^Invalid input: /, '')
    .replace('received undefined', 'but it is missing');
  throw source.problem(
    path,
    `does not follow its format at ${[...within, ...(place ?? [])].join(' > ') || 'the top'}: ${what}. Mend it, and import it again.`,
  );
}
