// Which of one student's marks count, where several markers or sheets have some. Each marker's rows
// in each sheet are one verdict. Verdicts that agree count once, and those that differ are a dispute.

import type { Problem } from '../model/errors';
import type { Exercise, RubricItem } from '../model/exercise';
import { Fraction } from '../model/fraction';
import type { ShownMark } from '../model/marking';
import { writePlace } from '../model/place';
import { foldName, itemNamed, tally } from '../model/rubric';
import { groupBy } from '../system/group-by';
import { hashOf } from '../system/hash';
import { conflictBetween, type Mark } from './marks';
import { fileNameOf } from './sections';

/** One marker may give a case's points or items, and another its adjustment. */
export type Matter = 'points' | 'adjust';

export interface MarkersVerdict {
  /** Names it in a row that overrules it. It changes with what the verdict says. */
  id: string;
  marks: [Mark, ...Mark[]];
  /** The case's points, or the sum of the adjustments. */
  points: number;
  /** Equal for verdicts that agree. */
  says: string;
  uncounted: Map<Mark, 'most' | 'replaced'>;
}

/** The verdicts on one case's points, or on its adjustment. */
export interface Ruling {
  case?: string;
  matter: Matter;
  /** The one that counts, then those that agree with it. None in a dispute. */
  standing: MarkersVerdict[];
  disputed: MarkersVerdict[];
  overruled: MarkersVerdict[];
}

export function rulingsOn(marks: Mark[], exercise: Exercise): Ruling[] {
  return groupBy(marks, (mark) => mark.case).flatMap((ofCase) =>
    (['points', 'adjust'] as const).flatMap((matter): Ruling[] => {
      const verdicts = groupBy(
        ofCase.filter((mark) => isAbout(mark, matter)),
        sourceOf,
      ).map((own) => verdictOf(own, matter, exercise));
      if (verdicts.length === 0) return [];
      let open = verdicts.filter(({ id }) => !overruledBy(ofCase).ids.includes(id));
      // Two markers who were apart may each have overruled the other.
      if (open.length === 0 && !agree(verdicts)) open = verdicts;
      const overruled = verdicts.filter((verdict) => !open.includes(verdict));
      const [standing, disputed] = agree(open) ? [open, []] : [[], open];
      return [{ case: ofCase[0].case, matter, standing, disputed, overruled }];
    }),
  );
}

/** The verdicts that the latest round of settling has set aside, from the marks of one case. */
export function overruledBy(ofCase: Mark[]): { ids: string[]; round: number } {
  const all = ofCase.flatMap(({ overrules }) => overrules ?? []);
  const round = Math.max(0, ...all.map((each) => each.round));
  return { ids: all.filter((each) => each.round === round).map(({ id }) => id), round };
}

/** The sheet and the marker. A row with no `by` belongs to the sheet's own marker. */
function sourceOf({ file, by = '' }: Mark): string {
  const marker = fileNameOf(by);
  return file.endsWith(`/${marker}.csv`) || marker === '' ? file : `${file}\n${marker}`;
}

export function isAbout({ points, item, adjust }: Mark, matter: Matter): boolean {
  return (matter === 'points' ? (points ?? item) : adjust) !== undefined;
}

/** Why a mark's points and item, or its adjustment, do not count. */
export function whyUncounted(
  mark: Mark,
  matter: Matter,
  rulings: Ruling[],
): ShownMark['uncounted'] {
  const ruling = rulings.find((each) => each.case === mark.case && each.matter === matter);
  const has = ({ marks }: MarkersVerdict): boolean => marks.includes(mark);
  if (ruling?.overruled.some(has)) return 'overruled';
  if (ruling?.disputed.some(has)) return 'disputed';
  const [counting, ...agreeing] = ruling?.standing ?? [];
  return agreeing.some(has) ? 'repeated' : counting?.uncounted.get(mark);
}

/** The rows that contradict an earlier one. With `disputes`, two markers' points are left to be settled. */
export function conflictsAmong(marks: Mark[], exercise: Exercise, disputes = false): Problem[] {
  const rulings = rulingsOn(marks, exercise);
  const verdictWith = (mark: Mark): MarkersVerdict | undefined =>
    rulings
      .filter(({ matter }) => matter === 'points')
      .flatMap(({ standing, disputed }) => [...standing, ...disputed])
      .find((verdict) => verdict.marks.includes(mark));
  const deciding = marks.filter(
    ({ points, due, language, readAs }) => (points ?? due ?? language ?? readAs) !== undefined,
  );
  return deciding.flatMap((later, index) =>
    deciding.slice(0, index).flatMap((earlier) => {
      const [one, other] = [verdictWith(earlier), verdictWith(later)];
      const message = conflictBetween(
        earlier,
        later,
        !!one && !!other && (!disputes || one === other),
      );
      return message ? { file: later.file, line: later.line, message } : [];
    }),
  );
}

function agree(verdicts: MarkersVerdict[]): boolean {
  return verdicts.every(({ says }) => says === verdicts[0]!.says);
}

function verdictOf(
  marks: MarkersVerdict['marks'],
  matter: Matter,
  exercise: Exercise,
): MarkersVerdict {
  const [{ by = '', case: name }] = marks;
  // The id goes by the item as written, so that it survives a renaming in the rubric.
  const written = marks.map(({ cells, marked, points, adjust }) =>
    matter === 'adjust' ? `${adjust}` : `${foldName(cells.item)} ${marked?.points ?? points}`,
  );
  const id = `${by} ${hashOf([sourceOf(marks[0]), matter, written.sort()]).slice(0, 8)}`.trim();
  const uncounted: MarkersVerdict['uncounted'] = new Map();
  if (matter === 'adjust') {
    const points = Fraction.sum(marks.map(({ adjust }) => Fraction.of(adjust!))).toNumber();
    return { id, marks, points, says: `${points}`, uncounted };
  }

  const { points } = marks.find((mark) => mark.points !== undefined) ?? {};
  if (points !== undefined) {
    for (const mark of marks) if (mark.points === undefined) uncounted.set(mark, 'replaced');
    return { id, marks, points, says: `${points}`, uncounted };
  }

  const testCase = exercise.cases.find((each) => each.name === name)!;
  const itemOf = ({ item }: Mark): RubricItem => itemNamed(item!, testCase.items)!;
  // A row that was pasted twice names the same lines twice.
  const distinct = groupBy(marks, (mark) =>
    mark.place?.line ? [mark.item, writePlace(mark.place), mark.submission].join('\n') : mark,
  ).map(([first]) => first);
  const tallied = tally(testCase, distinct.map(itemOf));
  const counting = distinct.filter((_, index) => tallied.counts[index]);
  for (const mark of marks) if (!counting.includes(mark)) uncounted.set(mark, 'most');
  const names = counting.map(itemOf).flatMap((item) => (item.points === 0 ? [] : item.name));
  return {
    id,
    marks,
    points: tallied.points,
    says: [tallied.points, ...names.sort()].join('\n'),
    uncounted,
  };
}
