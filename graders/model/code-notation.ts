/**
 * How a language writes the code that a part ran, so that it can be pasted into a cell. Operands are
 * already written. A `type` is the one that the student's source declares, in a language that needs one.
 */
export interface CodeNotation {
  /** Includes the idioms, such as `str(person)` for `toString`. `spelled` is how the student wrote the name. */
  call(target: string, name: string, args: string[], spelled?: string): string;
  construct(className: string, args: string[]): string;
  /** A statement that gives a new variable its value. `className` is absent for a class that code cannot name. */
  declare(variable: string, expression: string, className?: string): string;
  /** An object as one of its own class, where `type` is less exact. */
  cast?(expression: string, className: string, type?: string): string;
  statement(expression: string): string;
  /** A statement after which the cell goes on, though it throws. */
  attempt(expression: string): string;
  /** On one line. `values` are all integers or all strings, or else it counts from 0 up to a number. */
  loop(variable: string, values: string[] | number, statements: string[]): string;
  comment(text: string): string;
  /** An object's items, as a list. */
  items(iterable: string): string;
  item(list: string, index: number, type?: string): string;
  /** The types of a collection's items, or of a map's keys and values. Empty for any other type. */
  itemTypes?(type: string): string[];
  /** `text` is the value as JSON or as JavaScript writes it. */
  scalar(text: string, kind: 'string' | 'integer' | 'decimal', type?: string): string;
  list(items: string[], type?: string): string;
  set(items: string[], type?: string): string;
  /** `isRecord` is for an object literal of the check's. */
  map(entries: [string, string][], isRecord: boolean, type?: string): string;
  lambda(parameters: string[], body: string): string;
}
