import { posix } from 'node:path';
import type { Outline } from '../../../analysis/outline';
import { parse } from '../../../analysis/parser';
import { outlineOf } from '../../../analysis/uses';
import { DEFAULT_EXPORT, TYPESCRIPT } from './outline-dialect';

export async function outline(path: string, text: string): Promise<Outline> {
  const read = outlineOf(path, await parse('typescript', text), TYPESCRIPT);
  // A class that is exported without a name goes by its file's.
  const { name } = posix.parse(path);
  for (const found of read.classes) if (found.name === DEFAULT_EXPORT) found.name = name;
  for (const use of read.uses) if (use.inClass === DEFAULT_EXPORT) use.inClass = name;
  return read;
}
