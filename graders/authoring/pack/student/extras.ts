// What a student's pack holds beside the course.

import type { Exercise } from '../../../model/exercise';
import { commandLine } from '../../../system/command-line';
import { engineFor } from '../engine';
import { type PackFile, script, textFile, under } from '../files';

export function readme(exercise: Exercise, hasEngine: boolean): PackFile {
  const { id, title, languages } = exercise;
  const ids = Object.keys(languages);
  const katabook = (...words: string[]): string =>
    commandLine([...(hasEngine ? ['node'] : []), 'katabook', ...words]);
  const needs = hasEngine
    ? 'You need Node.js 22 or later, and the language that you work in. Katabook is in this folder.'
    : 'You need Katabook, from your instructor, and the language that you work in.';
  const lines = [
    `# ${title}`,
    '',
    `${needs} Run these here:`,
    '',
    '```',
    katabook('start', id, ...(ids.length > 1 ? ['--language', ids[0] as string] : [])),
    katabook('check', id, id, '--watch'),
    '```',
    '',
    `The first copies the starter to \`${id}/\`, where you work. The second checks your work each time that you save.`,
    ...(ids.length > 1 ? [`The languages are ${ids.join(', ')}.`] : []),
    ...(Object.values(languages).some(({ packages }) => packages)
      ? [
          "The first check installs the exercise's packages with pip, npm or Maven, and needs the network.",
        ]
      : []),
    'What is marked `withheld` is not in this copy, and is run when you hand in.',
    `To hand in, \`${katabook('hand-in', id, id)}\` checks your work and makes the zip to upload.`,
    '',
    '## In VS Code',
    '',
    'Install the `katabook.vsix` from your instructor with **Extensions: Install from VSIX…**, open this folder, and run',
    '**Katabook: Start an Exercise…** from the command palette. The statement opens beside your code, as a notebook that runs.',
    'Click **Debug** on a failure to step through it, forwards and backwards.',
  ];
  return textFile('README.md', `${lines.join('\n')}\n`);
}

export async function carriedEngine(exercise: Exercise): Promise<PackFile[]> {
  return [
    // `import()` works whichever kind of module a package.json around it asks for.
    script('katabook', "#!/usr/bin/env node\nimport('./.katabook/dist/cli/main.js');\n"),
    ...under('.katabook', [
      // A student's own rules would keep dist/ and node_modules/ out of the repository.
      textFile('.gitignore', '!*\n'),
      textFile('.gitattributes', '* -text linguist-vendored\n'),
      ...(await engineFor(exercise)),
    ]),
  ];
}
