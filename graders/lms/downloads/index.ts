// From an LMS's download, or a folder of students' work, to its hand-ins.

import type { Concern, Download, HandIn, RosterRow } from '../../model/class';
import { UsageError } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import { listed } from '../../model/listed';
import type { Submission } from '../../model/submission';
import { explainFileError } from '../../system/files';
import { Archives } from '../../intake/archives';
import { collect, type CollectedFiles, explain, withoutClutter } from '../../intake/collect';
import { itemAt } from '../../intake/disk';
import { type Item, Refusal } from '../../intake/items';
import { CLASS_LIMITS } from '../../intake/limits';
import { groupBy } from '../../system/group-by';
import { isProjectPart, locate, withoutAppleDoubles } from './locate';
import { withEarlierFiles } from './earlier-files';
import { ExerciseFiles } from './exercise-files';
import { Roster } from './roster';
import { type DownloadContext, type HandInDraft, type DownloadFolder } from './format';
import { withTypedAnswer } from './typed-answer';

export interface ClassQuery {
  exercise: Exercise;
  roster?: RosterRow[];
  /** Paths to pass over, such as the output folder. */
  exclude: string[];
}

const NEXT_STEP =
  'Give the zip of submissions from your LMS, or a folder with a folder or archive for each student.';

/** Lists who handed in what. The files are read only when a hand-in is opened. */
export async function readClass(path: string, query: ClassQuery): Promise<Download> {
  const concerns: Concern[] = [];
  const context: DownloadContext = {
    wanted: new ExerciseFiles(query.exercise),
    roster: new Roster(query.roster ?? []),
    warn: (message, who) =>
      concerns.push({ ...(who && { student: { id: who.id, name: who.name } }), message }),
  };
  const archives = new Archives(CLASS_LIMITS);
  try {
    const top = await openTop(path, query.exclude, archives);
    const { format, levels } = await locate(top, context, archives);
    const level = levels.at(-1)!;
    const claimed = format.claim(level.items, context);
    const drafts = await format.read({ ...level, items: claimed }, context);
    refuseIfNoClass(path, level, drafts, context);
    separateIds(drafts, context);
    concerns.push(...strayConcerns(levels, claimed, format.system));
    const handIns = drafts.map((draft) => handInOf(draft, context));
    return { system: format.system, handIns, concerns, close: archives.close };
  } catch (error) {
    archives.close();
    throw error;
  }
}

async function openTop(
  path: string,
  exclude: string[],
  archives: Archives,
): Promise<DownloadFolder> {
  try {
    const root = itemAt(path, exclude);
    const items = root.kind === 'folder' ? root.list() : await archives.open(root);
    return { name: root.name, items: withoutAppleDoubles(items) };
  } catch (error) {
    const cause =
      error instanceof Refusal
        ? error.message.replace(/ Pack .*/, '')
        : `cannot be read: ${explainFileError(error)}.`;
    throw new UsageError(`${path} ${cause} ${NEXT_STEP}`);
  }
}

function refuseIfNoClass(
  path: string,
  level: DownloadFolder,
  drafts: HandInDraft[],
  { wanted }: DownloadContext,
): void {
  const names = withoutClutter(level.items).map(({ name }) => name);
  const isOneProject =
    drafts.every(({ entry }) => isProjectPart(entry)) &&
    names.some((name) => name === 'src' || wanted.namedLike(name).length > 0);
  if (isOneProject) {
    throw new UsageError(
      `${path} holds one student's work (${listed(names)}), not a class. Use katabook check for it. ${NEXT_STEP}`,
    );
  }
  if (drafts.length > 0) return;
  const seen = names.length === 0 ? 'is empty' : `holds no submissions, only ${listed(names)}`;
  throw new UsageError(`${path} ${seen}. ${NEXT_STEP}`);
}

/** Where hand-ins claim one id, none keeps it, so that no score reaches the wrong student. */
function separateIds(drafts: HandInDraft[], { warn }: DownloadContext): void {
  const places = drafts.flatMap((draft) => draft.people.map((person) => ({ draft, person })));
  const taken = new Set(places.map(({ person }) => person.id));
  const clashes = groupBy(places, ({ person }) => person.id).filter(({ length }) => length > 1);
  for (const clash of clashes) {
    const { id } = clash[0].person;
    // A group's number is from another series than a student's.
    const students = clash.filter(({ draft }) => draft.group === undefined);
    const renamed = clash.filter((place) => students.length > 1 || place !== students[0]);
    let count = 0;
    for (const { draft, person } of renamed) {
      while (taken.has(person.id)) person.id = `${id} (${++count})`;
      taken.add(person.id);
      draft.feedbackAs = undefined;
    }
    if (students.length < 2) continue;
    const names = renamed.map(({ draft, person }) => `${draft.entry} as "${person.id}"`);
    warn(
      `Several hand-ins have the id ${id}, so they are graded apart: ${listed(names)}. Unpack the download, and rename or remove the wrong ones.`,
    );
  }
}

function strayConcerns(levels: DownloadFolder[], claimed: Item[], system: string): Concern[] {
  const used = new Set(claimed);
  const unfit =
    system === 'folders'
      ? "is not a folder, archive or source file with a student's name"
      : `is not named as the rest of this ${system} download is`;
  return levels.flatMap(({ items }, depth) => {
    const prefix = levels.slice(1, depth + 1).map(({ name }) => `${name}/`);
    const wrapper = levels[depth + 1]?.item;
    return withoutClutter(items)
      .filter((item) => !used.has(item) && item !== wrapper)
      .map((item) => {
        const reason =
          item.kind === 'unreadable'
            ? item.reason
            : `${wrapper ? 'lies outside the folder of submissions' : unfit}. If it is a student's work, put it with theirs.`;
        return { message: `Not graded: ${prefix.join('')}${item.name} ${reason}` };
      });
  });
}

function handInOf(draft: HandInDraft, context: DownloadContext): HandIn {
  const { people, group, entry, submittedAt, flaggedLate, feedbackAs, readAs } = draft;
  const open = async (): Promise<Submission> => {
    const { notes, ...contents } = await contentsOf(draft, context);
    return {
      student: { id: people[0]!.id, name: people[0]!.name },
      ...contents,
      notes: [...(draft.notes ?? []), ...notes],
      ...(readAs && { readAs }),
    };
  };
  return { people, group, entry, submittedAt, flaggedLate, feedbackAs, open };
}

async function contentsOf(
  draft: HandInDraft,
  { wanted }: DownloadContext,
): Promise<CollectedFiles> {
  if (draft.problem !== undefined) return { files: [], notes: [], problem: draft.problem };
  try {
    const typed = await draft.typed?.();
    const contents = await collect(draft.items, wanted.exercise, Boolean(typed || draft.earlier));
    const earlier = draft.earlier?.map(({ entry, items }) => ({
      entry,
      open: () => collect(items, wanted.exercise, true),
    }));
    if (earlier) return await withEarlierFiles(contents, earlier, wanted);
    if (!typed || contents.problem !== undefined) return contents;
    return await withTypedAnswer(contents, typed, wanted);
  } catch (error) {
    return { files: [], notes: [], problem: explain(draft.entry, error) };
  }
}
