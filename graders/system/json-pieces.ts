// A class's results can be longer than V8's longest string, so their JSON is made in pieces.

import { inBatches } from './group-by';

/** The pieces of `JSON.stringify(data, null, 2)` and a line break. It splits the lists that `data` has. */
export function* jsonInPieces(data: unknown): Iterable<string> {
  const isObject = typeof data === 'object' && data?.constructor === Object;
  const fields = isObject ? Object.entries(data).filter(([, value]) => value !== undefined) : [];
  if (fields.length === 0) return yield `${JSON.stringify(data, null, 2)}\n`;

  for (const [index, [key, value]] of fields.entries()) {
    yield `${index === 0 ? '{' : ','}\n  ${JSON.stringify(key)}: `;
    if (!Array.isArray(value) || value.length === 0) {
      yield asField(value);
      continue;
    }
    let separator = '[';
    for (const some of inBatches(value)) {
      yield separator + asField(some).slice('['.length, -'\n  ]'.length);
      separator = ',';
    }
    yield '\n  ]';
  }
  yield '\n}\n';
}

/** An item of a list is indented as a field is. */
function asField(value: unknown): string {
  return JSON.stringify([value], null, 2).slice('[\n  '.length, -'\n]'.length);
}
