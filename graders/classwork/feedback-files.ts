// Each student's feedback, and the zip that takes it back through the LMS.

import { readFileSync } from 'node:fs';
import type { Concern, Enrolment } from '../model/class';
import type { Result } from '../model/result';
import { feedbackNames, renderFeedbackText, zipFeedback } from '../reports/feedback';
import type { ShownWork } from '../reports/html';
import { indexBy } from '../system/group-by';
import { hashOf } from '../system/hash';
import type { OutputWriter } from './output-writer';
import type { OutFolder } from './out-folder';

/** A zip counts its entries in 16 bits. */
const MOST_IN_A_ZIP = 65_000;

/** A result, with the concealed copy that its student sees. */
export interface Feedback {
  enrolment: Enrolment;
  result: Result;
  /** A hash of everything that the text feedback is made from. */
  digest: string;
  shown(): Result;
  /** What the page adds. `stamp` changes whenever that does. */
  work: { stamp: string; read(): ShownWork };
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
      members.map(({ shown }) => renderFeedbackText({ ...shown(), student }, title)),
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
  out: OutFolder,
  writer: OutputWriter,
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
  for (const feedback of all.filter(({ result }) => hasFeedback(result))) {
    const { digest, shown, work } = feedback;
    writer.writeIfChanged(`${stemOf(feedback)}.txt`, digest, () =>
      renderFeedbackText(shown(), title),
    );
    writer.writeIfChanged(`${stemOf(feedback)}.html`, `${digest} ${work.stamp}`, () => {
      const { renderFeedbackPage } = require('../reports/html') as typeof import('../reports/html');
      return renderFeedbackPage(shown(), title, work.read());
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
    const inputs = some.map((one) => [one.path, 'own' in one ? one.own.digest : one.text]);
    writer.writeIfChanged(name, hashOf(JSON.stringify(inputs)), () =>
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
