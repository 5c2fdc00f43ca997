import { describePlace } from '../../model/cells';
import type {
  MutantResult,
  MutantStatus,
  MutationRun,
  Verification,
} from '../../model/verification';
import { printable, printableLine } from '../printable';
import { renderTable } from '.';
import { type DisplayOptions, type Screen, screenOf, spaced, wrap } from './layout';

const COLUMNS: [MutantStatus, string][] = [
  ['caught', 'Caught'],
  ['survived', 'Survived'],
  ['harmless', 'Harmless'],
  ['not-compiled', 'Not compiled'],
  ['ungraded', 'Ungraded'],
];

/** Each survivor as a diff, with the mark that would excuse it, and then the counts. */
export function renderMutation(
  runs: MutationRun[],
  marksFile: string,
  display: DisplayOptions,
): string {
  if (runs.length === 0) return '';
  const screen = screenOf(display);
  const survivors = runs.flatMap(({ language, mutants }) =>
    mutants
      .filter(({ status }) => status === 'survived')
      .map((mutant) => drawSurvivor(mutant, language, screen)),
  );
  const advice = `No case catches the bugs above. Add a case for each that the statement forbids. For one that is harmless, copy the mark under it into ${marksFile} and give the reason.`;
  const table = renderTable(
    ['Planted bugs', ...COLUMNS.map(([, title]) => title)],
    runs.map(({ language, mutants }) => [
      language,
      ...COLUMNS.map(([status]) => String(count(mutants, status))),
    ]),
    { ...display, align: ['left', ...COLUMNS.map(() => 'right' as const)] },
  );
  const blocks = [...survivors, survivors.length > 0 ? wrap(advice, screen.width) : [], [table]];
  return `${spaced(blocks).join('\n')}\n`;
}

/** A line for the summary, where bugs were planted. */
export function summarizeMutations(verifications: Verification[]): string[] {
  if (verifications.every(({ mutation }) => !mutation)) return [];
  const mutants = verifications.flatMap(({ mutation = [] }) =>
    mutation.flatMap((run) => run.mutants),
  );
  const [harmless, uncompiled] = [count(mutants, 'harmless'), count(mutants, 'not-compiled')];
  const aside = [
    harmless > 0 && `${harmless} harmless`,
    uncompiled > 0 && `${uncompiled} not compiled`,
  ].filter(Boolean);
  const besides = aside.length > 0 ? ` (besides ${aside.join(', ')})` : '';
  return [
    `Planted bugs caught:        ${count(mutants, 'caught')} of ${mutants.length - harmless - uncompiled}${besides}`,
  ];
}

function count(mutants: MutantResult[], wanted: MutantStatus): number {
  return mutants.filter(({ status }) => status === wanted).length;
}

/** Nothing here is wrapped, so that it can be copied. */
function drawSurvivor(mutant: MutantResult, language: string, { colors }: Screen): string[] {
  const { kind, diff } = mutant;
  const paints = { '-': colors.red, '+': colors.green, '@': colors.cyan };
  const paint = (text: string): string =>
    (paints[text[0] as keyof typeof paints] ?? String)(printable(text));
  return [
    colors.bold(printableLine(`Survived: ${describePlace(mutant)} (${language}, ${kind})`)),
    ...diff.split('\n').slice(0, -1).map(paint),
    '',
    ...markFor(mutant).map((text) => colors.dim(printableLine(text))),
  ];
}

function markFor({ file, in: within, from, to, occurrence }: MutantResult): string[] {
  const quoted = (code: string): string => `'${code.replaceAll("'", "''")}'`;
  const name = (text: string): string =>
    /^\p{L}[\p{L}\p{N}_./$-]*$/u.test(text) ? text : quoted(text);
  return [
    `- file: ${name(file)}`,
    ...(within === undefined ? [] : [`  in: ${name(within)}`]),
    `  from: ${quoted(from)}`,
    `  to: ${quoted(to)}`,
    ...(occurrence ? [`  occurrence: ${occurrence}`] : []),
    '  reason:',
  ];
}
