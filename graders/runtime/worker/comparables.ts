import { asTuple, isTuple } from '../../model/tuple';
import type { Shape } from '../protocol/messages';
import { isTable, type ShapedTable, shapeTable, type Table } from './tables';
import { Forced, isPlainObject } from './values';

/** What it takes to look into the student's objects. */
export interface Reader {
  /** Undefined for what is no stand-in. */
  identityOf(value: unknown): { record?: true; shape?: Shape } | undefined;
  /** Whether it stands for an object that the student's process still has. */
  isLive(value: unknown): boolean;
  read(op: 'entries' | 'contents', standIn: unknown): unknown;
  unexpected(): never;
}

/** Puts values into the form that `compareValues` takes. */
export class Comparables {
  private readonly contents = new WeakMap<object, ShapedTable['placeOf']>();

  constructor(private readonly reader: Reader) {}

  /**
   * The value with no forced types, with arrays and tables read, and with an object literal of the
   * student's read as a map wherever `like` has one.
   */
  of(value: unknown, like?: unknown): unknown {
    const { reader } = this;
    const identity = reader.identityOf(value);
    if (identity?.record && like instanceof Map)
      return this.of(reader.read('entries', value), like);
    if (identity?.shape) return this.contentsOf(value, identity.shape, like);
    if (identity) return value;
    if (value instanceof Forced)
      return this.of(reader.isLive(value.passedAs) ? value.passedAs : value.value, like);
    if (isPlainObject(value)) return this.of(new Map(Object.entries(value)), like);
    if (Array.isArray(value)) {
      const items: unknown[] = Array.isArray(like) ? like : [];
      const copy = value.map((item, index) => this.of(item, items[index] ?? items[0]));
      return isTuple(value) ? asTuple(copy) : copy;
    }
    if (!(value instanceof Map)) return value ?? null;
    const likeOf = (key: unknown): unknown => (like instanceof Map ? like.get(key) : undefined);
    return new Map([...value].map(([key, item]) => [key, this.of(item, likeOf(key))]));
  }

  /** Whether a comparable value is, or holds, what an array or a table was read as. */
  holdsContents(value: unknown): boolean {
    if (this.reader.identityOf(value)) return false;
    const items = value instanceof Map || Array.isArray(value) ? [...value.values()] : [];
    return this.contents.has(value as object) || items.some((item) => this.holdsContents(item));
  }

  /** The cell that indexes and keys lead to, if a comparable value was read from a table. */
  placeIn(value: unknown, path: unknown[]): string | undefined {
    return this.contents.get(value as object)?.(path);
  }

  private contentsOf(standIn: unknown, shape: Shape, like: unknown): unknown {
    const read = this.reader.read('contents', standIn);
    if (!Array.isArray(read) || (shape !== 'array' && !isTable(read))) this.reader.unexpected();
    const { value, placeOf } =
      shape === 'array'
        ? { value: read, placeOf: () => undefined }
        : shapeTable(read as Table, shape === 'series', like);
    this.contents.set(value as object, placeOf);
    return value;
  }
}
