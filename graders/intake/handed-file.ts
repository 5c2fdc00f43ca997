import { posix } from 'node:path';
import { roleOf } from '../languages/identity';
import type { Language } from '../languages/language';
import { isNotebook } from '../model/cells';
import type { BinaryFile } from '../model/exercise';
import { stemOf } from '../model/paths';
import { type Decoded, unixLines } from '../system/decode';
import { groupBy } from '../system/group-by';
import { unlikeliness } from './clutter';
import { decodeSource } from './decode-source';
import { decodeNotebook, slimNotebook } from './notebooks';

const MAX_SOURCE_BYTES = 1024 * 1024;

const LMS_PREFIX = /^[\p{L}'-]+_(late_)?\d+_\d+_/iu;
const LMS_SUFFIX = /(-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|-\d{1,3}| ?\(\d{1,3}\))$/i;
/** What Colab and Jupyter add to the name of a notebook's copy. */
const NOTEBOOK_COPY = /^(copy[ _]of[ _])+|-copy\d+$/gi;

/** A file of the submission, read as source code of one language. */
export class HandedFile {
  readonly path: string;
  readonly folders: string[];
  /** The name without its extension. */
  readonly stem: string;
  /** The stem without what an LMS or a browser added. */
  readonly plainStem: string;
  /** The language's spelling of it; empty if the file has none of the language's. */
  readonly extension: string;
  /** It ends in more than its extension, as `Rook.java.txt` does. */
  readonly hasExtraExtension: boolean;
  readonly unlikeliness: number;
  private readonly bytes: Uint8Array;
  private read?: Decoded & { lineEnding?: string };
  private declared?: string[];

  constructor(
    { path, bytes = new Uint8Array() }: Partial<BinaryFile> & { path: string },
    private readonly language: Language,
    /** The source that a text file is read as, whose extension it takes. */
    readAs?: string,
  ) {
    this.path = path;
    this.bytes = bytes;
    this.folders = path.split('/');
    const name = this.folders.pop()!.normalize('NFC');
    const plainName = name.replace(/\.txt$/i, '').replace(/(\.\w{1,8})\1$/i, '$1');
    const extension = posix.extname(readAs ?? plainName).toLowerCase();
    this.extension = language.extensions.find((one) => one.toLowerCase() === extension) ?? '';
    this.hasExtraExtension = plainName !== name;
    this.stem = posix.parse(plainName).name;
    this.plainStem = withoutLmsMarks(this.stem);
    if (this.isNotebook) this.plainStem = this.plainStem.replace(NOTEBOOK_COPY, '');
    this.unlikeliness = unlikeliness(this.folders);
  }

  get isNotebook(): boolean {
    return isNotebook(this.extension);
  }

  /** As a part's working folder has it, beside the source that is made of it. */
  get withoutOutputs(): Uint8Array {
    return slimNotebook(this.bytes);
  }

  get isTooLarge(): boolean {
    return (this.isNotebook ? this.text : this.bytes).length > MAX_SOURCE_BYTES;
  }

  /** With `\n` for every line ending. A file past the limit is read only up to it. */
  get text(): string {
    return this.decoded.text;
  }

  /** Why it cannot be graded as source code, as the end of a sentence that starts with its name. */
  get problem(): string | undefined {
    if (!this.isTooLarge) return this.decoded.problem;
    return `is larger than ${MAX_SOURCE_BYTES / 1024 / 1024} MB, the limit for a source file. Check that it is the right file.`;
  }

  /** The names of its top-level classes. */
  async classes(): Promise<string[]> {
    // Only where cases reach classes by name does a class stand for its file.
    if (this.isTooLarge || !this.language.can.includes('calls')) return [];
    this.declared ??= (await this.language.outline(this.stem + this.extension, this.text)).classes
      .filter(({ topLevel }) => topLevel)
      .map(({ name }) => name);
    return this.declared;
  }

  async declares(className: string): Promise<boolean> {
    return this.text.includes(className) && (await this.classes()).includes(className);
  }

  /** Whether it has the exercise's name, ignoring case, separators and what an LMS added. */
  isNamedLike(path: string): boolean {
    if (
      this.extension !== '' &&
      roleOf(`file${this.extension}`, this.language) !== roleOf(path, this.language)
    )
      return false;
    const wanted = loosely(stemOf(path));
    return (
      loosely(this.plainStem) === wanted || (loosely(this.stem) === wanted && /\d$/.test(wanted))
    );
  }

  hasText(text: string): boolean {
    return !this.isTooLarge && unixLines(text).trim() === this.text.trim();
  }

  /** `lineEnding` is set unless every line ends in LF. */
  get decoded(): Decoded & { lineEnding?: string } {
    if (this.read) return this.read;
    if (this.isNotebook) return (this.read = decodeNotebook(this.bytes, this.language));
    const { text, ...rest } = decodeSource(this.bytes.subarray(0, MAX_SOURCE_BYTES), this.language);
    const lineEnding = text.includes('\r\n') ? 'CRLF' : text.includes('\r') ? 'CR' : undefined;
    return (this.read = { ...rest, text: unixLines(text), lineEnding });
  }
}

/** The items with the lowest cost. Each later cost decides only among those that are left. */
export function lowestBy<Item>(
  items: Item[],
  ...costs: ((item: Item) => number | boolean)[]
): Item[] {
  return costs.reduce((left, cost) => {
    const values = left.map((item) => Number(cost(item)));
    const lowest = values.reduce((a, b) => Math.min(a, b), Infinity);
    return left.filter((_, index) => values[index] === lowest);
  }, items);
}

/** The first file with each text. */
export function distinct(files: HandedFile[]): HandedFile[] {
  return groupBy(files, ({ text }) => text.trim()).map(([first]) => first);
}

/** Editors and version control change line endings and indentation unasked. */
export function isSameButForLayout(one: string, other: string): boolean {
  return one.replace(/\s+/g, '') === other.replace(/\s+/g, '');
}

/** A file's name without what an LMS or a browser added. */
export function plainNameOf(path: string): string {
  const { name, ext } = posix.parse(path);
  return withoutLmsMarks(name) + ext;
}

/** As `isNamedLike`, for a file of any type. */
export function isNamedAs(path: string, wanted: string): boolean {
  const names = [posix.basename(path), plainNameOf(path)];
  return names.map(loosely).includes(loosely(posix.basename(wanted)));
}

function withoutLmsMarks(stem: string): string {
  // A file that was handed in twice and then downloaded twice has two suffixes.
  return stem.replace(LMS_PREFIX, '').replace(LMS_SUFFIX, '').replace(LMS_SUFFIX, '').trim();
}

function loosely(stem: string): string {
  return stem
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}
