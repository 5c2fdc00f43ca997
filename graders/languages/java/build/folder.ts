import type { BinaryFile } from '../../../model/exercise';
import type { SourceFile } from '../../../model/submission';

/**
 * The working folder is on the class path. A class file that was handed in could stand in for a
 * missing source, and the others would configure JUnit.
 */
const STEERING = /\.class$|^junit-platform\.properties$|^META-INF\/services\/org\.junit\./i;

export function classFilePath(binaryName: string): string {
  return `${binaryName.replaceAll('.', '/')}.class`;
}

export function dataFiles(data: BinaryFile[]): BinaryFile[] {
  return data.filter(({ path }) => !STEERING.test(path));
}

/** With their packaging repaired, unless that took a name of ours or declared a compact file's class. */
export function sourceFiles(
  written: SourceFile[],
  packaged: SourceFile[],
  compact: string[],
): BinaryFile[] {
  // A course's suite may hold hidden tests, and a student's runs beside the course's solutions.
  const runsOwnTests = written.some(({ suite, origin }) => suite && origin === 'student');
  return packaged
    .filter(({ suite, origin }) => (suite ? origin === 'student' : !runsOwnTests))
    .map(({ path, text }) => {
      const plain =
        text.includes('katabook$') || compact.includes(path)
          ? written.find((one) => one.path === path)!.text
          : text;
      return { path, bytes: Buffer.from(plain) };
    });
}
