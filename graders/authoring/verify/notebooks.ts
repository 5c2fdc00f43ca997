import { join } from 'node:path';
import type { Grader } from '../../engine/grader';
import type { Exercise } from '../../model/exercise';
import type { CellRun } from '../../model/notebook';
import { hasFullMarks } from '../../model/full-marks';
import type { Result } from '../../model/result';
import type { Submission } from '../../model/submission';
import { doubt, type VerificationFinding, type Verification } from '../../model/verification';
import { codeCells, strayGoldens } from '../../notebook/format';
import { openKernel } from '../../notebook/kernel';
import { notebooksOf, readNotebook } from '../../notebook/files';
import { runAll } from '../../notebook/run-all';

/** Runs each notebook against each reference. Check cells are read off the references' `results`. */
export async function verifyNotebooks(
  grader: Grader,
  course: string,
  exercise: Exercise,
  references: Submission[],
  results: Result[],
): Promise<{ runs: Verification['notebooks']; findings: VerificationFinding[] }> {
  const runs: Verification['notebooks'] = [];
  const findings: VerificationFinding[] = [];
  for (const file of notebooksOf(course, exercise.id)) {
    const notebook = readNotebook(join(course, file));
    for (const { line, message } of strayGoldens(notebook))
      findings.push(doubt(`${file}:${line}: ${message}`));
    if (codeCells(notebook).length === 0) continue;
    // A reference that falls short is reported as such, and its cells would only repeat that.
    const tries = references.map(async (reference, index) => {
      const graded = results[index] as Result;
      if (!hasFullMarks(graded)) return [];
      const kernel = openKernel(grader, exercise, reference, { graded, reveal: true });
      const cells = await runAll(kernel, notebook).finally(() => kernel.close());
      return { file, language: graded.language ?? '', cells: cells.map(withoutPassedTable) };
    });
    runs.push(...(await Promise.all(tries)).flat());
  }
  for (const { file, language, cells } of runs) {
    for (const { fileLine, outcome } of cells) {
      if (outcome.status !== 'failed') continue;
      const why = outcome.explanation?.message ?? 'It names a case that does not pass.';
      findings.push({
        kind: outcome.ungraded ? 'ungraded' : 'failure',
        message: `${file}:${fileLine + (outcome.line ?? 0)}: this cell fails against the ${language} reference. ${why}`,
      });
    }
  }
  return { runs, findings };
}

/** Drops a passed check cell's table, which would repeat the reference's own. */
function withoutPassedTable(run: CellRun): CellRun {
  if (run.outcome.status !== 'passed') return run;
  return { ...run, outcome: { ...run.outcome, result: undefined } };
}
