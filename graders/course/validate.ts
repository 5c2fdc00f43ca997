import type { core, ZodType } from 'zod';
import { nearest } from '../system/nearest';
import type { Field } from '../system/yaml';

type Issue = core.$ZodIssue;

/** Other graders' words for our keys, which are not near them in spelling. */
const USUAL_SLIPS = new Map([
  ['input', 'stdin'],
  ['output', 'stdout'],
  ['expected', 'returns'],
  ['timeout', 'limits'],
]);

const KINDS: Record<string, string> = {
  string: 'a text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, such as [a, b]',
  object: 'a set of keys, such as { key: value }',
  record: 'a set of keys, such as { key: value }',
};

/** Reports every way in which a field does not fit, each at its own line. `subject` names the field. */
export function validate(field: Field, schema: ZodType, subject: string): boolean {
  const result = schema.safeParse(field.data, { error: describe });
  for (const issue of (result.error?.issues ?? []).flatMap(narrow)) {
    const place = field.at(issue.path);
    const key = issue.path.findLast((step) => typeof step === 'string');
    if (issue.code === 'unrecognized_keys') {
      for (const unknown of issue.keys) {
        const suggestion =
          knownKeys(issue).find((known) => known === USUAL_SLIPS.get(unknown)) ??
          nearest(unknown, knownKeys(issue));
        const message =
          suggestion === unknown
            ? `"${unknown}" cannot stand beside the other keys here. Give it an item of its own.`
            : `Unknown key "${unknown}". Did you mean "${suggestion}"?`;
        place.get(unknown).problem(message);
      }
    } else if (!place.present) {
      place.problem(`"${key}" is missing. Add it.`);
    } else {
      const name = key === undefined ? subject : `"${key}"`;
      const what = typeof issue.path.at(-1) === 'number' ? `An item of ${name}` : name;
      // A refinement's message is already a whole sentence.
      place.problem(issue.message.endsWith('.') ? issue.message : `${what} ${issue.message}.`);
    }
  }
  return result.success;
}

/** The end of a sentence about the value. For unknown keys, it carries the known ones instead. */
function describe(issue: core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys':
      return keysOf(issue).join(' ');
    case 'invalid_type':
      if (issue.expected === 'object' && keysOf(issue).length <= 6)
        return `should be a set of keys: { ${keysOf(issue).join(': …, ')}: … }`;
      return `should be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `should be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`;
    case 'too_small':
      if (issue.origin !== 'number') return 'should not be empty';
      return `should be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'too_big':
      return `should be at most ${issue.maximum}`;
    default:
      return 'is not written in a form that Katabook knows';
  }
}

function keysOf({ inst }: core.$ZodRawIssue): string[] {
  return Object.keys((inst as core.$ZodObject)._zod.def.shape);
}

function knownKeys(issue: Issue): string[] {
  return issue.message.split(' ');
}

/** Of the forms that a value may take, reports on the one that its writer most likely meant. */
function narrow(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const forms = issue.errors.map((form) => form.flatMap(narrow));
  const isOtherKind = (form: Issue[]): boolean =>
    form.some(
      ({ path, code }) => path.length === 0 && code !== 'unrecognized_keys' && code !== 'custom',
    );
  const strays = (form: Issue[]): Issue[] =>
    form.filter(({ path, code }) => path.length === 0 && code === 'unrecognized_keys');
  const strayKeys = (form: Issue[]): string[] =>
    strays(form).flatMap((stray) => ('keys' in stray ? (stray.keys as string[]) : []));

  const candidates = forms.filter((form) => !isOtherKind(form));
  const [best] = candidates.sort((a, b) => strayKeys(a).length - strayKeys(b).length);
  if (!best) {
    // A union with no error message, such as "one value or a map by language", uses its first form's.
    const [first = []] = forms;
    return issue.message.startsWith('should')
      ? [issue]
      : first.map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] }));
  }
  // When no form knows the keys, any form's key may be the one that was meant.
  const tied = candidates.filter((form) => strayKeys(form).length === strayKeys(best).length);
  const known = tied.flatMap(strays).flatMap(knownKeys).join(' ');
  const issues =
    strays(best).length > 0 ? strays(best).map((stray) => ({ ...stray, message: known })) : best;
  return issues.map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] }));
}
