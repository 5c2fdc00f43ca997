import { basename, dirname } from 'node:path';
import type { CourseFiles } from '../../../course/course-files';
import type { Exercise } from '../../../model/exercise';
import { realPath } from '../../../system/real-path';
import type { Field } from '../../../system/yaml';
import { type PackFile, textFile } from '../files';
import { pathWithin } from '../../../system/files';
import { Rubric } from './rubric';

const PRIVATE_FOLDERS = ['solutions', 'marks'];

/** The files of a student's pack. Each file from the course must pass `admits`. */
export class PackContents {
  readonly id: string;
  readonly rubric: Rubric;
  readonly notes = new Set<string>();
  /** The exercise's folder in `fixtures/`, on disk. */
  readonly fixtures: string;
  private readonly byPath = new Map<string, PackFile>();
  private readonly otherFolders: string[] = [];

  constructor(
    readonly course: CourseFiles,
    readonly exercise: Exercise,
  ) {
    this.id = exercise.id;
    this.rubric = new Rubric(course, exercise);
    this.fixtures = course.path('fixtures', this.id);
  }

  get files(): PackFile[] {
    return [...this.byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  has(path: string): boolean {
    return this.byPath.has(path);
  }

  write(path: string, text: string): void {
    this.byPath.set(path, textFile(path, text));
  }

  copy(source: string, path = this.course.show(source), namedBy?: Field): void {
    const bytes = this.admits(source, namedBy) ? this.course.read(source, namedBy) : undefined;
    if (bytes) this.byPath.set(path, { path, bytes });
  }

  /** Whether students may have a file. If not, it reports a problem. */
  admits(source: string, namedBy?: Field): boolean {
    const secret = this.privateName(source);
    if (secret === undefined) return true;
    const message = `This needs ${secret}, which students must not have. Use a file of its own, or hide the case that needs it.`;
    if (namedBy) namedBy.problem(message);
    else this.course.report({ file: this.course.show(source), message });
    return false;
  }

  /** Names the file if it is a solution, a marks file or a rubric, even through a link. */
  privateName(source: string): string | undefined {
    const real = realPath(source);
    for (const folder of PRIVATE_FOLDERS) {
      const inner =
        pathWithin(realPath(this.course.path(folder)), real) ??
        pathWithin(this.course.path(folder), source);
      if (inner !== undefined) return `${folder}/${inner}`;
    }
    return basename(real) === 'cases.yaml' ? 'cases.yaml' : undefined;
  }

  /** A fixture's name in the pack. One from outside the exercise goes under `borrowed/`. */
  nameOf(source: string): string {
    const inner = pathWithin(this.fixtures, source);
    if (inner !== undefined) return inner;
    if (!this.otherFolders.includes(dirname(source))) this.otherFolders.push(dirname(source));
    return `borrowed/${this.otherFolders.indexOf(dirname(source)) + 1}/${basename(source)}`;
  }

  placeOf(source: string): string {
    return `fixtures/${this.id}/${this.nameOf(source)}`;
  }
}
