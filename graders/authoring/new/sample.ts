import type { KnownLanguage } from '../../languages/language';
import { casesFile, publicFiles, type Scaffold } from './scaffold';

const TABLE = `# A table calls one method. A row with no "returns" gets it from "katabook record".
- name: Adds two numbers
  points: 6
  call: Adder.add
  rows:
    - { args: [2, 3], returns: 5 }
    - { args: [-7, 3], returns: -4 }
    - { args: [40, 2], returns: 42, hidden: true }
  hint: Try a negative number.`;

const programCases = (run: string): string[] => [
  `# A run starts the whole program. A blank "stdout:" is filled in by "katabook record".
- name: Prints the sum
  points: 2
  run: ${run}
  stdin: "2 3\\n"
  stdout: "5\\n"`,
  `# Students see only the name and the score of a hidden case.
- name: Prints a negative sum
  points: 2
  hidden: true
  run: ${run}
  stdin: "-20 3\\n"
  stdout: "-17\\n"`,
];

/** A small exercise that works, to be changed into one's own. */
export function sampleScaffold(id: string, languages: KnownLanguage[]): Scaffold {
  const samples = languages.map((language) => ({
    language,
    ...language.authoring().conventions.sample,
  }));
  const hasMethods = languages.every(({ can }) => can.includes('calls'));
  const files = publicFiles(
    id,
    samples.map(({ language, path }) => ({ language, files: [path] })),
    hasMethods
      ? 'Finish `add`, which returns the sum of two whole numbers. The program reads two and prints their sum.'
      : 'Write a program that reads two whole numbers and prints their sum.',
  );
  for (const { language, path, reference, starter } of samples) {
    files.set(`exercises/${id}/starter/${language.id}/${path}`, starter);
    files.set(`solutions/${id}/${language.id}/${path}`, reference);
  }
  const byLanguage = samples.map(({ language, path }) => `${language.id}: ${path}`).join(', ');
  const blocks = hasMethods ? [TABLE, ...programCases('Adder')] : programCases(`{ ${byLanguage} }`);
  files.set(`fixtures/${id}/cases.yaml`, casesFile(blocks));
  return { files, notes: [], toRecord: [] };
}
