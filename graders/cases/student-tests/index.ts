import { type Counts, percentOf } from '../../model/coverage';
import { CourseError } from '../../model/errors';
import { Fraction } from '../../model/fraction';
import type { Coverage } from '../../model/coverage';
import type { BinaryFile } from '../../model/exercise';
import type { Verdict } from '../../model/result';
import type { SourceFile } from '../../model/submission';
import { joinSentences } from '../common/failures';
import { isAmong } from '../common/sources';
import type { KnownMistake, TestedKind } from '../kind';
import type { Lab, TestBench } from '../lab';
import { type Baseline, runOnReference } from './baseline';
import { besideSolution } from './sources';
import { keys, MEASURES, read, type StudentTestsSpec, type Trial } from './spec';

const PASSED: Verdict = { status: 'passed' };

interface Goal {
  name: string;
  judge(run: TrialRun): Promise<Verdict>;
}

/** A student's own tests: they must pass on the reference, fail on known mistakes, and reach code. */
export const studentTests: TestedKind<StudentTestsSpec> = {
  key: 'studentTests',
  keys,
  read,
  ownTests: (spec, language) => spec.trials[language]?.files ?? [],
  facts: (spec, language) => [spec.trials[language], spec.coverage],

  async plan(spec, lab) {
    const { exerciseId, language, setup } = lab;
    const trial = spec.trials[language.id] as Trial;
    const refuse = (message: string): never => {
      throw new CourseError([
        { file: `fixtures/${exerciseId}/cases.yaml`, line: spec.line, message },
      ]);
    };
    const stray = trial.files.find((path) => ![...setup.files, ...setup.optional].includes(path));
    if (stray) refuse(`Students do not hand in ${stray}. Add it to "files" in exercise.yaml.`);
    const goals = goalsOf(spec, trial);
    if (trial.reference.length > 0 && goals.length === 1) {
      refuse(
        `There is nothing to measure ${language.name} tests by. Add a known mistake to solutions/${exerciseId}/wrong/, or "coverage".`,
      );
    }
    return goals.map(({ name }) => ({ name }));
  },

  start(spec, lab, sources) {
    const trial = spec.trials[lab.language.id] as Trial;
    const goals = goalsOf(spec, trial);
    const run = new TrialRun(trial, lab, sources);
    return (_, index) => (goals[index] as Goal).judge(run);
  },
};

function goalsOf({ coverage }: StudentTestsSpec, { reference, bugs }: Trial): Goal[] {
  const name = 'Pass on a correct solution';
  if (reference.length === 0) {
    const message = 'Your tests are run on solutions that only your instructor has.';
    return [{ name, judge: async () => ({ status: 'withheld', message }) }];
  }
  const targets = MEASURES.flatMap((measure): Goal[] => {
    const percent = coverage[measure];
    if (percent === undefined) return [];
    return [
      {
        name: `Reach ${percent}% of its ${measure}`,
        judge: (run) => run.reaches(measure, percent),
      },
    ];
  });
  const aims = [
    ...bugs.map((bug): Goal => ({ name: `Catch ${bug.name}`, judge: (run) => run.catches(bug) })),
    ...targets,
  ];
  return [{ name, judge: (run) => run.passes(aims) }, ...aims];
}

/** One student's tests on the solutions. Each run is made once, when a part first needs it. */
class TrialRun {
  private readonly files: SourceFile[];
  private baseline?: Promise<Baseline>;
  private coverage?: Promise<Coverage>;
  private readonly caught = new Map<KnownMistake, Promise<boolean>>();

  constructor(
    private readonly trial: Trial,
    private readonly lab: Lab,
    private readonly handedIn: SourceFile[],
  ) {
    this.files = handedIn.filter((file) => file.origin === 'student' && isAmong(trial.files, file));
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
    if (sound.length === 0) return this.withNoSoundTest();
    if (!this.caught.has(bug)) this.caught.set(bug, this.failsOn(bug, sound));
    if (await this.caught.get(bug)) return PASSED;
    return {
      status: 'failed',
      message: joinSentences('None of your tests fails on this wrong solution', bug.about),
    };
  }

  async reaches(measure: keyof Counts, percent: number): Promise<Verdict> {
    const { sound } = await this.onReference();
    if (sound.length === 0) return this.withNoSoundTest();
    this.coverage ??= this.on(this.trial.reference, true, async (bench) => {
      for (const { test, index } of sound) await bench.run(test, index);
      return bench.coverage();
    });
    const count = (await this.coverage)[measure];
    const needed = Fraction.of(percent).share(count.total, 100);
    if (!Fraction.of(count.covered).isLessThan(needed)) return PASSED;
    const message = `Your tests reach ${count.covered} of the ${count.total} ${measure} of a correct solution, which is ${percentOf(count)}%.`;
    return { status: 'failed', message };
  }

  private withNoSoundTest(): Verdict {
    return { status: 'failed', message: 'This needs a test that passes on a correct solution.' };
  }

  private onReference(): Promise<Baseline> {
    if (this.files.length === 0) {
      const message = `${this.trial.files.join(', ')} was not handed in.`;
      return Promise.resolve({ sound: [], problem: { status: 'not-found', message } });
    }
    return (this.baseline ??= this.on(this.trial.reference, false, (bench) =>
      runOnReference(bench, this.files),
    ));
  }

  private failsOn(bug: KnownMistake, sound: Baseline['sound']): Promise<boolean> {
    return this.on(bug.files, false, async (bench) => {
      for (const { test, index } of sound) {
        const { status, skipped } = await bench.run(test, index);
        if (status !== 'passed' && !skipped) return true;
      }
      return false;
    });
  }

  private async on<T>(
    solution: BinaryFile[],
    measured: boolean,
    use: (bench: TestBench) => Promise<T>,
  ): Promise<T> {
    const { lab, files, handedIn } = this;
    const bench = lab.open(await besideSolution(solution, files, handedIn, lab), { measured });
    return use(bench).finally(() => bench.close());
  }
}
