// A quick TypeScript exercise with the id that the pages on classes use, and a class's work for it.

import { canvasDownload, zipOf } from '../support/downloads';
import { dedent, type Files, folderWith } from '../support/files';

export const ROOK = dedent(`
  export class Rook {
    static reaches(rows: number, columns: number) {
      return rows === 0 || columns === 0;
    }
  }
  `);

export const CASES = dedent(`
  - name: Moves
    points: 10
    call: Rook.reaches
    rows: [{ args: [0, 3], returns: true }, { args: [2, 2], returns: false }]
  `);

export const smallClass = (files: Files = {}) =>
  folderWith({
    'exercises/chess/exercise.yaml': 'languages: { typescript: { files: [Rook.ts] } }',
    'fixtures/chess/cases.yaml': CASES,
    'solutions/chess/typescript/Rook.ts': ROOK,
    'submissions.zip': zipOf(
      canvasDownload([{ id: '4101', name: 'Ada Placeholder', files: { 'Rook.ts': ROOK } }]),
    ),
    'export.csv': dedent(`
      Student,ID,SIS User ID,SIS Login ID,Section,Chess (5501)
          Points Possible,,,,,10.00
      "Placeholder, Ada",4101,S4101,ada,A,
      `),
    ...files,
  });
