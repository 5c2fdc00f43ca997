import { randomInt } from 'crypto';

export default class FixdLenStringList {
  #items = new Set<string>();
  constructor(private readonly len: number) {}
  getStringLength = () => this.len;
  getString = (x: number) => [...this.#items][x];
  found = (key: string) => this.#items.has(key);
  addString(entry: string) {
    if (entry.length == this.len) this.#items.add(entry);
    return this;
  }
  removeRandomString() {
    const entry = this.getString(randomInt(this.#items.size));
    console.log('removing', entry);
    this.#items.delete(entry);
    return entry;
  }
}
