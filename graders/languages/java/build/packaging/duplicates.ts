import type { TypeDeclaration } from '../source/structure';
import type { JavaFile } from './file';

export interface Duplicate {
  file: JavaFile;
  type: TypeDeclaration;
  winner: JavaFile;
  /** Set when it is a different class of the same name, from a package of its own, and so is kept. */
  newName?: string;
}

/** The classes that another file declares too, in the package where they will end up. */
export function findDuplicates(files: JavaFile[], merging: boolean): Duplicate[] {
  const declared = files.flatMap((file) => file.unit.types.map((type) => ({ file, type })));
  const kept = new Map<string, JavaFile[]>();
  const duplicates: Duplicate[] = [];
  for (const { file, type } of declared.sort((a, b) => rank(a) - rank(b))) {
    const key = merging ? type.name : `${file.packageName}.${type.name}`;
    const rivals = kept.get(key) ?? [];
    // Twice in one file is the student's error, for the compiler to report.
    if (rivals.length === 0 || rivals.includes(file)) {
      kept.set(key, rivals.length === 0 ? [file] : rivals);
      continue;
    }
    const winner = rivals.find((rival) => !areApart(rival, file));
    if (winner) {
      duplicates.push({ file, type, winner });
    } else {
      duplicates.push({
        file,
        type,
        winner: rivals[0]!,
        newName: `${type.name}_${rivals.length + 1}`,
      });
      rivals.push(file);
    }
  }
  return duplicates;
}

function rank({ file, type }: { file: JavaFile; type: TypeDeclaration }): number {
  const byRole = ['course', 'exercise', 'helper'].indexOf(file.role);
  const isNamesake = file.stem === type.name;
  return isNamesake && file.role !== 'helper' ? byRole : 2 + 2 * byRole + Number(!isNamesake);
}

function areApart(a: JavaFile, b: JavaFile): boolean {
  const isNamed = a.packageName !== '' && b.packageName !== '';
  return isNamed && a.packageName !== b.packageName && a.origin === b.origin;
}
