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
    const earlier = declaring.get(key) ?? [];
    // Twice in one file is the student's error, for the compiler to report.
    if (earlier.length === 0 || earlier.includes(file)) {
      declaring.set(key, earlier.length === 0 ? [file] : earlier);
      continue;
    }
    const preferred = earlier.find((other) => !areApart(other, file));
    if (preferred) {
      duplicates.push({ file, type, preferred });
    } else {
      duplicates.push({
        file,
        type,
        preferred: earlier[0]!,
        newName: `${type.name}_${earlier.length + 1}`,
      });
      earlier.push(file);
    }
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
