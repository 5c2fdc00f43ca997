// Builds each system's download, as its files by path. `zipOf` packs one.

import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { type Files, folderWith } from './files';

export interface Work {
  /** The id that the system's download uses: for Blackboard the user name, for Gradescope the sid. */
  id: string;
  /** First name first. */
  name: string;
  files: Files;
  /** A local time such as 2026-03-02T21:05:33, for the systems that give one. Gradescope's is UTC. */
  at?: string;
  /** Canvas only. */
  late?: boolean;
  /** Gradescope only. */
  email?: string;
}

const TIME = '2026-03-02T21:05:33';

export function zipOf(files: Files): Uint8Array {
  const entries = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  return zipSync(Object.fromEntries(entries));
}

/** The path of a new zip with these files in it. */
export function zipFileWith(files: Files, name = 'submissions.zip'): string {
  return join(folderWith({ [name]: zipOf(files) }), name);
}

export function under(prefix: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));
}

const merged = (parts: Files[]): Files => Object.assign({}, ...parts);

/** Attachment ids count up from 90001. */
export function canvasDownload(works: Work[]): Files {
  let attachment = 90000;
  return merged(
    works.flatMap(({ id, name, late, files }) => {
      const words = name.toLowerCase().split(' ');
      const sortable = [words.pop(), ...words].join('').replace(/[^\p{L}\d_]/gu, '');
      return Object.entries(files).map(([file, content]) => ({
        [`${sortable}_${late ? 'LATE_' : ''}${id}_${++attachment}_${file}`]: content,
      }));
    }),
  );
}

export function moodleDownload(works: Work[]): Files {
  return merged(
    works.map(({ id, name, files }) => under(`${name}_${id}_assignsubmission_file/`, files)),
  );
}

export function blackboardDownload(works: Work[], assignment = 'Lab 1'): Files {
  return merged(
    works.map(({ id, name, files, at = TIME }) => {
      const stem = `${assignment}_${id}_attempt_${at.replace(/[T:]/g, '-')}`;
      const listed = Object.keys(files).map(
        (file) => `\tOriginal filename: ${file}\n\tFilename: ${stem}_${file}\n`,
      );
      const receipt = [
        `Name: ${name} (${id})\nAssignment: ${assignment}\nCurrent Grade: Needs Grading\n`,
        'Submission Field:\nThere is no student submission text data for this assignment.\n',
        'Comments:\nThere are no student comments for this assignment.\n',
        `Files:\n${listed.join('\n') || 'No files were attached to this submission.\n'}`,
      ];
      return { [`${stem}.txt`]: receipt.join('\n'), ...under(`${stem}_`, files) };
    }),
  );
}

export function brightspaceDownload(works: Work[]): Files {
  const folders = works.map(({ id, name, files, at = TIME }) => {
    const time = new Date(`${at}Z`);
    const day = time.toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' });
    const hour = time.getUTCHours();
    const clock = `${hour % 12 || 12}${at.slice(14, 16)} ${hour < 12 ? 'AM' : 'PM'}`;
    return under(`${id}-6200 - ${name} - ${day} ${clock}/`, files);
  });
  return merged([...folders, { 'index.html': '<table></table>' }]);
}

export function gradescopeDownload(works: Work[]): Files {
  const folder = (index: number) => `submission_${500001 + index}`;
  const records = works.map(({ id, name, email = `${id}@example.org`, at = TIME }, index) =>
    [
      `${folder(index)}:`,
      '  :submitters:',
      `  - :name: ${JSON.stringify(name)}`,
      `    :sid: '${id}'`,
      `    :email: ${email}`,
      `  :created_at: ${at.replace('T', ' ')}.000000000 Z\n`,
    ].join('\n'),
  );
  return under('assignment_300_export/', {
    'submission_metadata.yml': `---\n${records.join('')}`,
    ...merged(works.map(({ files }, index) => under(`${folder(index)}/`, files))),
  });
}

export function foldersDownload(works: Work[]): Files {
  return merged(works.map(({ id, files }) => under(`${id}/`, files)));
}

export const DOWNLOADS = {
  canvas: canvasDownload,
  moodle: moodleDownload,
  blackboard: blackboardDownload,
  brightspace: brightspaceDownload,
  gradescope: gradescopeDownload,
  folders: foldersDownload,
};
