import type { CodeNotation } from '../../model/code-notation';
import type { Notation } from '../language';

const COLLECTION = /(List|Set|Map|Queue|Deque|Stack|Vector|Collection|Iterable)$/;
/** The class that is made for a parameter's type, where it is not that type itself. */
const MADE_FOR: Record<string, string> = {
  List: 'ArrayList',
  Collection: 'ArrayList',
  Iterable: 'ArrayList',
  Queue: 'LinkedList',
  Deque: 'LinkedList',
  Set: 'LinkedHashSet',
  SortedSet: 'TreeSet',
  NavigableSet: 'TreeSet',
  Map: 'LinkedHashMap',
  SortedMap: 'TreeMap',
  NavigableMap: 'TreeMap',
};
const NOT_FINITE: Record<string, string> = {
  NaN: 'NaN',
  Infinity: 'POSITIVE_INFINITY',
  '-Infinity': 'NEGATIVE_INFINITY',
};
/** `Map.of` takes no more. */
const MOST_PAIRS = 10;

const code: CodeNotation = {
  call: (target, name, args) =>
    `${isCast(target) ? `(${target})` : target}.${name}(${args.join(', ')})`,
  construct: (className, args) => `new ${className}(${args.join(', ')})`,
  declare: (variable, expression, className = 'var') => `${className} ${variable} = ${expression};`,
  cast: (expression, className, type) =>
    type === className ? expression : `(${className}) ${expression}`,
  statement: (expression) => `${expression};`,
  attempt: (expression) => `try { ${expression}; } catch (Throwable expected) {}`,
  loop(variable, values, statements) {
    const body = statements.length > 1 ? `{ ${statements.join(' ')} }` : statements[0];
    if (typeof values === 'number')
      return `for (int ${variable} = 0; ${variable} < ${values}; ${variable}++) ${body}`;
    const type = values[0]?.startsWith('"') ? 'String' : 'int';
    return `for (${type} ${variable} : List.of(${values.join(', ')})) ${body}`;
  },
  comment: (text) => `// ${text}`,
  items: (iterable) =>
    `StreamSupport.stream(${isCast(iterable) ? `(${iterable})` : iterable}.spliterator(), false).toList()`,
  item(list, index, type = 'List') {
    if (type.endsWith(']')) return `${list}[${index}]`;
    return /List$/.test(rawType(type)) ? `${list}.get(${index})` : `${list}.toArray()[${index}]`;
  },
  itemTypes,
  scalar(text, kind, type = '') {
    const primitive = type.toLowerCase();
    if (kind === 'string') {
      const isChar = /^char(acter)?$/.test(primitive) && JSON.parse(text).length === 1;
      return isChar ? `'${text.slice(1, -1).replace("'", "\\'").replace('\\"', '"')}'` : text;
    }
    if (text in NOT_FINITE)
      return `${primitive === 'float' ? 'Float' : 'Double'}.${NOT_FINITE[text]}`;
    if (/^Big(Integer|Decimal)$/.test(type)) return `new ${type}("${text}")`;
    const decimal = /[.e]/.test(text) ? text : `${text}.0`;
    if (primitive === 'float') return `${decimal}f`;
    if (kind === 'decimal' || type === 'Double') return decimal;
    if (primitive === 'byte' || primitive === 'short') return `(${primitive}) ${text}`;
    return type === 'Long' || Number(text) !== (Number(text) | 0) ? `${text}L` : text;
  },
  list: (items, type = 'List') => collectionOf(items, type),
  set: (items, type = 'Set') => collectionOf(items, type),
  map(entries, _isRecord, type = 'Map') {
    const pairs = entries.map((entry) => entry.join(', '));
    const contents =
      pairs.length > MOST_PAIRS
        ? `Map.ofEntries(${pairs.map((pair) => `Map.entry(${pair})`).join(', ')})`
        : `Map.of(${pairs.join(', ')})`;
    return `new ${madeFor(type, 'Map')}<>(${contents})`;
  },
  lambda: (parameters, body) => `(${parameters.join(', ')}) -> ${body}`,
};

export const notation: Notation = {
  true: 'true',
  false: 'false',
  null: 'null',
  member: (name) => name,
  code,
  run: (program, args) => ['java', program.replace(/\.java$/, ''), ...args].join(' '),
};

function isCast(expression: string): boolean {
  return /^\([^()]+\) /.test(expression);
}

function rawType(type: string): string {
  return type.replace(/<.*>/s, '').replace(/^[\w.]*\./, '');
}

function madeFor(type: string, otherwise: string): string {
  const raw = COLLECTION.test(rawType(type)) ? rawType(type) : otherwise;
  return MADE_FOR[raw] ?? raw;
}

function itemTypes(type: string): string[] {
  if (type.endsWith('[]')) return [type.slice(0, -2)];
  if (!COLLECTION.test(rawType(type))) return type === 'Object' ? [''] : [];
  const types = [''];
  let depth = 0;
  for (const character of /<(.*)>/s.exec(type)?.[1] ?? '') {
    depth += Number(character === '<') - Number(character === '>');
    if (character === ',' && depth === 0) types.push('');
    else types[types.length - 1] += character;
  }
  return types.map((one) => one.trim().replace(/^\? (extends|super) /, ''));
}

function collectionOf(items: string[], type: string): string {
  if (type.endsWith('[]')) {
    // No array can be made of a type variable.
    const like = items[0]?.startsWith('"')
      ? 'String'
      : /^-?\d+$/.test(items[0] ?? '')
        ? 'Integer'
        : 'Object';
    const array = rawType(type).replace(/^[A-Z](?=\[)/, like);
    const inner = `new ${array.slice(0, -2)} `;
    const rows = items.map((item) => (item.startsWith(inner) ? item.slice(inner.length) : item));
    return `new ${array} {${rows.join(', ')}}`;
  }
  const contents = `${items.includes('null') ? 'Arrays.asList' : 'List.of'}(${items.join(', ')})`;
  const made = madeFor(type, 'List');
  return made === 'Stack'
    ? `Stream.of(${items.join(', ')}).collect(Collectors.toCollection(Stack::new))`
    : `new ${made}<>(${contents})`;
}
