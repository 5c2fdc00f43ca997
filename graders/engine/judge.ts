// The work that a worker thread does: listing an exercise's parts, and judging one of them.

import { kindByKey } from '../cases';
import { sceneFor, verdictFor } from '../cases/common/failures';
import type { CaseKind, PartContext, PlannedPart, Subject } from '../cases/kind';
import { languageOf } from '../languages';
import type { Language } from '../languages/language';
import { CourseError, GraderFault, type Problem } from '../model/errors';
import type { Case, Exercise } from '../model/exercise';
import type { Explanation, Verdict } from '../model/result';
import { type Link, NO_OUTPUT, type Stop } from '../runtime/protocol/link';
import { seedFrom, seededRandom } from '../runtime/protocol/seeds';
import { type Scene, Session } from '../runtime/worker/session';
import { SourceDeclarations } from './declarations';
import type { FileReads } from './file-reads';

const FUNCTIONS_ARE_MEMBERS = "A file's functions belong to its class: add in calc.py is Calc.add.";

export interface PartPlace {
  caseIndex: number;
  index: number;
  name: string;
  /** See `hasSecrets` of a kind. */
  isPublic?: boolean;
  /** See LanguageContext. */
  mostRequests?: number;
}

export interface PartTask {
  exercise: Exercise;
  subject: Subject;
  part: PartPlace;
}

/** With `stop`, the verdict says only what was being run. */
export interface Judgement<Found extends Verdict = Verdict> {
  verdict: Found;
  stop?: Stop;
  reads?: FileReads;
  /** The check never finished, so another try would only waste the same time. */
  hopeless?: boolean;
}

export type PlanOutcome = { parts: PlannedPart[][] } | { problems: Problem[] };

export function seedOfCase(exercise: Exercise, testCase: Case): number {
  return seedFrom(exercise.id, testCase.name);
}

export function listParts(exercise: Exercise): PlanOutcome {
  const problems = new Map<string, Problem>();
  const parts = exercise.cases.map((testCase) => {
    const seed = seedOfCase(exercise, testCase);
    Math.random = seededRandom(seed);
    try {
      const kind = kindByKey(testCase.kind);
      return 'parts' in kind ? kind.parts(testCase.spec, testCase.name, seed) : [];
    } catch (error) {
      if (!(error instanceof CourseError)) throw error;
      // Cases that share a file share its problems.
      for (const problem of error.problems) problems.set(JSON.stringify(problem), problem);
      return [];
    }
  });
  return problems.size > 0 ? { problems: [...problems.values()] } : { parts };
}

function limited(link: Link, mostRequests = Infinity): Link {
  const stop = { fault: { status: 'limit', message: 'The part is too long to measure.' } } as const;
  let count = 0;
  return (question) =>
    'requests' in question && ++count > mostRequests ? { ...NO_OUTPUT, stop } : link(question);
}

/** Judges the parts of one submission. */
export class Judge {
  private readonly language: Language;
  private declarations?: Promise<SourceDeclarations>;

  constructor(
    private readonly exercise: Exercise,
    private readonly subject: Subject,
    private readonly link: Link,
  ) {
    this.language = languageOf(exercise, subject.languageId);
  }

  /** Runs a part's check on made-up answers, with its assertions switched off: see replay/batches.ts. */
  async rehearse(task: PartPlace, link: Link): Promise<void> {
    const session = new Session(link, this.language.notation);
    await this.perform(task, { session, isRehearsal: true }).catch(() => {});
    session.conversation.close();
  }

  async judge(task: PartPlace): Promise<Judgement> {
    const session = new Session(limited(this.link, task.mostRequests), this.language.notation);
    let verdict: Verdict;
    let scene: Scene | undefined;
    try {
      verdict = await this.perform(task, { session });
    } catch (error) {
      if (error instanceof GraderFault) session.conversation.stop ??= { ours: error.message };
      // The student's exceptions are never of this class, so a name is misspelled in the exercise.
      if (error instanceof ReferenceError)
        session.conversation.stop ??= {
          ours: `In the exercise, ${error.message}. ${FUNCTIONS_ARE_MEMBERS}`,
        };
      verdict = verdictFor(error, session);
      scene = sceneFor(error, session);
    }
    const stop = session.conversation.close();
    if (stop) {
      const told = await this.tell(session.scene(session.steps.current), false);
      return { verdict: { status: 'failed', ...told }, stop };
    }
    if (verdict.status === 'passed' || verdict.status === 'withheld') return { verdict };
    const told = await this.tell(scene ?? session.scene(), verdict.status === 'failed');
    return { verdict: { ...told, ...verdict } };
  }

  private async perform(
    { caseIndex, index, name, isPublic }: PartPlace,
    means: Pick<PartContext, 'session' | 'isRehearsal'>,
  ): Promise<Verdict> {
    const { exercise, subject, language } = this;
    const testCase = exercise.cases[caseIndex] as Case;
    const seed = seedOfCase(exercise, testCase);
    // This thread runs nothing but instructors' code, whose own chance must repeat too.
    Math.random = seededRandom(seed);
    const part = { index, name, seed, language, subject, isPublic, ...means };
    return (kindByKey(testCase.kind) as CaseKind).judge(testCase.spec, part);
  }

  private async tell({ steps, blamed, tell }: Scene, isWrongAnswer: boolean): Promise<Explanation> {
    const declarations = await (steps.all.length > 0
      ? (this.declarations ??= SourceDeclarations.of(this.language, this.subject.sources))
      : SourceDeclarations.of(this.language, []));
    // After any other step, a right method may have given a wrong answer from what that one left.
    const action = isWrongAnswer && steps.all.length === 1 ? blamed?.action : undefined;
    const place =
      action?.op === 'call' &&
      'class' in action.target &&
      declarations.placeOf(action.target.class, action.name);
    return { ...tell(declarations), ...(place && { trace: [place] }) };
  }
}
