import type { TypeDeclaration } from '../source/structure';
import type { JavaFile } from './file';

export interface Duplicate {
  file: JavaFile;
  type: TypeDeclaration;
  preferred: JavaFile;
  /** Set when it is a different class of the same name, from a package of its own, and so is kept. */
  newName?: string;
}

/** The classes that another file declares too, in the package where they will end up. */
export function findDuplicates(files: JavaFile[], merging: boolean): Duplicate[] {
  const declared = files.flatMap((file) => file.unit.types.map((type) => ({ file, type })));
  const declaring = new Map<string, JavaFile[]>();
  const duplicates: Duplicate[] = [];
  for (const { file, type } of declared.sort((a, b) => rank(a) - rank(b))) {
    const key = merging ? type.name : `${file.packageName}.${type.name}`;
    const earlier = declaring.get(key);
    if (!earlier) declaring.set(key, [file]);
    // Twice in one file is the student's error, for the compiler to report.
    if (!earlier || earlier.includes(file)) continue;
    const rival = earlier.find((other) => !areApart(other, file));
    const newName = rival ? undefined : `${type.name}_${earlier.push(file)}`;
    duplicates.push({ file, type, preferred: rival ?? earlier[0]!, newName });
  }
  return duplicates;
}

function rank({ file, type }: { file: JavaFile; type: TypeDeclaration }): number {
  const byRole = ['course', 'exercise', 'helper'].indexOf(file.role);
  const hasFileName = file.stem === type.name;
  return hasFileName && file.role !== 'helper' ? byRole : 2 + 2 * byRole + Number(!hasFileName);
}

function areApart(a: JavaFile, b: JavaFile): boolean {
  const isNamed = a.packageName !== '' && b.packageName !== '';
  return isNamed && a.packageName !== b.packageName && a.origin === b.origin;
}
