// Each student's feedback, and the zip that takes it back through the LMS.

import { readFileSync } from 'node:fs';
import type { Concern, Enrolment } from '../model/class';
import { conceal } from '../model/conceal';
import type { Result } from '../model/result';
import { feedbackNames, renderFeedbackText, zipFeedback } from '../reports/feedback';
import { indexBy } from '../system/group-by';
import type { Stores } from './grade-hand-ins';
import { digestOf, type OutputWriter } from './output-writer';
import type { OutFolder } from './out-folder';

/** A zip counts its entries in 16 bits. */
const MOST_IN_A_ZIP = 65_000;

export interface Feedback {
  enrolment: Enrolment;
  result: Result;
  /** Its student may see the hidden cases. */
  reveal: boolean;
}

interface Writing extends Pick<Stores, 'sources' | 'steps'> {
  out: OutFolder;
  writer: OutputWriter;
}

/** The result as its student sees it. */
export function shownOf({ result, reveal }: Feedback): Result {
  return reveal ? result : conceal(result);
}

/** An entry of feedback.zip: one student's feedback, or a group's. */
export type ReturnedFeedback = { path: string } & ({ own: Feedback } | { text: string });

/** Chooses the entries of feedback.zip. A group's text must not reveal one member's marks. */
export function feedbackToReturn(
  all: Feedback[],
  title: string,
): { returned: ReturnedFeedback[]; concerns: Concern[] } {
  const handedIn = all.filter(({ enrolment }) => enrolment.handIn);
  const names = namesOf(handedIn.map(({ result }) => result));
  const readers = indexBy(handedIn, ({ enrolment: { person, handIn, history = [] } }) => {
    // Work from a plain folder is answered in the place of the LMS's work that it replaced.
    const answered =
      handIn?.system === 'folders' ? history.findLast((one) => one.feedbackAs) : handIn;
    return [answered?.feedbackAs ?? `${names.get(person.id)}.txt`];
  });

  const returned: ReturnedFeedback[] = [];
  const concerns: Concern[] = [];
  for (const [path, members] of readers) {
    const [first] = members;
    // Feedback that is not final is not sent back.
    const isFinal = first.result.status === 'graded';
    if (members.length === 1) {
      if (isFinal) returned.push({ path, own: first });
      continue;
    }
    const joined = (key: 'id' | 'name'): string =>
      members.map(({ result }) => result.student[key]).join(' & ');
    const student = { id: joined('id'), name: joined('name') };
    const [text = '', another] = new Set(
      members.map((member) => renderFeedbackText({ ...shownOf(member), student }, title)),
    );
    if (another !== undefined) {
      const message =
        "This group's members have different marks, so their feedback is not in feedback.zip. Send each their own from feedback/.";
      concerns.push({ student, message });
    } else if (isFinal) returned.push({ path, text });
  }
  return { returned, concerns };
}

/** Writes `feedback/` and the zips, and gives the names of the zips. */
export function writeFeedback(
  { out, writer, sources, steps }: Writing,
  title: string,
  { all, returned, earlier }: { all: Feedback[]; returned: ReturnedFeedback[]; earlier: Result[] },
): string[] {
  const names = namesOf(all.map(({ result }) => result));
  const current = new Set(names.values());
  for (const name of namesOf(earlier).values()) {
    if (!current.has(name))
      for (const extension of ['txt', 'html']) out.remove(`feedback/${name}.${extension}`);
  }

  const stemOf = ({ result }: Feedback): string => `feedback/${names.get(result.student.id)}`;
  const digests = new Map<Feedback, string>();
  for (const feedback of all.filter(({ result }) => hasFeedback(result))) {
    const { result, reveal } = feedback;
    const digest = digestOf([title, reveal, { ...result, provenance: undefined }]);
    digests.set(feedback, digest);
    writer.writeIfChanged(`${stemOf(feedback)}.txt`, digest, () =>
      renderFeedbackText(shownOf(feedback), title),
    );
    const stamps = [digest, sources.stampOf(result), steps?.stampOf(result)].join();
    writer.writeIfChanged(`${stemOf(feedback)}.html`, stamps, () => {
      const { renderFeedbackPage } = require('../reports/html') as typeof import('../reports/html');
      const work = { sources: sources.sourcesOf(result), trace: steps?.traceOf(result) };
      return renderFeedbackPage(shownOf(feedback), title, work);
    });
  }

  const textOf = (one: ReturnedFeedback): string =>
    'own' in one ? readFileSync(out.path(`${stemOf(one.own)}.txt`), 'utf8') : one.text;
  const zips = Math.max(1, Math.ceil(returned.length / MOST_IN_A_ZIP));
  // Delete the extra zips of an earlier, larger run, or their stale feedback would be uploaded.
  for (const name of out.names())
    if (Number(/^feedback-(\d+)\.zip$/.exec(name)?.[1]) > zips) out.remove(name);
  return Array.from({ length: zips }, (_, index) => {
    const name = index === 0 ? 'feedback.zip' : `feedback-${index + 1}.zip`;
    const some = returned.slice(index * MOST_IN_A_ZIP, (index + 1) * MOST_IN_A_ZIP);
    const inputs = some.map((one) => [one.path, 'own' in one ? digests.get(one.own) : one.text]);
    writer.writeIfChanged(name, digestOf(inputs), () =>
      zipFeedback(new Map(some.map((one) => [one.path, textOf(one)]))),
    );
    return name;
  });
}

function hasFeedback({ status }: Result): boolean {
  return status !== 'missing';
}

function namesOf(results: Result[]): Map<string, string> {
  return feedbackNames(results.filter(hasFeedback).map(({ student }) => student.id));
}
