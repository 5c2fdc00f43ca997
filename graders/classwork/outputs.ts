import type { Concern, Enrolment, GradeEntry, Gradebook, RosterRow } from '../model/class';
import { conceal } from '../model/conceal';
import type { Exercise } from '../model/exercise';
import { Fraction } from '../model/fraction';
import type { Result } from '../model/result';
import { maximumOf } from '../model/scoring';
import { CLASS_REPORTS } from '../reports';
import {
  feedbackComment,
  feedbackNames,
  renderFeedbackText,
  zipFeedback,
} from '../reports/feedback';
import { renderFeedbackPage } from '../reports/html';
import type { Insights } from '../reports/insights';
import type { OutFolder } from './out-folder';
import type { SourceShelf } from './source-shelf';

export interface OutputOptions {
  /** Works everything out, and writes nothing. */
  dryRun?: boolean;
  /** Shows hidden cases in the students' feedback. */
  reveal?: boolean;
  /** Gives those who handed nothing in a zero in the gradebook. */
  missingIsZero?: boolean;
  /** Converts scores to the maximum of the gradebook's column. */
  scale: boolean;
}

interface GradedClass {
  exercise: Exercise;
  results: Map<Enrolment, Result>;
  gradebook?: Gradebook;
  concerns: Concern[];
  earlier: Result[];
  insights: Insights;
  shelf: SourceShelf;
}

/** Each file is replaced whole, and `results.json` last, so that it always tells of a finished run. */
export function writeOutputs(
  out: OutFolder,
  graded: GradedClass,
  options: OutputOptions,
): { written: string[]; concerns: Concern[] } {
  const { exercise, gradebook, earlier, insights, shelf } = graded;
  const results = [...graded.results.values()];
  const forStudent = (result: Result): Result => (options.reveal ? result : conceal(result));
  const filled = gradebook && fillGradebook(gradebook, graded, forStudent, options);
  // Drawing a text is the slowest part of a regrade, and most are needed twice.
  const texts = new Map(
    results.map((result) => [result, renderFeedbackText(forStudent(result), exercise.title)]),
  );
  const returned = feedbackToReturn(graded, forStudent, texts);
  const upload = gradebook && `gradebook${gradebook.extension}`;
  const concerns = [
    ...graded.concerns,
    ...(filled?.concerns ?? []),
    ...returned.concerns,
    ...out
      .names()
      .filter((name) => /^gradebook\.\w+$/.test(name) && name !== upload)
      .map((name) => ({
        message: `${name} in the output folder is from an earlier run, and was not brought up to date. Give --gradebook before you upload it.`,
      })),
  ];
  if (options.dryRun) return { written: [], concerns };

  const written: string[] = [];
  const write = (name: string, content: string | Uint8Array): void => {
    out.write(name, content);
    written.push(name);
  };
  writeFeedback(out, graded, forStudent, texts);
  write('feedback.zip', zipFeedback(returned.texts));
  const sourcesOf = shelf.sourcesOf.bind(shelf);
  for (const { file, render } of CLASS_REPORTS) {
    out.writePieces(file, render({ exercise, results, insights, concerns, sourcesOf }));
    written.push(file);
  }
  if (upload && filled) write(upload, filled.bytes);

  const json = (submissions: Result[]): string =>
    `${JSON.stringify({ format: 1, exercise: exercise.id, submissions }, null, 2)}\n`;
  const [before, now] = [json(earlier), json(results)];
  if (earlier.length > 0 && before !== now) out.write('results.previous.json', before);
  write('results.json', now);
  shelf.tidy(results);
  return { written: [...written, 'feedback/'], concerns };
}

