/** Somebody with a name and an age. */
export class Person {
  constructor(name?: string, age?: number) {
    // TODO: keep the name and the age, or the defaults when they are left out.
  }

  getName(): string {
    throw new Error('Write getName');
  }

  getAge(): number {
    throw new Error('Write getAge');
  }

  setName(name: string): void {
    throw new Error('Write setName');
  }

  setAge(age: number): void {
    throw new Error('Write setAge');
  }

  toString(): string {
    throw new Error('Write toString');
  }
}
