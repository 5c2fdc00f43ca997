import type { BinaryFile, TextFile } from '../model/exercise';

/** As they lie in a working folder. */
export function filesOf(texts: TextFile[]): BinaryFile[] {
  return texts.map(({ path, text }) => ({ path, bytes: Buffer.from(text) }));
}
