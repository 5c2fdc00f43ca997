import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { type Decoded, decodeText } from '../system/decode';
import { CourseError, describeProblem, type Problem } from '../model/errors';
import type { BinaryFile } from '../model/exercise';
import { explainFileError, filesUnder } from '../system/files';
import { nearest } from '../system/nearest';
import { type Field, readYaml } from '../system/yaml';

const MB = 1024 * 1024;
const MAX_FILE_MB = 64;
const MAX_YAML_MB = 4;

/** Reads a course's files, and gathers their problems so that all can be told at once. */
export class CourseFiles {
  private readonly problems = new Map<string, Problem>();

  constructor(readonly course: string) {}

  readonly report = (problem: Problem): void => {
    this.problems.set(describeProblem(problem), problem);
  };

  path(...names: string[]): string {
    return join(this.course, ...names);
  }

  /** The file that one of an exercise's cases names, on disk. */
  fixturePath(id: string, name: Field): string {
    return resolve(this.path('fixtures', id), name.source().replaceAll('\\', '/'));
  }

  /** A path on disk, as problems name it. */
  show(path: string): string {
    return relative(this.course, path).split(sep).join('/');
  }

  /** Reads a file. A problem is reported at the field that named it, if any. */
  read(path: string, namedBy?: Field, maxMB = MAX_FILE_MB): Uint8Array | undefined {
    let reason: string;
    try {
      const stats = statSync(path);
      if (stats.isFile() && stats.size <= maxMB * MB) return readFileSync(path);
      reason = stats.isFile() ? `it is larger than the limit of ${maxMB} MB.` : 'it is not a file.';
    } catch (error) {
      const isAbsent = (error as NodeJS.ErrnoException).code === 'ENOENT';
      const extension = basename(path)
        .replace(/^[^.]*/, '')
        .slice(0, 2);
      const similar = isAbsent
        ? filesUnder(dirname(path), 0).filter((name) => namedBy || name.includes(extension))
        : [];
      const suggestion = nearest(basename(path), similar);
      reason = `${explainFileError(error)}.${suggestion ? ` The nearest name there is ${suggestion}.` : ''}`;
    }
    if (namedBy) namedBy.problem(`${this.show(path)} cannot be read: ${reason}`);
    else this.report({ file: this.show(path), message: `This file cannot be read: ${reason}` });
    return undefined;
  }

  list(folder: string): string[] {
    return filesUnder(folder);
  }

  readFolder(folder: string, wanted: (path: string) => boolean = () => true): BinaryFile[] {
    return filesUnder(folder)
      .filter(wanted)
      .flatMap((path) => {
        const bytes = this.read(join(folder, path));
        return bytes ? [{ path, bytes }] : [];
      });
  }

  /** The decoded text of the file at `path`. Any doubt about it is reported. */
  textOf(path: string, { text, problem }: Decoded): string {
    if (problem) this.report({ file: this.show(path), message: `This file ${problem}` });
    return text;
  }

  readYaml(path: string): Field | undefined {
    const bytes = this.read(path, undefined, MAX_YAML_MB);
    return bytes && readYaml(this.textOf(path, decodeText(bytes)), this.show(path), this.report);
  }

  throwProblems(): void {
    const problems = [...this.problems.values()];
    const files = [...new Set(problems.map(({ file }) => file))];
    problems.sort(
      (a, b) => files.indexOf(a.file) - files.indexOf(b.file) || (a.line ?? 0) - (b.line ?? 0),
    );
    if (problems.length > 0) throw new CourseError(problems);
  }
}
