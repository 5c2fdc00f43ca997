import {
  type CancellationToken,
  Disposable,
  type TestItem,
  TestMessage,
  type TestRun,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  TestTag,
} from 'vscode';
import type { CaseResult, PartResult } from '../../graders';
import { fellShort, messageOf } from '../../graders/display';
import type { CaseReply, CellReply } from '../engine/messages';
import { labelOfCase } from '../score-text';
import { forLabel, forOutput } from '../text';
import { signalOf } from './cancelling';
import { debugPart } from './debugging';
import { showError } from './errors';
import type { NotebookSession } from './session';
import type { Sessions } from './sessions';
import { messagesOfCase, messagesOfPart, suggestionOf } from './test-messages';

const DEBUGGABLE = new TestTag('debuggable');

/** One notebook's rows, and what they show. */
interface Tree {
  root: TestItem;
  results: Map<string, { result: CaseResult; isOutdated: boolean; isRerun?: true }>;
  /** The test run that the session's current check reports to. */
  current?: { run: TestRun; isAsked: boolean; reported: Map<string, CaseResult> };
}

/** Each notebook's cases and their parts. They show the latest check, wherever it was run from. */
export class TestExplorer {
  private readonly controller = tests.createTestController('katabook', 'Katabook');
  private readonly trees = new Map<NotebookSession, Tree>();
  private readonly subscription: Disposable;

