import type { CodeNotation } from '../../model/code-notation';
import type { Notation } from '../language';

const code: CodeNotation = {
  call(target, name, args, spelled) {
    if (name === 'toString' && args.length === 0) return `str(${target})`;
    if (name === 'hashCode' && args.length === 0) return `hash(${target})`;
    if (name === 'equals' && args.length === 1 && !spelled) return `${target} == ${args[0]}`;
    return `${target}.${spelled ?? notation.member(name)}(${args.join(', ')})`;
  },
  construct: (className, args) => `${className}(${args.join(', ')})`,
  declare: (variable, expression) => `${variable} = ${expression}`,
  statement: (expression) => expression,
  attempt: (expression) => `try: ${expression}\nexcept Exception: pass`,
  loop(variable, values, statements) {
    const all = typeof values === 'number' ? `range(${values})` : `[${values.join(', ')}]`;
    return `for ${variable} in ${all}: ${statements.join('; ')}`;
  },
  comment: (text) => `# ${text}`,
  items: (iterable) => `list(${iterable})`,
  item: (list, index) => `${list}[${index}]`,
  scalar(text, kind) {
    if (kind !== 'decimal') return text;
    if (!Number.isFinite(Number(text))) return `float("${text}")`;
    return /[.e]/.test(text) ? text : `${text}.0`;
  },
  list: (items) => `[${items.join(', ')}]`,
  set: (items) => (items.length > 0 ? `{${items.join(', ')}}` : 'set()'),
  map: (entries) => `{${entries.map((entry) => entry.join(': ')).join(', ')}}`,
  lambda: (parameters, body) => `${`lambda ${parameters.join(', ')}`.trim()}: ${body}`,
};

export const notation: Notation = {
  true: 'True',
  false: 'False',
  null: 'None',

  tuple: (items) => `(${items.join(', ')}${items.length === 1 ? ',' : ''})`,

  makers: { array: 'np.array', series: 'pd.Series', frame: 'pd.DataFrame' },

  member: (name) => (name === name.toUpperCase() ? name : snakeCase(name)),

  code,

  run(program, args) {
    const file = program.endsWith('.py') ? program : `${snakeCase(program)}.py`;
    return ['python3', ...[file, ...args].map(quoteForShell)].join(' ');
  },
};

/** The agent's `snake_case` must give the same. */
function snakeCase(name: string): string {
  return name.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, '_').toLowerCase();
}

function quoteForShell(word: string): string {
  return /^[\w./:=@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
