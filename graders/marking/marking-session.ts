// Answers the page's requests, for one marker and one class.

import { EventEmitter, once } from 'node:events';
import type { BinaryFile } from '../model/exercise';
import type {
  Action,
  ActionReply,
  Grouping,
  GroupMember,
  LinesQuery,
  MarkingState,
  RubricEdit,
  ScoreMove,
  StudentWork,
} from '../model/marking';
import type { Result } from '../model/result';
import { Actions, studentShownAs } from './actions';
import { groupingOf, membersReached, shownMember } from './group-members';
import { Groups } from './groups';
import { LiveClass, type Where } from './live-class';
import { Names } from './names';
import { Outputs } from './outputs';
import { reportOf } from './report';
import { withEdit } from './rubric-edits';
import { readShares } from './shares';
import { inOrder, rowsOf, stateOf, type View } from './state';
import { realPlace, workOf } from './student-work';

/** A synced folder gives no reliable notice of a change, so its files are polled. */
const POLL_MS = 1000;

export interface SessionOptions extends Where {
  by: string;
  hideNames?: boolean;
}

export class MarkingSession {
  /** It starts from the time, so that an open page takes a restart for a change. */
  private version = Date.now();
  private view!: View;
  private readonly live: LiveClass;
  private readonly outputs: Outputs;
  private readonly actions = new Actions();
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private queue: Promise<unknown> = Promise.resolve();
  /** Worked out once each time that the class is graded. */
  private perGrading?: { grading: string; names: Names; groups?: Promise<Groups> };
  private poll?: NodeJS.Timeout;

  private constructor(private readonly options: SessionOptions) {
    const { course, id, results, by } = options;
    const live = (this.live = new LiveClass({ course, id, results }, by));
    this.outputs = new Outputs(live, (rewritten) =>
      this.enqueue(() => {
        live.isRewriting = false;
        if (rewritten) live.adopt(rewritten);
        this.announce();
      }).catch(() => {}),
    );
  }

  static async open(options: SessionOptions): Promise<MarkingSession> {
    const session = new MarkingSession(options);
    await session.refresh();
    session.poll = setInterval(() => void session.withView(() => {}).catch(() => {}), POLL_MS);
    return session;
  }

  get title(): string {
    return this.live.exercise.title;
  }

  /** With `since`, it waits for another version than that, or for the signal. */
  async state(since?: number, signal?: AbortSignal): Promise<MarkingState> {
    await this.withView(() => {});
    if (since === this.version) await once(this.changes, 'change', { signal }).catch(() => {});
    return this.withView((view) => ({
      version: this.version,
      ...stateOf(view),
      outputs: this.status,
    }));
  }

  student(id: string): Promise<StudentWork> {
    return this.withView((view) => workOf(view, studentShownAs(id, view)));
  }

  file(id: string, index: number): Promise<BinaryFile | undefined> {
    return this.withView(
      async (view) => (await view.live.filesOf(studentShownAs(id, view)))[index],
    );
  }

  async report(): Promise<unknown> {
    return reportOf(await this.withView((view) => view));
  }

  async groups(): Promise<Grouping> {
    const groups = await this.currentGroups();
    return this.withView((view) => groupingOf(view, groups));
  }

  async lines({ group, student: id, place }: LinesQuery): Promise<GroupMember[]> {
    const groups = await this.currentGroups();
    return this.withView(async (view) => {
      const student = studentShownAs(id, view);
      const real = await realPlace(view, student, place);
      const members = await membersReached(view, groups, group, student, real);
      return members.map((each) => shownMember(each, view));
    });
  }

  preview(edit: RubricEdit): Promise<ScoreMove[]> {
    return this.withView((view) => {
      const { live, names } = view;
      const exercise = withEdit(live.exercise, edit);
      const scoreIn = ({ cases }: Result): number =>
        cases.find(({ name }) => name === edit.case)?.score ?? 0;
      return inOrder(view).flatMap(({ id, enrolment, rows, marks, result }) => {
        if (!marks.some((mark) => mark.item && mark.case === edit.case)) return [];
        const [before, after] = [
          scoreIn(result),
          scoreIn(live.evaluate(enrolment, rows, exercise).result),
        ];
        return before === after ? [] : { student: names.idOf(id), before, after };
      });
    });
  }

  async act(action: Action): Promise<ActionReply> {
    const needsGroups =
      action.type === 'divide' ||
      ('everyMember' in action && action.everyMember) ||
      ('group' in action && action.group !== undefined);
    const groups = needsGroups ? await this.currentGroups() : undefined;
    return this.enqueue(async () => {
      const done = await this.live.sheet.whileLocked(async () => {
        await this.refresh();
        return this.actions.perform(action, this.view, groups);
      });
      await this.refresh();
      const { view, version } = this;
      const { students } = view.live;
      const changed = done.changed?.flatMap((id) => students.get(id) ?? []) ?? inOrder(view);
      const student = done.student === undefined ? undefined : students.get(done.student);
      const work = student && (await workOf(view, student));
      return { version, did: done.did, undo: done.undo, rows: rowsOf(view, changed), work };
    });
  }

  /** Finishes the rewriting that is due, and says how that went. */
  async close(): Promise<MarkingState['outputs']> {
    clearInterval(this.poll);
    await this.withView(() => {}).catch(() => {});
    await this.outputs.close();
    return this.outputs.status;
  }

  /** A message without students' names, if those are hidden. */
  shown(message: string): string {
    return this.view.names.hideAllIn(message);
  }

  private get status(): MarkingState['outputs'] {
    const { state, error } = this.outputs.status;
    return { state, error: error && this.shown(error) };
  }

  /** Requests are answered one at a time, so that none sees half of an action. */
  private enqueue<T>(work: () => T | Promise<T>): Promise<T> {
    const turn = this.queue.then(work);
    this.queue = turn.catch(() => {});
    return turn;
  }

  private withView<T>(work: (view: View) => T | Promise<T>): Promise<T> {
    return this.enqueue(async () => {
      await this.refresh();
      return work(this.view);
    });
  }

  private async refresh(): Promise<void> {
    const { live } = this;
    if (!(await live.refresh())) return;
    if (this.perGrading?.grading !== live.grading) {
      const names = new Names(!!this.options.hideNames, live.exercise, live.graded.people.all);
      this.perGrading = { grading: live.grading, names };
    }
    this.view = { live, names: this.perGrading!.names, shares: readShares(live) };
    // Nothing is written over what `grade` wrote, such as revealed feedback, until a mark needs it.
    if (this.outputs.status.state !== 'current' || live.isRewriting || !live.isUpToDate)
      this.outputs.schedule();
    this.announce();
  }

  private announce(): void {
    this.version++;
    this.changes.emit('change');
  }

  private async currentGroups(): Promise<Groups> {
    const { groups } = await this.withView((view) => ({
      groups: (this.perGrading!.groups ??= Groups.of(view.live, inOrder(view))),
    }));
    return groups;
  }
}
