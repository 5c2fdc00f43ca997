import { readdirSync } from 'node:fs';
import { extname } from 'node:path';
import { LANGUAGES } from '../languages';
import type { Language } from '../languages/language';

/** A guess from a glance at a folder or a file's name, good only for starting a runtime early. */
export function likelyLanguage(path: string): Language | undefined {
  const present = new Set(namesAt(path).map((name) => extname(name)));
  const seen = LANGUAGES.filter(({ extensions }) => extensions.some((one) => present.has(one)));
  return seen.length === 1 ? seen[0] : undefined;
}

function namesAt(path: string): string[] {
  try {
    return readdirSync(path);
  } catch {
    return [path];
  }
}
