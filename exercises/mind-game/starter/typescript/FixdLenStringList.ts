// Replace this file with your own from the string-list exercise.

/** A growing list of distinct strings that all have one length. */
export class FixdLenStringList {
  // Declare your fields here.

  /** Makes an empty list for strings of length len. */
  constructor(len: number) {}

  /** Returns the length that every string in this list has. */
  getStringLength(): number {
    throw new Error('getStringLength is not written yet');
  }

  /** Returns string number x, counting from 0 in order of insertion. */
  getString(x: number): string {
    throw new Error('getString is not written yet');
  }

  /** Returns whether the list holds a string equal to key. */
  found(key: string): boolean {
    throw new Error('found is not written yet');
  }

  /** Appends entry, unless it has the wrong length or is in the list already. */
  addString(entry: string): void {
    throw new Error('addString is not written yet');
  }

  /** Removes a random entry and returns it. The list is not empty. */
  removeRandomString(): string {
    throw new Error('removeRandomString is not written yet');
  }
}
