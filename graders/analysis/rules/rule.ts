import * as z from 'zod';

/** A case's `rule`, as plain data. An empty list requires nothing. */
export interface Rule {
  /** Each entry is a list of alternatives. */
  uses: string[][];
  forbids: string[];
  except: string[];
  extends: { child: string; parent: string }[];
  declares: string[];
  /** Without a class, it applies to every class in scope. */
  onlyMethods: { className?: string; methods: string[] }[];
  /** Files, classes and methods. When empty, all of the student's own files. */
  in: string[];
}

const name = z
  .string()
  .trim()
  .min(1)
  .regex(/^\S+$/, 'A name has no spaces. Write several as a list: [a, b].');
const names = z.union([name, z.array(name).min(1)]);
// A misspelled name is never used, so forbidding it would pass everyone.
const MISSPELLED_CONSTRUCT =
  /^(For|While|Loop|Recursion|[Rr]ecursive|([Ll]oop|[Cc]omprehension|[Ll]ambda)s|(for|while)[-_]?[Ll]oops?)$/;
const isSpelledRight = (written: string | string[]): boolean =>
  !listOf(written).some((one) => MISSPELLED_CONSTRUCT.test(one));
const choice = z.union([name, z.strictObject({ anyOf: z.array(name).min(1) })]);
const hasKeys = (map: object): boolean => Object.keys(map).length > 0;

export const ruleSchema = z
  .strictObject({
    uses: z.union([choice, z.array(choice).min(1)]).optional(),
    forbids: names
      .refine(
        isSpelledRight,
        'A construct is written in lower case and the singular: for, while, loop, recursion, comprehension, lambda.',
      )
      .optional(),
    except: names.optional(),
    extends: z
      .record(name, names)
      .refine(hasKeys, 'Name a class and its parent: { Player: Person }.')
      .optional(),
    declares: names.optional(),
    onlyMethods: z
      .union([
        z.array(name),
        z.record(name, z.array(name)).refine(hasKeys, 'Name at least one class.'),
      ])
      .optional(),
    in: z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]).optional(),
  })
  .refine(
    (rule) =>
      (rule.uses ?? rule.forbids ?? rule.extends ?? rule.declares ?? rule.onlyMethods) !==
      undefined,
    {
      message: 'A rule needs at least one of uses, forbids, extends, declares and onlyMethods.',
    },
  )
  .refine((rule) => rule.except === undefined || rule.forbids !== undefined, {
    message: '`except` makes exceptions to `forbids`, which this rule lacks.',
    path: ['except'],
  });

export function toRule(written: z.infer<typeof ruleSchema>): Rule {
  const { onlyMethods = {} } = written;
  return {
    uses: listOf(written.uses).map((item) => (typeof item === 'string' ? [item] : item.anyOf)),
    forbids: listOf(written.forbids),
    except: listOf(written.except),
    extends: Object.entries(written.extends ?? {}).flatMap(([child, parents]) =>
      listOf(parents).map((parent) => ({ child, parent })),
    ),
    declares: listOf(written.declares).map(dotted),
    onlyMethods: Array.isArray(onlyMethods)
      ? [{ methods: onlyMethods }]
      : Object.entries(onlyMethods).map(([className, methods]) => ({ className, methods })),
    in: listOf(written.in).map(dotted),
  };
}

function dotted(name: string): string {
  return name.replaceAll('::', '.');
}

function listOf<Item>(written: Item | Item[] | undefined): Item[] {
  if (written === undefined) return [];
  return Array.isArray(written) ? written : [written];
}
