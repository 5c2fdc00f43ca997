// The work that a worker thread does: listing an exercise's parts, and judging one of them.

import { posix } from 'node:path';
import { kindByKey } from '../cases';
import { verdictFor } from '../cases/common/failures';
import type { CaseKind, PartContext, PlannedPart, Subject } from '../cases/kind';
import { languageOf } from '../languages';
import type { Language } from '../languages/language';
import type { Outline } from '../analysis/outline';
import { CourseError, GraderFault, type Problem } from '../model/errors';
import type { Case, Exercise } from '../model/exercise';
import type { Explanation, Frame, Verdict } from '../model/result';
import type { Link, Stop } from '../runtime/protocol/link';
import { seedFrom, seededRandom } from '../runtime/protocol/seeds';
import { Session } from '../runtime/worker/session';
import type { FileReads } from './file-reads';

const FUNCTIONS_ARE_MEMBERS = "A file's functions belong to its class: add in calc.py is Calc.add.";

export interface PartPlace {
  caseIndex: number;
  index: number;
  name: string;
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

/** Judges the parts of one submission. */
export class Judge {
  private readonly language: Language;
  private outlines?: Promise<Outline[]>;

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
    await this.perform(task, { session, isRehearsal: true, whatRan: async () => ({}) }).catch(
      () => {},
    );
    session.conversation.close();
  }

  async judge(task: PartPlace): Promise<Judgement> {
    const session = new Session(this.link, this.language.notation);
    const whatRan = (offset?: number): Promise<Explanation> => this.whatRan(session, offset);

    let verdict: Verdict;
    try {
      verdict = await this.perform(task, { session, whatRan });
    } catch (error) {
      if (error instanceof GraderFault) session.conversation.stop ??= { ours: error.message };
      // The student's exceptions are never of this class, so a name is misspelled in the exercise.
      if (error instanceof ReferenceError)
        session.conversation.stop ??= {
          ours: `In the exercise, ${error.message}. ${FUNCTIONS_ARE_MEMBERS}`,
        };
      verdict = { ...(await whatRan()), ...verdictFor(error, session) };
    }
    const stop = session.conversation.close();
    if (stop) return { verdict: { status: 'failed', ...(await whatRan()) }, stop };
    const saysWhatRan = verdict.status === 'passed' || verdict.call !== undefined;
    return { verdict: saysWhatRan ? verdict : { ...session.whatRan(), ...verdict } };
  }

  private async perform(
    { caseIndex, index, name }: PartPlace,
    means: Pick<PartContext, 'session' | 'whatRan' | 'isRehearsal'>,
  ): Promise<Verdict> {
    const { exercise, subject, language } = this;
    const testCase = exercise.cases[caseIndex] as Case;
    const seed = seedOfCase(exercise, testCase);
    // This thread runs nothing but instructors' code, whose own chance must repeat too.
    Math.random = seededRandom(seed);
    const part = { index, name, seed, language, subject, ...means };
    return (kindByKey(testCase.kind) as CaseKind).judge(testCase.spec, part);
  }

  private async whatRan(session: Session, offset?: number): Promise<Explanation> {
    const step = session.steps.latest(offset);
    const method = step && session.steps.methodOf(step);
    const place = method && (await this.findMethod(method.className, method.name));
    return { ...session.whatRan(step), ...(place && { trace: [place] }) };
  }

  /** A wrong answer has no stack trace, so the student is pointed to the method that gave it. */
  private async findMethod(className: string, name: string): Promise<Frame | undefined> {
    const { language, subject } = this;
    const ownSources = subject.sources.filter(({ origin }) => origin === 'student');
    // A file past the parser's bounds only goes without a pointer.
    this.outlines ??= Promise.all(
      ownSources.map(({ path, text }) => language.outline(path, text)),
    ).catch(() => []);
    const outlines = await this.outlines;

    const spellings = [name, language.notation.member(name)];
    const lineage = new Set([className]);
    for (const owner of lineage) {
      for (const { path, classes, functions } of outlines) {
        const declared = classes.find((candidate) => candidate.name === owner);
        const isModule = !declared && language.classOfFile(posix.basename(path)) === owner;
        const method = (isModule ? functions : (declared?.methods ?? [])).find((member) =>
          spellings.includes(member.name),
        );
        if (method) return { file: path, line: method.line, name: method.name };
        for (const parent of declared?.parents ?? []) lineage.add(parent);
      }
    }
    return undefined;
  }
}
