import { useLayoutEffect, useReducer } from 'preact/hooks';

/** A value outside the components. Those that `use` it are drawn again when it is set. */
export class Signal<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(public value: Value) {}

  set(value: Value): void {
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }

  /** Returns what stops it. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  use(): Value {
    const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
    const drawn = this.value;
    useLayoutEffect(() => {
      if (this.value !== drawn) redraw();
      return this.listen(redraw);
    }, [this]);
    return drawn;
  }
}
