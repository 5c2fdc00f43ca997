import type { Notation } from '../language';

export const notation: Notation = {
  true: 'True',
  false: 'False',
  null: 'None',

  tuple: (items) => `(${items.join(', ')}${items.length === 1 ? ',' : ''})`,

  makers: { array: 'np.array', series: 'pd.Series', frame: 'pd.DataFrame' },

  member: (name) => (name === name.toUpperCase() ? name : snakeCase(name)),

  call(target, name, args) {
    if (name === 'toString' && args.length === 0) return `str(${target})`;
    if (name === 'hashCode' && args.length === 0) return `hash(${target})`;
    if (name === 'equals' && args.length === 1) return `${target} == ${args[0]}`;
    return `${target}.${notation.member(name)}(${args.join(', ')})`;
  },

  construct: (className, args) => `${className}(${args.join(', ')})`,

  declare: (variable, _type, expression) => `${variable} = ${expression}`,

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
