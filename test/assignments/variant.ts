import { expect } from 'chai';
import { needs } from '../support/needs';
import {
  expectFullMarks,
  expectSlip,
  gradeEdited,
  gradeFolder,
  lostCases,
  type Edit,
} from './support';

/** A submission to try a rubric on: the reference with edits, or a folder under test/data. */
export interface Variant {
  name: string;
  language: string;
  folder?: string;
  edits?: Edit[];
  files?: Record<string, string | null>;
  /** It also runs in the quick tests. */
  quick?: true;
  /** For a wrong one: the only cases that may lose points. */
  losesOnly?: string[];
}

export interface Variants {
  right: Variant[];
  wrong: Variant[];
}

export function testVariants(
  id: string,
  { right, wrong }: Variants,
  chosen: (variant: Variant) => unknown = () => true,
) {
  const grade = ({ language, folder, edits, files }: Variant) =>
    folder ? gradeFolder(id, folder, edits) : gradeEdited(id, language, edits, files);

  describe('gives full marks to', () => {
    for (const variant of right.filter(chosen)) {
      it(`${variant.language}: ${variant.name}`, async () => {
        needs(variant.language);
        await expectFullMarks(await grade(variant));
      });
    }
  });

  describe('takes some marks, and leaves most, for', () => {
    for (const variant of wrong.filter(chosen)) {
      it(`${variant.language}: ${variant.name}`, async () => {
        needs(variant.language);
        const result = await grade(variant);
        expectSlip(result);
        if (variant.losesOnly) expect(lostCases(result)).to.have.members(variant.losesOnly);
      });
    }
  });
}

/** Writes variants that make one edit to one file. */
export function editing(language: string, file: string) {
  return (name: string, from: string | RegExp, to: string, more?: Partial<Variant>): Variant => ({
    name,
    language,
    ...more,
    edits: [[file, from, to], ...(more?.edits ?? [])],
  });
}
