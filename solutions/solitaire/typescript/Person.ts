const UNKNOWN_AGE = -1;

/** Somebody with a name and an age. */
export class Person {
  constructor(
    private name: string = 'anon',
    private age: number = UNKNOWN_AGE,
  ) {}

  getName(): string {
    return this.name;
  }

  getAge(): number {
    return this.age;
  }

  setName(name: string): void {
    this.name = name;
  }

  setAge(age: number): void {
    this.age = age;
  }

  toString(): string {
    return `Person: ${this.name} is age: ${this.age}`;
  }
}
