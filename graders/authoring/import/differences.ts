const MAX_NAMED = 8;

/** Adds a difference that affects one test. */
export type Note = (sentence: string) => void;

/** Collects the differences from the source, each once, with the tests that it affects. */
export class Differences {
  private readonly touched = new Map<string, Set<string>>();

  add(sentence: string, where?: string): void {
    const places = this.touched.get(sentence) ?? new Set();
    this.touched.set(sentence, where === undefined ? places : places.add(where));
  }

  list(): string[] {
    return [...this.touched].map(([sentence, places]) => {
      const more = places.size > MAX_NAMED ? `; and ${places.size - MAX_NAMED} more` : '';
      const named = [...places].slice(0, MAX_NAMED).join('; ');
      return places.size === 0 ? sentence : `${sentence} (${named}${more})`;
    });
  }
}