function writeFeedback(
  out: OutFolder,
  { exercise, results, earlier }: GradedClass,
  forStudent: (result: Result) => Result,
  texts: Map<Result, string>,
): void {
  const hasFeedback = ({ status }: Result): boolean => status !== 'missing';
  const namesOf = (some: Result[]): Map<string, string> =>
    feedbackNames(some.filter(hasFeedback).map(({ student }) => student.id));
  const names = namesOf([...results.values()]);
  const current = new Set(names.values());
  for (const name of namesOf(earlier).values()) {
    if (!current.has(name))
      for (const extension of ['txt', 'html']) out.remove(`feedback/${name}.${extension}`);
  }

  for (const result of [...results.values()].filter(hasFeedback)) {
    const name = names.get(result.student.id);
    out.write(`feedback/${name}.txt`, texts.get(result)!);
    out.write(`feedback/${name}.html`, renderFeedbackPage(forStudent(result), exercise.title));
  }
}

/** The texts that go back through the LMS, by path. A group gets one, which must tell no member of another's marks. */
function feedbackToReturn(
  { exercise, results }: GradedClass,
  forStudent: (result: Result) => Result,
  ownTexts: Map<Result, string>,
): { texts: Map<string, string>; concerns: Concern[] } {
  const handedIn = [...results].filter(([{ handIn }]) => handIn);
  const names = feedbackNames(handedIn.map(([{ person }]) => person.id));
  const readers = new Map<string, Result[]>();
  for (const [{ person, handIn }, result] of handedIn) {
    const path = handIn?.feedbackAs ?? `${names.get(person.id)}.txt`;
    readers.set(path, [...(readers.get(path) ?? []), result]);
  }

  const texts = new Map<string, string>();
  const concerns: Concern[] = [];
  for (const [path, members] of readers) {
    const joined = (key: 'id' | 'name'): string =>
      members.map(({ student }) => student[key]).join(' & ');
    const student = { id: joined('id'), name: joined('name') };
    const versions = new Set(
      members.map((member) =>
        members.length === 1
          ? ownTexts.get(member)!
          : renderFeedbackText({ ...forStudent(member), student }, exercise.title),
      ),
    );
    if (versions.size > 1) {
      concerns.push({
        student,
        message:
          "This group's members have different marks, so their feedback is not in feedback.zip. Send each their own from feedback/.",
      });
    } else if (members[0]?.status === 'graded') {
      // Feedback that is not final is not sent back.
      for (const text of versions) texts.set(path, text);
    }
  }
  return { texts, concerns };
}

function fillGradebook(
  gradebook: Gradebook,
  { exercise, results }: GradedClass,
  forStudent: (result: Result) => Result,
  options: OutputOptions,
): ReturnType<Gradebook['fill']> {
  const ours = maximumOf(exercise);
  const theirs = gradebook.max;
  const differs = theirs !== undefined && theirs !== ours && theirs > 0 && ours > 0;
  const convert = (score: number): number =>
    differs && options.scale ? Fraction.of(score).share(theirs, ours).rounded() : score;

  const grades = new Map<RosterRow, GradeEntry>();
  const zeros: Concern[] = [];
  for (const [{ row }, result] of results) {
    if (row && result.score !== null) {
      grades.set(row, {
        score: convert(result.score),
        comment: feedbackComment(forStudent(result)),
      });
    } else if (row && options.missingIsZero && result.status === 'missing' && !row.submitted) {
      grades.set(row, { score: 0, comment: feedbackComment({ ...result, score: 0 }) });
      if (!row.excused)
        zeros.push({
          student: result.student,
          message:
            "Given a zero for handing nothing in. Check that they are not in a group whose work is under another member's name.",
        });
    }
  }
  const { bytes, concerns } = gradebook.fill(grades);
  concerns.push(...zeros);
  if (grades.size === 0)
    concerns.push({
      message: 'Nobody has a score yet, so the gradebook file has no students in it.',
    });
  if (!differs) return { bytes, concerns };
  const done = options.scale
    ? 'so its scores are scaled to match. To write them as they are, give --no-scale'
    : 'and its scores are written as they are';
  return {
    bytes,
    concerns: [
      {
        message: `The column "${gradebook.column}" is out of ${theirs} and the exercise out of ${ours}, ${done}.`,
      },
      ...concerns,
    ],
  };
}
