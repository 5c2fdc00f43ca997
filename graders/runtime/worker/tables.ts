// A data frame or a series as plain values, in the form that an expected value is written in.

/** As `contents` gives it. A series has one column, `values`. */
export type Table = [indexName: unknown, index: unknown[], names: unknown[], columns: unknown[][]];

export interface ShapedTable {
  value: unknown;
  /** The cell, row or column that indexes and keys into `value` lead to. */
  placeOf(path: unknown[]): string | undefined;
}

const INDEX = 'index';

export function isTable([, index, names, columns]: unknown[]): boolean {
  if (!Array.isArray(index) || !Array.isArray(names) || !Array.isArray(columns)) return false;
  const isFull = (column: unknown): boolean =>
    Array.isArray(column) && column.length === index.length;
  return columns.length === names.length && columns.every(isFull);
}

/** Where `like` has none of the forms, it is by columns, with the index unless that only counts the rows. */
export function shapeTable(table: Table, isSeries: boolean, like: unknown): ShapedTable {
  const [indexName, labels, written, cells] = table;
  const names = distinct(written);
  const byName = new Map(names.map((name, at) => [name, cells[at] as unknown[]]));
  const [first] = like instanceof Map ? like.values() : Array.isArray(like) ? like : [];
  const labelled = (column: unknown[]): unknown => new Map(zip(distinct(labels), column));
  const mapColumns = (change: (column: unknown[]) => unknown): Map<unknown, unknown> =>
    new Map([...byName].map(([name, column]) => [name, change(column)]));
  /** With the index as a column, if `keys` ask for it. */
  const withIndex = (keys: Map<unknown, unknown>): Map<unknown, unknown[]> => {
    const key = [indexName, INDEX].find((one) => keys.has(one) && !byName.has(one));
    return key === undefined ? byName : new Map([[key, labels], ...byName]);
  };
  const cell = (row: unknown, column?: unknown): string | undefined => {
    const hasColumn = column !== undefined && (!isSeries || column !== names[0]);
    const place = [row !== undefined && `row ${show(row)}`, hasColumn && `column ${show(column)}`];
    return place.filter(Boolean).join(', ') || undefined;
  };
  const shaped = (value: unknown, placeOf: ShapedTable['placeOf']): ShapedTable => ({
    value: withMissing(value, like),
    placeOf,
  });

  const counts = labels.every((label, at) => label === at);
  const isByColumns = like instanceof Map && (Array.isArray(first) || like.size === 0);
  if (isSeries) {
    const values = cells[0] as unknown[];
    if (like instanceof Map && !(isByColumns && like.has(names[0])))
      return shaped(labelled(values), ([row]) => cell(row));
    if (Array.isArray(like) || (counts && !isByColumns))
      return shaped(values, ([row]) => cell(row));
  } else if (Array.isArray(like)) {
    const columns = [...(first instanceof Map ? withIndex(first) : byName)];
    const rows = labels.map((_, at) => columns.map(([name, all]) => [name, all[at]] as const));
    if (first instanceof Map)
      return shaped(
        rows.map((row) => new Map(row)),
        ([row, column]) => cell(row, column),
      );
    return shaped(
      rows.map((row) => row.map(([, value]) => value)),
      ([row, at]) => cell(row, names[at as number]),
    );
  } else if (first instanceof Map) {
    return shaped(mapColumns(labelled), ([column, row]) => cell(row, column));
  }
  const keys = isByColumns ? like : new Map(counts ? [] : [[indexName ?? INDEX, labels]]);
  return shaped(withIndex(keys), ([column, row]) => cell(row, column));
}

/** A missing value is null, or NaN where that is expected. */
function withMissing(value: unknown, like: unknown): unknown {
  if (value === null) return Number.isNaN(like) ? like : null;
  if (Array.isArray(value) && Array.isArray(like))
    return value.map((item, at) => withMissing(item, like[at]));
  if (!(value instanceof Map && like instanceof Map)) return value;
  const likeOf = (key: unknown): unknown =>
    like.get(Number.isInteger(key) && !like.has(key) ? BigInt(key as number) : key);
  return new Map([...value].map(([key, item]) => [key, withMissing(item, likeOf(key))]));
}

/** A map would drop a label that repeats, so it is numbered as pandas does: `age`, `age.1`. */
function distinct(labels: unknown[]): unknown[] {
  const seen = new Map<unknown, number>();
  return labels.map((label) => {
    const times = seen.get(label) ?? 0;
    seen.set(label, times + 1);
    return times === 0 ? label : `${String(label)}.${times}`;
  });
}

function zip(keys: unknown[], values: unknown[]): [unknown, unknown][] {
  return keys.map((key, at) => [key, values[at]]);
}

function show(label: unknown): string {
  return typeof label === 'string' ? JSON.stringify(label.slice(0, 60)) : String(label);
}
