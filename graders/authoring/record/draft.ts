// Reads an exercise with blank answers, by putting a placeholder in each.

import { resolve } from 'node:path';
import { CourseFiles } from '../../course/course-files';
import { readExercise } from '../../course/exercise';
import { casesFromPairs } from '../../course/pairs';
import { CourseError } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import { isInnerPath } from '../../model/paths';
import { isFile } from '../../system/files';
import { type Field, readYaml } from '../../system/yaml';
import { blanksOf, goldenKeys } from './blanks';
import { answerCells } from './csv-edits';
import { applyEdits, type FileEdit, original, type OriginalFile } from './edits';
import { setKey } from './yaml-edits';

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
    this.cases = this.open('cases.yaml');
    // Errors are ignored here, since `read` reports them.
    const root = this.cases.bytes
      ? readYaml(this.cases.text, '', () => {})
      : casesFromPairs(this.files, id, {});
    this.fields = root?.items() ?? [];
  }

  /** The file that a field names. */
  fixture(name: Field): OriginalFile {
    return this.open(name.source().replaceAll('\\', '/'));
  }

  isInCourse(path: string): boolean {
    return isInnerPath(this.files.show(path));
  }

  /** Rejects with a CourseError for every problem that is not a blank. */
  async read(): Promise<Exercise> {
    const placeholders = distinct(this.fields.flatMap((field) => this.placeholdersFor(field)));
    const files = new OverlaidFiles(
      this.files.course,
      new Map([...this.saved, ...applyEdits(placeholders)]),
    );
    try {
      return await readExercise(this.files.course, this.id, files);
    } catch (error) {
      throw error instanceof CourseError ? this.onOwnLines(error, placeholders) : error;
    }
  }

  private open(name: string): OriginalFile {
    const path = resolve(this.files.path('fixtures', this.id), name);
    if (!this.originals.has(path)) {
      const exists = this.saved.has(path) || isFile(path);
      this.originals.set(path, original(path, exists ? this.files.read(path) : undefined));
    }
    return this.originals.get(path) as OriginalFile;
  }

  private placeholdersFor(field: Field): FileEdit[] {
    const newFiles = goldenKeys(field)
      .map(({ map, key }) => map.get(key).get('file'))
      .filter((name) => name.source() !== '')
      .map((name) => this.fixture(name))
      .filter(({ path, bytes }) => !bytes && !isFile(path));
    const rows = field.get('rows');
    const table = rows.get('file').source() === '' ? undefined : this.fixture(rows.get('file'));
    return [
      ...newFiles.map((file) => ({ file, start: 0, end: 0, text: '' })),
      ...(table ? answerCells(table) : []).flatMap((cell) =>
        cell.isAbsent ? cell.write(null) : [],
      ),
      ...rows.items().flatMap((row) => (row.isMap ? this.placeholdersForRow(row) : [])),
    ];
  }

  private placeholdersForRow(row: Field): FileEdit[] {
    const blank = blanksOf(row);
    const set = (key: string, yaml: string, replacing?: string): FileEdit[] =>
      setKey(this.cases, row, key, { yaml }, replacing);
    const nulls = Array.from(row.get('args').items(), () => 'null');
    return [
      ...(blank.outcome ? set('returns', 'null', 'throws') : []),
      ...(blank.after ? set('after', `[${nulls.join(', ')}]`) : []),
    ];
  }

  /** Corrects the problems' line numbers for the lines that placeholders added. */
  private onOwnLines({ problems }: CourseError, placeholders: FileEdit[]): CourseError {
    const addedAfter = placeholders
      .filter(({ file, text }) => file === this.cases && text.includes('\n'))
      .map(({ start }) => this.cases.text.slice(0, start).split('\n').length)
      .sort((a, b) => a - b);
    return new CourseError(
      problems.map((problem) => {
        if (problem.file !== this.files.show(this.cases.path) || !problem.line) return problem;
        const line = addedAfter.reduce((at, after) => (at > after ? at - 1 : at), problem.line);
        return { ...problem, line };
      }),
    );
  }
}

/** Removes repeated edits, since cases may share a table or a list of rows. */
function distinct(edits: FileEdit[]): FileEdit[] {
  const keyOf = ({ file, start, end, text }: FileEdit): string =>
    [file.path, start, end, text].join();
  return [...new Map(edits.map((edit) => [keyOf(edit), edit])).values()];
}
