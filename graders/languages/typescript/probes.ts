// What the probes of a build ask of the agent.

/** One call of a function, or one run of a file's top level. */
export interface Call {
  /** What it is about to return. */
  value?: unknown;
}

/** Each reads one variable, and throws if that has no value yet. */
export type Readers = Record<string, () => unknown>;

/** There is one for each run of a file. */
export interface Probes {
  top: Call;
  enter(name: string): Call;
  leave(call: Call): void;
  /** Counts a step, unless it is `again` on the line of the call's last. True if `show` is to follow. */
  at(call: Call, line: number, again?: boolean): boolean;
  show(call: Call, own: Readers, shared: Readers): void;
  /** Around an `await` or a `yield`. Both give the value back. */
  pause(call: Call, value?: unknown): unknown;
  resume(call: Call, value: unknown): unknown;
  /** Tells how to read a class's `#private` fields, which only its own code can. */
  fields(owner: { prototype: object }, read: (object: never) => Readers): void;
  /** The loop at this line is starting. */
  loop(line: number): { turn(): void };
}
