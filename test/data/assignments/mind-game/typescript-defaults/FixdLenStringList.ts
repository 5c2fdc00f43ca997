export default class FixdLenStringList {
  private items: string[] = [];
  constructor(private len: number) {}
  getStringLength() { return this.len; }
  getString(x: number) { return this.items[x]; }
  found(key: string) { return this.items.indexOf(key) != -1; }
  addString(entry: string) { if (entry.length == this.len && !this.found(entry)) this.items.push(entry); }
  removeRandomString() { return this.items.splice(Math.random() * this.items.length, 1)[0]; }
}
