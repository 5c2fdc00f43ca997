import type { Outline } from '../syntax/outline';
import { outlineOf } from '../syntax/uses';
import { parsePython, PYTHON } from './outline-dialect';

export async function outline(path: string, text: string): Promise<Outline> {
  return outlineOf(path, await parsePython(text), PYTHON);
}
