import type { Outline } from '../../../analysis/outline';
import { outlineOf } from '../../../analysis/uses';
import { parsePython, PYTHON } from './outline-dialect';

export async function outline(path: string, text: string): Promise<Outline> {
  return outlineOf(path, await parsePython(text), PYTHON);
}
