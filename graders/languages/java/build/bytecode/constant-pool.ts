// The layout is that of chapter 4.4 of the Java Virtual Machine Specification.

const UTF8 = 1;
export const CLASS = 7;
const STRING = 8;
const FIELD = 9;
const METHOD = 10;
const INTERFACE_METHOD = 11;
const NAME_AND_TYPE = 12;
export const METHOD_HANDLE = 15;

const POOL_OFFSET = 10;
const MAX_ENTRIES = 0xffff;

/** The bytes after the tag, by tag. */
const SIZES: Record<number, number> = {
  ...{ 3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4 },
  ...{ 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2 },
};

interface Entry {
  tag: number;
  data: Buffer;
}

export interface MethodReference {
  owner: string;
  name: string;
  descriptor: string;
}

/** A class file's constants. Entries are changed or appended, so every index in the file stays valid. */
export class ConstantPool {
  /** The rest of the file, which may be changed in place. */
  readonly body: Buffer;
  private readonly header: Buffer;
  private readonly entries: (Entry | undefined)[] = [undefined];
  private readonly added = new Map<string, number>();

  constructor(original: Buffer) {
    const bytes = Buffer.from(original);
    const count = bytes.readUInt16BE(POOL_OFFSET - 2);
    let at = POOL_OFFSET;
    while (this.entries.length < count) {
      const tag = bytes.readUInt8(at++);
      const size = tag === UTF8 ? 2 + bytes.readUInt16BE(at) : SIZES[tag];
      if (size === undefined)
        throw new Error(`A class file has a constant of the unknown kind ${tag}.`);
      this.entries.push({ tag, data: bytes.subarray(at, at + size) });
      // A long or a double takes two places.
      if (tag === 5 || tag === 6) this.entries.push(undefined);
      at += size;
    }
    this.header = bytes.subarray(0, POOL_OFFSET);
    this.body = bytes.subarray(at);
  }

  indexesOf(...tags: number[]): number[] {
    return this.entries.flatMap((entry, index) =>
      entry && tags.includes(entry.tag) ? [index] : [],
    );
  }

  dataOf(index: number): Buffer {
    return this.entries[index]!.data;
  }

  /** One character a byte, which keeps the JVM's own kind of UTF-8 intact. */
  text(index: number): string {
    return this.dataOf(index).toString('latin1', 2);
  }

  className(index: number): string {
    return this.text(this.dataOf(index).readUInt16BE(0));
  }

  method(index: number): MethodReference {
    const data = this.dataOf(index);
    const nameAndType = this.dataOf(data.readUInt16BE(2));
    return {
      owner: this.className(data.readUInt16BE(0)),
      name: this.text(nameAndType.readUInt16BE(0)),
      descriptor: this.text(nameAndType.readUInt16BE(2)),
    };
  }

  classNames(): string[] {
    return this.indexesOf(CLASS).map((index) => this.className(index));
  }

  /** The fields and methods that the class refers to. */
  members(): MethodReference[] {
    return this.indexesOf(FIELD, METHOD, INTERFACE_METHOD).map((index) => this.method(index));
  }

  /** Names, descriptors and string literals. */
  texts(): string[] {
    return this.indexesOf(UTF8).map((index) => this.text(index));
  }

  addText(text: string): number {
    return this.add(UTF8, packText(text));
  }

  addString(text: string): number {
    return this.add(STRING, pack(this.addText(text)));
  }

  addClass(name: string): number {
    return this.add(CLASS, pack(this.addText(name)));
  }

  addMethod({ owner, name, descriptor }: MethodReference): number {
    const parts = pack(this.addText(name), this.addText(descriptor));
    return this.add(METHOD, pack(this.addClass(owner), this.add(NAME_AND_TYPE, parts)));
  }

  /** Changes names and descriptors. A string literal that shares an entry with one keeps its text. */
  rename(change: (text: string) => string): void {
    const literals = this.indexesOf(STRING).map((index) => this.dataOf(index));
    const changed = new Map<number, Buffer>();
    for (const index of this.indexesOf(UTF8)) {
      const text = change(this.text(index));
      if (text === this.text(index)) continue;
      changed.set(index, this.dataOf(index));
      this.entries[index] = { tag: UTF8, data: packText(text) };
    }
    for (const literal of literals) {
      const original = changed.get(literal.readUInt16BE(0));
      if (original) literal.writeUInt16BE(this.add(UTF8, original));
    }
  }

  toBytes(body = this.body): Buffer {
    this.header.writeUInt16BE(this.entries.length, POOL_OFFSET - 2);
    const entries = this.entries.flatMap((entry) =>
      entry ? [Buffer.of(entry.tag), entry.data] : [],
    );
    return Buffer.concat([this.header, ...entries, body]);
  }

  private add(tag: number, data: Buffer): number {
    const key = `${tag} ${data.toString('latin1')}`;
    if (!this.added.has(key)) {
      if (this.entries.length >= MAX_ENTRIES) throw new Error('A class has too many constants.');
      this.added.set(key, this.entries.push({ tag, data }) - 1);
    }
    return this.added.get(key)!;
  }
}

function pack(...numbers: number[]): Buffer {
  return Buffer.from(numbers.flatMap((number) => [number >> 8, number & 0xff]));
}

function packText(text: string): Buffer {
  return Buffer.concat([pack(text.length), Buffer.from(text, 'latin1')]);
}
