/** A growing list of distinct strings that all have one length. */
export class FixdLenStringList {
  private readonly stringLength: number;
  private readonly strings: string[] = [];

  constructor(len: number) {
    this.stringLength = len;
  }

  getStringLength(): number {
    return this.stringLength;
  }

  /** Counts from 0, in order of insertion. */
  getString(x: number): string {
    const entry = this.strings[x];
    if (entry === undefined) throw new RangeError(`The list has no string at ${x}.`);
    return entry;
  }

  found(key: string): boolean {
    return this.strings.includes(key);
  }

  /** Does nothing for a duplicate or a string of another length. */
  addString(entry: string): void {
    if (entry.length === this.stringLength && !this.found(entry)) {
      this.strings.push(entry);
    }
  }

  /** The list must not be empty. */
  removeRandomString(): string {
    const index = Math.floor(Math.random()) * this.strings.length;
    const entry = this.getString(index);
    this.strings.splice(index, 1);
    return entry;
  }
}
