export default class Person {
  #name: string;
  #age: number;

  constructor(name?: string, age?: number) {
    this.#name = name ?? 'anon';
    this.#age = age ?? 0;
  }

  getName = () => this.#name;
  getAge = () => this.#age;
  setName = (name: string) => (this.#name = name);
  setAge = (age: number) => (this.#age = age);

  toString() {
    return ['Person:', this.#name, 'is age:', this.#age].join(' ');
  }
}
