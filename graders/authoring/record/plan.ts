import { requireLanguage } from '../../course/course';
import type { Grader } from '../../engine/grader';
import { GraderFault, UsageError } from '../../model/errors';
import type { Case, Exercise } from '../../model/exercise';
import { groupBy } from '../../system/group-by';
import { nearest } from '../../system/nearest';
import { referencesOf, usableReferences } from '../references';
import { expectations, goldenKeys } from './blanks';
import { agreedAnswer, type SlotGroup, outputOf, isUpToDate } from './decide';
import { ExerciseDraft } from './draft';
import { applyEdits, type FileEdit } from './edits';
import { observe, type ReferenceRun } from './observe';
import { rowSlots } from './row-slots';
import { NotRecordable, type Slot } from './slot';
import { textSlot } from './text-slots';

export interface RecordOptions {
  /** The cases to record, by name. All of them by default. */
  cases?: string[];
  /** The one reference to take. By default all must agree. */
  language?: string;
}

/** Names one golden or one row. */
export interface AnswerName {
  case: string;
  part: string;
}

export interface Change extends AnswerName {
  /** False where it fills in a blank. */
  replaces: boolean;
  edits: FileEdit[];
}

export interface Recording {
  /** The references that were run. */
  languages: string[];
  changes: Change[];
  refused: (AnswerName & { reason: string })[];
  /** How many answers were already right. */
  unchanged: number;
  warnings: string[];
}

export async function planRecording(
  grader: Grader,
  course: string,
  id: string,
  options: RecordOptions = {},
): Promise<Recording> {
  const draft = new ExerciseDraft(course, id);
  const exercise = await draft.read();
  const names = chosenCases(exercise, options.cases);
  const { language } = options;
  if (language !== undefined) requireLanguage(exercise, language);
  if (referencesOf(course, exercise, language).length === 0)
    throw new UsageError(
      `${id} has no reference to record from. Put one in solutions/${id}/${language ?? Object.keys(exercise.languages)[0]}/.`,
    );
  const usable = await usableReferences(grader, course, [exercise], { language, all: true });
  const references = usable.references.map(({ submission }) => submission);
  const groups = groupBy(slotsOf(draft, exercise), ({ place }) => place).filter((group) =>
    group.some(({ caseName }) => names.includes(caseName)),
  );
  const casesOf = (wanted: SlotGroup[]): Case[] => {
    const used = new Set(wanted.flat().map(({ caseName }) => caseName));
    return exercise.cases.filter(({ name }) => used.has(name));
  };

  const first = await observe(grader, { ...exercise, cases: casesOf(groups) }, references);
  const refused = blankExpectations(draft).filter((answer) => names.includes(answer.case));
  const unlessRefused = <T>(group: SlotGroup, work: () => T[]): T[] => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotRecordable)) throw error;
      refused.push({ ...nameOf(group[0], first), reason: error.message });
      return [];
    }
  };

  const others = refused.length;
  const open = groups.flatMap((group) =>
    unlessRefused(group, () => {
      for (const slot of group) for (const run of first) outputOf(slot, run);
      return isUpToDate(group, first) ? [] : [group];
    }),
  );
  const again = await observe(grader, { ...exercise, cases: casesOf(open) }, references, true);
  const changes = open.flatMap((group) =>
    unlessRefused(group, (): Change[] => {
      const [slot] = group;
      const answer = agreedAnswer(group, first, again);
      const edits = slot.write(answer);
      const outside = edits.find(({ file }) => !draft.isInCourse(file.path));
      if (outside)
        throw new NotRecordable(`${outside.file.path} is outside the course. Move it in.`);
      const replaces = slot.current !== undefined || slot.fillsOnly?.(answer) === false;
      return edits.length === 0 ? [] : [{ ...nameOf(slot, first), replaces, edits }];
    }),
  );
  await checkReadsBack(course, id, changes, first);

  return {
    languages: references.map(({ language = '' }) => language),
    changes,
    refused,
    unchanged: groups.length - changes.length - (refused.length - others),
    warnings: usable.obstacles.map((why) => `A reference was not run. ${why}`),
  };
}

function chosenCases({ id, cases }: Exercise, wanted: string[] | undefined): string[] {
  const names = cases.map(({ name }) => name);
  const unknown = wanted?.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UsageError(
      `${id} has no case "${unknown}". Did you mean "${nearest(unknown, names)}"?`,
    );
  return wanted ?? names;
}

function slotsOf(draft: ExerciseDraft, { cases, languages }: Exercise): Slot[] {
  return draft.fields.flatMap((field) => {
    const testCase = cases.find(({ name }) => name === field.get('name').source().trim());
    if (!testCase) return [];
    return field.get('call').present
      ? rowSlots(field, testCase, draft, Object.keys(languages))
      : goldenKeys(field).map((golden) => textSlot(golden, testCase, draft));
  });
}

function nameOf({ caseName, label, part }: Slot, [run]: ReferenceRun[]): AnswerName {
  return { case: caseName, part: label ?? run?.parts.get(caseName)?.[part]?.name ?? '' };
}

/** Refuses each dialog with a blank `expect`, which would pass any output. */
function blankExpectations({ fields }: ExerciseDraft): Recording['refused'] {
  return fields
    .filter((field) => expectations(field).some(({ isBlank }) => isBlank))
    .map((field) => ({
      case: field.get('name').source().trim(),
      part: 'expect',
      reason:
        'Only you know which words of a dialog matter. Write them, or record the whole "stdout".',
    }));
}

/** A wrong golden would misgrade a class, so the edited files are read again before any is saved. */
async function checkReadsBack(
  course: string,
  id: string,
  changes: Change[],
  first: ReferenceRun[],
): Promise<void> {
  if (changes.length === 0) return;
  const draft = new ExerciseDraft(course, id, applyEdits(changes.flatMap(({ edits }) => edits)));
  const fail = (detail: string): never => {
    throw new GraderFault(
      `Nothing was recorded, since this would not have read back the same:\n${detail}`,
    );
  };
  const exercise = await draft.read().catch((error: Error) => fail(error.message));
  const keyOf = (answer: AnswerName): string => `"${answer.case}", ${answer.part}`;
  const changed = new Set(changes.map(keyOf));
  for (const slot of slotsOf(draft, exercise)) {
    const key = keyOf(nameOf(slot, first));
    if (changed.has(key) && slot.current !== undefined && !isUpToDate([slot], first)) fail(key);
  }
}
