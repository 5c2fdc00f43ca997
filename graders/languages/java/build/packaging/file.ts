import { posix } from 'node:path';
import type { LanguageSetup } from '../../../../model/exercise';
import type { SourceFile } from '../../../../model/submission';
import { COMPACT_FILES_SINCE, readCompact, type CompactFile } from '../source/compact';
import { applyEdits, type Edited } from '../source/edits';
import type { Unit } from '../source/structure';
import { readUnit } from '../source/unit-reader';

export interface JavaFile extends SourceFile {
  compact?: CompactFile;
  /** The text as it was written, with the class of a compact file declared. `text` is the result. */
  declared: Edited;
  unit: Unit;
  /** As declared. Empty for none. */
  packageName: string;
  /** The file's name without its folder and extension. */
  stem: string;
  role: 'course' | 'exercise' | 'helper';
}

export function javaFile(source: SourceFile, setup: LanguageSetup, release: number): JavaFile {
  const compact = release >= COMPACT_FILES_SINCE ? readCompact(source) : undefined;
  const declared = applyEdits(source.text, compact?.edits ?? []);
  const unit = readUnit(declared.text);
  const isAskedFor = setup.files.includes(source.path) || setup.optional.includes(source.path);
  const role = source.origin === 'course' ? 'course' : isAskedFor ? 'exercise' : 'helper';
  return {
    ...source,
    text: declared.text,
    compact,
    declared,
    unit,
    packageName: packageOf(unit),
    stem: posix.parse(source.path).name,
    role,
  };
}

export function packageOf(unit: Unit): string {
  return unit.packageLines[0]?.name ?? '';
}

export function declares(file: JavaFile, className: string): boolean {
  return file.unit.types.some(({ name }) => name === className);
}
