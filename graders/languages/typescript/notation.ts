import type { CodeNotation } from '../../model/code-notation';

export const code: CodeNotation = {
  call: (target, name, args) => `${target}.${name}(${args.join(', ')})`,
  construct: (className, args) => `new ${className}(${args.join(', ')})`,
  declare: (variable, expression) => `const ${variable} = ${expression};`,
  statement: (expression) => `${expression};`,
  attempt: (expression) => `try { ${expression}; } catch {}`,
  loop(variable, values, statements) {
    const body = statements.length > 1 ? `{ ${statements.join(' ')} }` : statements[0];
    return typeof values === 'number'
      ? `for (let ${variable} = 0; ${variable} < ${values}; ${variable}++) ${body}`
      : `for (const ${variable} of [${values.join(', ')}]) ${body}`;
  },
  comment: (text) => `// ${text}`,
  items: (iterable) => `[...${iterable}]`,
  item: (list, index) => `${list}[${index}]`,
  scalar: (text, kind) =>
    kind === 'integer' && !Number.isSafeInteger(Number(text)) ? `${text}n` : text,
  list: (items) => `[${items.join(', ')}]`,
  set: (items) => `new Set([${items.join(', ')}])`,
  map: (entries, isRecord) =>
    isRecord
      ? `{${entries.map((entry) => entry.join(': ')).join(', ')}}`
      : `new Map([${entries.map((entry) => `[${entry.join(', ')}]`).join(', ')}])`,
  lambda: (parameters, body) => `(${parameters.join(', ')}) => ${body}`,
};
