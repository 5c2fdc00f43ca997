import { expect } from 'chai';
import { checkAgreement } from '../../bench/baselines/agreement';
import { runBaseline } from '../../bench/baselines/run';
import { Workspace } from '../../bench/tools/workspace';
import { katabook } from '../support/cli';

/** Grades with both, and gives the comparison, which throws at a difference. */
export async function gradeWithBoth(baseline, submissions) {
  const workspace = new Workspace();
  try {
    const places = [workspace.writeClass(submissions), '--out', workspace.newFolder()];
    const { status, stderr, json } = await katabook(['grade', 'solitaire', ...places, '--json']);
    expect(status, stderr).to.equal(0);
    const results = new Map(json().submissions.map((result) => [result.student.id, result]));
    const { verdicts } = await runBaseline(workspace, baseline, submissions, 2);
    const compare = (theirs = verdicts) => checkAgreement(baseline, theirs, submissions, results);
    return { verdicts, compare };
  } finally {
    workspace.close();
  }
}
