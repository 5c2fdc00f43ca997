import { cellsOf, isLocked, placeIn } from '../../model/cells';
import type { ToolFinding, Verdict } from '../../model/result';
import type { SourceFile } from '../../model/submission';
import { shorten } from '../../runtime/protocol/faults';
import type { SuiteContext } from '../suite-context';
import type { FindingFormat } from './formats/format';
import type { Scorer } from './scorer';
import type { Tool } from './spec';
import { brokenWork, ending, faultIn, outputOf, type Trial } from './trial';

const MAX_MESSAGE = 500;

/** One part, from whose points each finding is taken. */
export function byFindings(read: FindingFormat, tool: Tool, context: SuiteContext): Scorer {
  const { testCase } = context;
  const findingsOf = ({ fault, report, status }: Trial): ToolFinding[] | undefined => {
    const found = fault || report === undefined ? undefined : read(report);
    // A linter that gives up may still close its report, which must not read as a clean one.
    return found?.length === 0 && status !== 0 ? undefined : found;
  };

  async function verdictOf(trial: Trial): Promise<Verdict> {
    if (trial.fault) return trial.fault;
    const found = findingsOf(trial);
    if (!found || trial.own.length === 0) {
      const broken = await brokenWork(trial, context);
      if (broken) return broken;
      // A linter runs none of the code, so failing on code that compiles is its own fault.
      const detail = `Its tool gave no ${tool.report} report on this work, and ${ending(trial)}.`;
      throw faultIn(testCase, `${detail} ${outputOf({ ...trial, stdout: '' })}`.trim());
    }
    const findings = found.flatMap((finding) => placed(finding, trial)).sort(byPlace);
    if (findings.length === 0) return { status: 'passed' };
    const count = findings.length === 1 ? '1 finding' : `${findings.length} findings`;
    return { status: 'failed', message: `The tool has ${count}.`, findings };
  }

  return {
    plan: async () => [{ name: testCase.name, each: tool.each ?? 1 }],
    shortfall: (trial) => (findingsOf(trial) ? undefined : `gave no ${tool.report} report`),
    async judge(trial) {
      const verdict = await verdictOf(trial);
      return () => verdict;
    },
  };
}

/** Under the name that the student handed in. A finding in the exercise's own file is dropped. */
function placed(finding: ToolFinding, { own, supplied }: Trial): ToolFinding[] {
  const { line = 0, column = 0, rule } = finding;
  const written = `/${finding.file ?? ''}`.replaceAll('\\', '/').replace(/\/(\.\/)+/g, '/');
  const [path] = [...own.map((source) => source.path), ...supplied]
    .filter((one) => written.endsWith(`/${one}`))
    .sort((a, b) => b.length - a.length);
  if (path !== undefined && supplied.includes(path)) return [];
  const source = own.find((one) => one.path === path);
  if (source && isNotebooksOwn(source, finding)) return [];
  const file = source?.shownAs ?? finding.file;
  const place = line > 0 && placeIn(source?.text ?? '', line);
  return [
    {
      ...(file && { file }),
      ...(file && place && { ...place, ...(column > 0 && { column }) }),
      ...(rule && { rule: shorten(rule, MAX_MESSAGE) }),
      message: shorten(finding.message.trim(), MAX_MESSAGE),
    },
  ];
}

/** What a linter finds in a notebook that is not the student's code: headings, prose, locked cells and magics. */
function isNotebooksOwn({ text, helper }: SourceFile, { line = 0, message }: ToolFinding): boolean {
  const cell = helper ? undefined : cellsOf(text).findLast(({ heading }) => heading <= line);
  if (!cell) return false;
  const code = cell.lines[line - cell.heading - 1];
  if (code === undefined || isLocked(cell)) return true;
  if (cell.kind === 'text') return code.startsWith('#');
  return (
    /^\s*pass {2}# [!%?]|get_ipython\(\)/.test(code) || /undefined \w+ .display./i.test(message)
  );
}

function byPlace(a: ToolFinding, b: ToolFinding): number {
  const [one, other] = [a.file ?? '', b.file ?? ''];
  if (one !== other) return one < other ? -1 : 1;
  if (a.cell !== b.cell) return (a.cell ?? 0) - (b.cell ?? 0);
  return (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}
