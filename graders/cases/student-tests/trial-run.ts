import { type Counts, type Coverage, percentOf } from '../../model/coverage';
import type { BinaryFile } from '../../model/exercise';
import { Fraction } from '../../model/fraction';
import type { Verdict } from '../../model/result';
import type { Files, SourceFile } from '../../model/submission';
import { joinSentences } from '../common/failures';
import { isAmong } from '../common/sources';
import type { KnownMistake } from '../kind';
import type { SuiteContext, SuiteRunner } from '../suite-context';
import { type Baseline, runOnReference } from './baseline';
import { besideSolution } from './sources';
import type { Trial } from './spec';

const PASSED: Verdict = { status: 'passed' };
const NO_SOUND_TEST: Verdict = {
  status: 'failed',
  message: 'This needs a test that passes on a correct solution.',
};

/** One part of the case. */
export interface Goal {
  name: string;
  judge(run: TrialRun): Promise<Verdict>;
}

/** One student's tests on the solutions. Each run is made once, when a part first needs it. */
export class TrialRun {
  private readonly files: SourceFile[];
  private baseline?: Promise<Baseline>;
  private coverage?: Promise<Coverage>;
  private readonly caught = new Map<KnownMistake, Promise<boolean>>();

  constructor(
    private readonly trial: Trial,
    private readonly context: SuiteContext,
    private readonly handedIn: Files,
  ) {
    this.files = handedIn.sources.filter(
      (file) => file.origin === 'student' && isAmong(trial.files, file),
    );
  }

  /** An empty test passes anywhere, so passing counts only for tests that achieve something too. */
  async passes(aims: Goal[]): Promise<Verdict> {
    const { problem } = await this.onReference();
    if (problem) return problem;
    for (const aim of aims) if ((await aim.judge(this)).status === 'passed') return PASSED;
    const message =
      'Your tests pass, but that counts only once they earn another part of this case.';
    return { status: 'failed', message };
  }

  async catches(bug: KnownMistake): Promise<Verdict> {
    const { sound } = await this.onReference();
    if (sound.length === 0) return NO_SOUND_TEST;
    if (!this.caught.has(bug)) this.caught.set(bug, this.failsOn(bug, sound));
    if (await this.caught.get(bug)) return PASSED;
    const what = `None of your tests fails on this wrong solution${bug.about && `: ${bug.about}`}`;
    return { status: 'failed', message: joinSentences(what) };
  }

  async reaches(measure: keyof Counts, percent: number): Promise<Verdict> {
    const { sound } = await this.onReference();
    if (sound.length === 0) return NO_SOUND_TEST;
    this.coverage ??= this.on(this.trial.reference, true, async (runner) => {
      for (const { test, index } of sound) await runner.run(test, index);
      return runner.coverage();
    });
    const count = (await this.coverage)[measure];
    const needed = Fraction.of(percent).share(count.total, 100);
    if (!Fraction.of(count.covered).isLessThan(needed)) return PASSED;
    const message = `Your tests reach ${count.covered} of the ${count.total} ${measure} of a correct solution, which is ${percentOf(count)}%.`;
    return { status: 'failed', message };
  }

  private onReference(): Promise<Baseline> {
    if (this.files.length === 0) {
      const message = `${this.trial.files.join(', ')} was not handed in.`;
      return Promise.resolve({ sound: [], problem: { status: 'not-found', message } });
    }
    return (this.baseline ??= this.on(this.trial.reference, false, (runner) =>
      runOnReference(runner, this.files),
    ));
  }

  private failsOn(bug: KnownMistake, sound: Baseline['sound']): Promise<boolean> {
    return this.on(bug.files, false, async (runner) => {
      for (const { test, index } of sound) {
        const { status, skipped } = await runner.run(test, index);
        if (status !== 'passed' && !skipped) return true;
      }
      return false;
    });
  }

  private async on<T>(
    solution: BinaryFile[],
    measured: boolean,
    use: (runner: SuiteRunner) => Promise<T>,
  ): Promise<T> {
    const { context, files, handedIn } = this;
    const runner = context.open(await besideSolution(solution, files, handedIn, context), {
      measured,
      secret: true,
    });
    return use(runner).finally(() => runner.close());
  }
}
