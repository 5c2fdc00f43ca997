// Performs a marker's actions, each once, and remembers how to take each back.

import { randomUUID } from 'node:crypto';
import { fileNameOf } from '../classwork/sections';
import { UsageError } from '../model/errors';
import type { Action, RubricEdit } from '../model/marking';
import { itemNamed } from '../model/rubric';
import { counted } from '../reports/wording';
import { groupBy } from '../system/group-by';
import { choose, confirm, membership, settle } from './decisions';
import { Draft } from './draft';
import type { Groups } from './groups';
import type { LiveStudent } from './live-student';
import { edit, give, remove } from './mark-actions';
import { CasesFile, withEdit } from './rubric-edits';
import { divide, type Shares, writeShares } from './shares';
import { isDone, progressOf, type View } from './state';

const ON_A_STUDENT = { mark: give, edit, remove, membership, settle, confirm, choose };

interface Performed {
  did: string;
  /** The student that it names. */
  student?: string;
  /** The students that it changed. Absent where that may be anyone. */
  changed?: string[];
  revert(view: View): Promise<Performed>;
}

export class Actions {
  private readonly byKey = new Map<string, Performed & { undo: string }>();
  private readonly undoable = new Map<string, Performed>();

  /** Call it under the sheet's lock. `groups` is needed by an action on one, and by `divide`. */
  async perform(
    action: Action,
    view: View,
    groups?: Groups,
  ): Promise<Performed & { undo: string }> {
    const known = action.key === undefined ? undefined : this.byKey.get(action.key);
    if (known) return known;
    const done = { ...(await this.dispatch(action, view, groups)), undo: randomUUID() };
    this.undoable.set(done.undo, done);
    if (action.key !== undefined) this.byKey.set(action.key, done);
    return done;
  }

  private async dispatch(action: Action, view: View, groups?: Groups): Promise<Performed> {
    if (action.type === 'add-item' || action.type === 'edit-item') return editRubric(view, action);
    if (action.type === 'divide') {
      const markers = groupBy(action.markers, fileNameOf).map(([name]) => name);
      const did =
        markers.length > 0
          ? `Divided among ${counted(markers.length, 'marker')}`
          : 'Ended the division';
      return setShares(view, sharesAmong(markers, view, groups!), did);
    }
    if (action.type === 'undo') {
      const done = this.undoable.get(action.undo);
      if (!done)
        throw new UsageError(
          'That was already undone, or is from before "katabook mark" was started.',
        );
      const undone = await done.revert(view);
      this.undoable.delete(action.undo);
      const did = done.did.startsWith('Undone: ')
        ? done.did.slice('Undone: '.length)
        : `Undone: ${done.did}`;
      return { ...undone, did };
    }
    const student = studentShownAs(action.student, view);
    const draft = new Draft(view.live);
    const did = await ON_A_STUDENT[action.type]({ view, draft, student, groups }, action as never);
    return saveDraft(draft, did, student.id);
  }
}

export function studentShownAs(id: string, { live, names }: View): LiveStudent {
  return live.students.get(names.realId(id))!;
}

function saveDraft(draft: Draft, did: string, student: string): Performed {
  const change = draft.save();
  const revert = async ({ live }: View): Promise<Performed> => {
    const reverse = new Draft(live);
    reverse.revert(change);
    return saveDraft(reverse, did, student);
  };
  return { did, student, changed: change.map(({ id }) => id), revert };
}

function sharesAmong(markers: string[], { live }: View, { order }: Groups): Shares {
  const students = order
    .flatMap((id) => live.students.get(id) ?? [])
    .filter(({ enrolment }) => enrolment.handIn);
  const teams = groupBy(students, ({ enrolment }) => enrolment.handIn).map((team) => {
    const [verdict] = team[0].rulings.flatMap(({ standing }) => standing);
    const markedBy = isDone(progressOf(live, team[0])) ? verdict?.marks[0].by : undefined;
    return { ids: team.map(({ id }) => id), markedBy };
  });
  return divide(markers, teams);
}

function setShares({ live, shares: before }: View, shares: Shares, did: string): Performed {
  live.graded.sections.save();
  writeShares(live, shares);
  return { did, revert: async (view) => setShares(view, before, did) };
}

async function editRubric({ live }: View, edit: RubricEdit): Promise<Performed> {
  const file = new CasesFile(live.where);
  const before = file.read();
  const exercise = await file.exerciseWith(before);
  const wanted = withEdit(exercise, edit);
  const after = wanted === exercise ? before : await file.edited(before, edit.case, wanted);
  if (edit.type === 'add-item') return replaceCases(file, before, after, `Added ${edit.item.name}`);
  const { items } = exercise.cases.find(({ name }) => name === edit.case)!;
  const reverse = { ...edit, name: edit.to.name, to: itemNamed(edit.name, items)! };
  return replaceCases(file, before, after, `Changed ${edit.to.name}`, reverse);
}

/** Undoing restores the file's own text, unless it has changed again or a mark needs what it now has. */
function replaceCases(
  file: CasesFile,
  before: Buffer,
  after: Buffer,
  did: string,
  reverse?: RubricEdit,
): Performed {
  file.replace(before, after);
  const revert = async (view: View): Promise<Performed> => {
    const { live } = view;
    const exercise = await file.exerciseWith(before);
    const isNeeded = [...live.students.values()].some(
      ({ enrolment, rows, problems }) =>
        live.evaluate(enrolment, rows, exercise).problems.length > problems.length,
    );
    if (reverse && (isNeeded || !file.read().equals(after))) return editRubric(view, reverse);
    if (isNeeded) throw new UsageError('That item has been given since. Remove those marks first.');
    return replaceCases(file, after, before, did);
  };
  return { did, revert };
}