  constructor({ events }: Sessions) {
    const { Run, Debug } = TestRunProfileKind;
    this.controller.createRunProfile('Check', Run, (request, token) => this.run(request, token));
    this.controller.createRunProfile(
      'Debug',
      Debug,
      (request) => this.debug(request),
      true,
      DEBUGGABLE,
    );
    this.subscription = Disposable.from(
      this.controller,
      events.changed.event((session) => this.update(session)),
      events.retargeted.event((session) => this.blank(session)),
      events.outdated.event((session) => this.outdate(session)),
      events.removed.event((session) => this.remove(session)),
      events.caseEnded.event(({ session, ...reply }) => this.reportCase(session, reply)),
      events.ran.event(({ session, ...reply }) => this.report(session, reply)),
    );
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private update(session: NotebookSession): void {
    if (!session.opened) return this.remove(session);
    const tree = this.list(session);
    const { checking } = session;
    if (checking && !tree.current) {
      const items = checking.cases.flatMap((name) => tree.root.children.get(name) ?? []);
      const run = this.quietRun(session, items);
      run.token.onCancellationRequested(() => session.interrupt());
      this.start(session, run, items);
      tree.current = { run, isAsked: false, reported: new Map() };
    } else if (!checking && tree.current?.isAsked === false) {
      tree.current.run.end();
      tree.current = undefined;
    }
  }

  /** Rows are kept where they can be, since a test run holds on to them. */
  private list(session: NotebookSession): Tree {
    const { title, cases, debuggable, reveal } = session.opened!;
    let tree = this.trees.get(session);
    if (!tree) {
      tree = {
        root: this.controller.createTestItem(session.uri.toString(), ''),
        results: new Map(),
      };
      this.trees.set(session, tree);
      this.controller.items.add(tree.root);
    }
    const { root, results } = tree;
    root.label = forLabel(`${title} (${session.description})`);
    root.tags = debuggable.length > 0 ? [DEBUGGABLE] : [];
    root.children.replace(
      cases.map((heading, index) => {
        const { result, isOutdated, isRerun } = results.get(heading.name) ?? {};
        const label = labelOfCase(heading, isRerun ? undefined : result, isOutdated);
        const item = this.row(root, heading.name, index, label);
        item.tags = debuggable.includes(heading.name) ? [DEBUGGABLE] : [];
        item.children.replace(
          rowsOf(result).map(([at, { name, hidden }]) =>
            Object.assign(this.row(item, String(at + 1), at, name), {
              tags: hidden && !reveal ? [] : item.tags,
            }),
          ),
        );
        return item;
      }),
    );
    return tree;
  }

  /** Test Results keeps the labels that a run began with, so those must not have the last run's scores. */
  private start(session: NotebookSession, run: TestRun, items: TestItem[]): void {
    const { results } = this.trees.get(session)!;
    for (const [name, last] of results)
      if (items.some(({ id }) => id === name)) last.isRerun = true;
    if (session.opened) this.list(session);
    for (const item of items) run.started(item);
  }

  private row(parent: TestItem, id: string, index: number, label: string): TestItem {
    const item = parent.children.get(id) ?? this.controller.createTestItem(id, '');
    return Object.assign(item, {
      label: forLabel(label),
      sortText: String(index).padStart(6, '0'),
    });
  }

  private outdate(session: NotebookSession): void {
    const tree = this.trees.get(session);
    const current = [...(tree?.results.values() ?? [])].filter(({ isOutdated }) => !isOutdated);
    if (current.length === 0) return;
    for (const each of current) each.isOutdated = true;
    this.controller.invalidateTestResults(this.list(session).root);
  }

  /** Clears the results. VS Code only dims outdated ones, which could pass for the new work's. */
  private blank(session: NotebookSession): void {
    const tree = this.trees.get(session);
    if (!tree?.results.size) return;
    tree.results.clear();
    const run = this.quietRun(session, [tree.root]);
    for (const [, item] of tree.root.children) {
      item.children.replace([]);
      run.skipped(item);
    }
    run.end();
  }

  private quietRun(session: NotebookSession, items: TestItem[]): TestRun {
    const keepingFocus = new TestRunRequest(items, undefined, undefined, false, true);
    return this.controller.createTestRun(keepingFocus, forLabel(session.description), false);
  }

  private remove(session: NotebookSession): void {
    const tree = this.trees.get(session);
    tree?.current?.run.end();
    if (tree) this.controller.items.delete(tree.root.id);
    this.trees.delete(session);
  }

  /** The results arrive as events, like a cell's. A part is run with the rest of its case. */
  private async run(request: TestRunRequest, token: CancellationToken): Promise<void> {
    const { include, exclude = [] } = request;
    for (const [session, tree] of [...this.trees]) {
      const { root } = tree;
      const isWanted = (item: TestItem): boolean =>
        (include?.some((each) => [root, item].includes(each) || each.parent === item) ?? true) &&
        !exclude.some((each) => [root, item].includes(each));
      const items = [...root.children].map(([, item]) => item).filter(isWanted);
      if (items.length === 0 || token.isCancellationRequested) continue;

      const run = this.controller.createTestRun(request, forLabel(session.description), false);
      this.start(session, run, items);
      const text = items.length === root.children.size ? '' : items.map(({ id }) => id).join('\n');
      const check = async (signal: AbortSignal): Promise<void> => {
        tree.current = { run, isAsked: true, reported: new Map() };
        try {
          const { outcome } = await session.run({ fence: 'check', text }, signal);
          if (!outcome.result) throw new Error(outcome.explanation?.message);
        } catch (error) {
          const message = new TestMessage(forOutput(messageOf(error)));
          if (!signal.aborted) for (const item of items) run.errored(item, message);
        } finally {
          tree.current = undefined;
          run.end();
        }
      };
      await session.enqueue(check, AbortSignal.any([signalOf(token), signalOf(run.token)]));
    }
  }

  /** A recording is of one part: the one chosen, or else the first that fails in what was chosen. */
  private async debug({ include }: TestRunRequest): Promise<void> {
    const path: TestItem[] = [];
    for (let item = include?.[0]; item; item = item.parent) path.unshift(item);
    const [root, testCase, part] = path;
    const [session] = [...this.trees].findLast(([, tree]) => !root || tree.root === root) ?? [];
    if (session)
      await debugPart(session, { case: testCase?.id, part: part && Number(part.id) }).catch(
        showError,
      );
  }

  private report(
    session: NotebookSession,
    { outcome: { result }, places, drawn }: CellReply,
  ): void {
    const tree = this.trees.get(session);
    if (!result || !tree?.current) return;
    const { run } = tree.current;
    run.appendOutput(forOutput(drawn?.text ?? '').replaceAll('\n', '\r\n'));
    if (result.earned !== null) {
      for (const testCase of result.cases) this.reportCase(session, { testCase, places });
      return;
    }
    const reason = new TestMessage(forOutput(result.reason ?? 'Ungraded.'));
    for (const name of session.checking?.cases ?? []) {
      tree.results.delete(name);
      run.errored(tree.root.children.get(name)!, reason);
    }
  }

  /** A case comes as it ends, and again with the whole result, which may add a suggestion or a penalty. */
  private reportCase(session: NotebookSession, { testCase, places }: CaseReply): void {
    const tree = this.trees.get(session);
    const item = tree?.root.children.get(testCase.name);
    if (!tree?.current || !item) return;
    const { run, reported } = tree.current;
    const before = reported.get(testCase.name);
    reported.set(testCase.name, testCase);
    tree.results.set(testCase.name, { result: testCase, isOutdated: false });
    this.list(session);

    const mark = (row: TestItem, end: CaseResult | PartResult, why: () => TestMessage[]): void => {
      if (fellShort(end)) run.failed(row, why());
      else run[end.status === 'passed' ? 'passed' : 'skipped'](row);
    };
    if (before?.status !== testCase.status) {
      mark(item, testCase, () => messagesOfCase(testCase, places));
      for (const [at, part] of rowsOf(testCase)) {
        const row = item.children.get(String(at + 1))!;
        // A failure that costs nothing must not turn its case red.
        if (part.scored === false && fellShort(part)) run.skipped(row);
        else mark(row, part, () => messagesOfPart(part));
      }
    }
    if (testCase.suspects && !before?.suspects) run.failed(item, suggestionOf(testCase));
  }
}

/** The parts that get rows of their own, with their indexes. */
function rowsOf(result: CaseResult | undefined): [number, PartResult][] {
  return result && result.parts.length > 1 ? [...result.parts.entries()] : [];
}
