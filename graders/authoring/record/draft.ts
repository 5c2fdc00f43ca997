// Reads an exercise with blank answers, by putting a placeholder in each.

import { resolve } from 'node:path';
import { Document, Scalar, type YAMLMap } from 'yaml';
import { CourseFiles } from '../../course/course-files';
import { readExercise } from '../../course/exercise';
import { casesFromPairs } from '../../course/pairs';
import type { Exercise } from '../../model/exercise';
import { isInnerPath } from '../../model/paths';
import { isFile } from '../../system/files';
import { type Field, readYaml } from '../../system/yaml';
import { blanksOf, goldenKeys } from './blanks';
import { answerCells } from './csv-edits';
import { applyEdits, original, type OriginalFile } from './edits';

/** File contents by path, which are read in place of those on disk. */
export type Overlay = Map<string, Uint8Array>;

class OverlaidFiles extends CourseFiles {
  constructor(
    course: string,
    private readonly overlay: Overlay,
  ) {
    super(course);
  }

  override read(path: string, namedBy?: Field, maxMB?: number): Uint8Array | undefined {
    const bytes = this.overlay.get(path);
    if (bytes && bytes.length > (maxMB ?? Infinity) * 1024 * 1024) {
      const message = `It would be over the limit of ${maxMB} MB. Give long goldens a file each, as { file: name }.`;
      this.report({ file: this.show(path), message });
    }
    return bytes ?? super.read(path, namedBy, maxMB);
  }

  /** Blank rows are filled in the parsed document, so that problems keep their own lines. */
  override readYaml(path: string): Field | undefined {
    const root = super.readYaml(path);
    const rows = root?.items().flatMap((field) => field.get('rows').items()) ?? [];
    for (const row of rows.filter(({ isMap }) => isMap)) {
      const { outcome, after } = blanksOf(row);
      const node = row.node as YAMLMap;
      if (outcome && !row.get('returns').present) {
        node.delete('throws');
        node.set(new Scalar('returns'), new Scalar(null));
      }
      const nulls = Array.from(row.get('args').items(), () => null);
      if (after) node.set('after', new Document(nulls).contents);
    }
    return root;
  }

  /** Each NAME.in has a NAME.out, or will have. */
  override list(folder: string): string[] {
    const paths = super.list(folder);
    return [...new Set([...paths, ...paths.map((path) => path.replace(/\.in$/, '.out'))])];
  }
}

export class ExerciseDraft {
  readonly cases: OriginalFile;
  /** The cases as they are written. */
  readonly fields: Field[];
  private readonly files: CourseFiles;
  private readonly originals = new Map<string, OriginalFile>();

  /** `saved` is what the files would hold once some edits were made. */
  constructor(
    course: string,
    private readonly id: string,
    private readonly saved: Overlay = new Map(),
  ) {
    this.files = new OverlaidFiles(resolve(course), saved);
    this.cases = this.open(this.files.path('fixtures', id, 'cases.yaml'));
    // Errors are ignored here, since `read` reports them.
    const root = this.cases.bytes
      ? readYaml(this.cases.text, '', () => {})
      : casesFromPairs(this.files, id, {});
    this.fields = root?.items() ?? [];
  }

  /** The file that a field names. */
  fixture(name: Field): OriginalFile {
    return this.open(this.files.fixturePath(this.id, name));
  }

  isInCourse(path: string): boolean {
    return isInnerPath(this.files.show(path));
  }

  /** Rejects with a CourseError for every problem that is not a blank. */
  read(): Promise<Exercise> {
    const named = (fields: Field[]): OriginalFile[] => {
      const names = fields.map((field) => field.get('file')).filter((name) => name.source() !== '');
      return [...new Set(names.map((name) => this.fixture(name)))];
    };
    const goldens = named(this.fields.flatMap(goldenKeys).map(({ map, key }) => map.get(key)));
    const cells = named(this.fields.map((field) => field.get('rows'))).flatMap(answerCells);
    const placeholders = applyEdits([
      ...goldens
        .filter(({ path, bytes }) => !bytes && !isFile(path))
        .map((file) => ({ file, start: 0, end: 0, text: '' })),
      ...cells.filter(({ isAbsent }) => isAbsent).map((cell) => cell.write(null)),
    ]);
    const { course } = this.files;
    const files = new OverlaidFiles(course, new Map([...this.saved, ...placeholders]));
    return readExercise(course, this.id, files);
  }

  private open(path: string): OriginalFile {
    if (!this.originals.has(path)) {
      const exists = this.saved.has(path) || isFile(path);
      this.originals.set(path, original(path, exists ? this.files.read(path) : undefined));
    }
    return this.originals.get(path) as OriginalFile;
  }
}
