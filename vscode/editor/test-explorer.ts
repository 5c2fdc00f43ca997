import {
  type CancellationToken,
  Disposable,
  type TestItem,
  type TestRun,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  TestMessage,
} from 'vscode';
import { messageOf, pointsOfCase } from '../../graders/display';
import type { CellReply } from '../engine/messages';
import type { NotebookSession } from './session';
import type { Sessions } from './sessions';
import { messagesOf } from './test-messages';
import { forLabel, forOutput } from './text';

/** Each open notebook's cases. They show the latest check, whether it was run from here or from a cell. */
export class TestExplorer {
  private readonly controller = tests.createTestController('katabook', 'Katabook');
  private readonly roots = new Map<NotebookSession, TestItem>();
  /** The test run that asked for a session's current check. */
  private readonly asked = new Map<NotebookSession, TestRun>();
  /** The work that a session's results are of. */
  private readonly checked = new WeakMap<NotebookSession, string>();
  private readonly subscription: Disposable;

  constructor(sessions: Sessions) {
    this.controller.createRunProfile('Check', TestRunProfileKind.Run, (request, token) =>
      this.run(request, token),
    );
    this.subscription = Disposable.from(
      this.controller,
      sessions.onDidOpen((session) => this.list(session)),
      sessions.onDidClose((session) => this.remove(session)),
      sessions.onDidRun(({ session, ran }) => this.report(session, ran)),
    );
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private list(session: NotebookSession): void {
    const { title, cases, work } = session.opened!;
    const root = this.controller.createTestItem(session.notebook.uri.toString(), forLabel(title));
    for (const [index, { name, points, hidden }] of cases.entries()) {
      const item = this.controller.createTestItem(name, forLabel(name));
      item.description = `${points} ${points === 1 ? 'point' : 'points'}${hidden ? ', hidden' : ''}`;
      item.sortText = String(index).padStart(6, '0');
      root.children.add(item);
    }
    this.roots.set(session, root);
    this.controller.items.add(root);
    this.controller.invalidateTestResults(root);
    if ((this.checked.get(session) ?? work) !== work) this.blank(root);
  }

  /** Clears the results. VS Code only dims outdated ones, which could pass for the new work's. */
  private blank(root: TestItem): void {
    const run = this.quietRun(root);
    run.skipped(root);
    for (const [, item] of root.children) run.skipped(item);
    run.end();
  }

  private quietRun(root: TestItem): TestRun {
    const keepingFocus = new TestRunRequest([root], undefined, undefined, false, true);
    return this.controller.createTestRun(keepingFocus, undefined, false);
  }

  private remove(session: NotebookSession): void {
    const root = this.roots.get(session);
    if (root) this.controller.items.delete(root.id);
    this.roots.delete(session);
  }

  /** The results arrive through `report`, like a cell's. */
  private async run({ include, exclude }: TestRunRequest, token: CancellationToken): Promise<void> {
    const covers = (items: readonly TestItem[], item: TestItem): boolean =>
      items.includes(item) || items.includes(item.parent!);
    for (const [session, root] of [...this.roots]) {
      const items = [...root.children]
        .map(([, item]) => item)
        .filter((item) => (!include || covers(include, item)) && !covers(exclude ?? [], item));
      if (items.length === 0 || token.isCancellationRequested) continue;

      const run = this.controller.createTestRun(new TestRunRequest(items), undefined, false);
      for (const each of [token, run.token])
        each.onCancellationRequested(() => session.interrupt());
      for (const item of items) run.started(item);
      const text = items.length === root.children.size ? '' : items.map(({ id }) => id).join('\n');
      try {
        const { outcome } = await session.enqueue((signal) => {
          this.asked.set(session, run);
          return session
            .run({ fence: 'check', text }, signal)
            .finally(() => this.asked.delete(session));
        });
        if (!outcome.result) throw new Error(outcome.explanation?.message ?? 'Interrupted.');
      } catch (error) {
        for (const item of items) run.errored(item, new TestMessage(forOutput(messageOf(error))));
      } finally {
        run.end();
      }
    }
  }

  private report(session: NotebookSession, { outcome: { result }, places }: CellReply): void {
    const root = this.roots.get(session);
    if (!result || !root) return;
    const isGraded = result.earned !== null;
    const asked = this.asked.get(session);
    const run = asked ?? this.quietRun(root);
    this.checked.set(session, session.opened!.work);
    if (!isGraded) run.errored(root, new TestMessage(forOutput(result.reason ?? 'Ungraded.')));
    for (const testCase of isGraded ? result.cases : []) {
      const item = root.children.get(testCase.name);
      if (!item) continue;
      item.description = pointsOfCase(testCase) + (testCase.hidden ? ', hidden' : '');
      if (testCase.status === 'passed') run.passed(item);
      else if (testCase.status === 'pending' || testCase.status === 'withheld') run.skipped(item);
      else run.failed(item, messagesOf(testCase, places));
    }
    if (!asked) run.end();
  }
}
