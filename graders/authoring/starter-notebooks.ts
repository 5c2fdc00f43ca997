// A starter's notebook on its way to students.

import { isNotebook } from '../model/cells';
import type { BinaryFile, LanguageSetup } from '../model/exercise';
import { clearOutputs, parseIpynb } from '../system/ipynb';

/** How nbgrader and Otter mark what they take out of a notebook before students get it. */
const SECRET =
  /BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)|# ?SOLUTION( NO PROMPT)?\s*$|^#\s*HIDDEN\s*$/m;
const HIDDEN_TEST = /"hidden":true|hidden ?= ?True/;

/** A notebook that students fill in loses its saved outputs, which may well be the answers. */
export function withoutSavedOutputs(file: BinaryFile, setup: LanguageSetup): BinaryFile {
  const isFilledIn = isNotebook(file.path) && setup.starter.some(({ path }) => path === file.path);
  return isFilledIn ? { ...file, bytes: clearOutputs(file.bytes) } : file;
}

/** What a notebook holds that is marked as not for students. */
export function secretIn({ path, bytes }: BinaryFile): string | undefined {
  const notebook = isNotebook(path) ? parseIpynb(bytes) : undefined;
  for (const [index, { source }] of notebook?.cells.entries() ?? []) {
    const mark = SECRET.exec(source)?.[0];
    if (mark) return `"${mark.trim()}" in cell ${index + 1}`;
  }
  const hasHidden = HIDDEN_TEST.test(JSON.stringify(notebook?.metadata.otter?.tests ?? {}));
  return hasHidden ? "Otter's hidden tests in its metadata" : undefined;
}
