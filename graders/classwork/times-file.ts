// Reads `--times`: a CSV of student and time, or an LMS's own file of times.

import type { DateTime } from 'luxon';
import type { CourseFiles } from '../course/course-files';
import { SYSTEMS } from '../lms';
import type { Enrolment } from '../model/class';
import { messageOf, UsageError } from '../model/errors';
import { decodeText } from '../system/decode';
import { isFile } from '../system/files';
import { readTime } from '../system/times';
import { readSheet } from './sheet';
import type { StudentLookup } from './student-lookup';

interface TimesFile {
  files: CourseFiles;
  path: string;
  people: StudentLookup;
  zone?: string;
}

/** Problems in its rows go to `files`. */
export function readTimes(source: TimesFile): Map<Enrolment, DateTime> {
  return readTimesOfLms(source) ?? readSheetOfTimes(source);
}

function readSheetOfTimes({ files, path, people, zone }: TimesFile): Map<Enrolment, DateTime> {
  const times = new Map<Enrolment, DateTime>();
  for (const { cells, file, line } of readSheet(files, path, ['student', 'time', 'name']).rows) {
    if (cells.time === '') continue;
    const enrolment = people.find(cells.student);
    const time = readTime(cells.time, zone, 'event');
    const report = (message: string): void => files.report({ file, line, message });
    if (typeof enrolment === 'string') report(`${enrolment} Mend or remove this row.`);
    else if (typeof time === 'string') report(time);
    else if (times.get(enrolment)?.equals(time) === false)
      report(`${cells.student} has two different times. Keep that of the work being graded.`);
    else times.set(enrolment, time);
  }
  // A group hands in once, so one member's time is that of those who have none.
  const byWork = new Map([...times].map(([{ handIn }, time]) => [handIn, time]));
  for (const member of people.all) {
    const time = member.handIn && byWork.get(member.handIn);
    if (time && !times.has(member)) times.set(member, time);
  }
  return times;
}

/** Undefined unless an LMS wrote the file. It lists the whole class, so not everyone in it has work. */
function readTimesOfLms({
  files,
  path,
  people,
  zone,
}: TimesFile): Map<Enrolment, DateTime> | undefined {
  const { text } = decodeText((isFile(path) && files.read(path)) || new Uint8Array());
  const file = files.show(path);
  let rows;
  try {
    rows = SYSTEMS.map((lms) => lms.readTimes?.(text)).find(Boolean);
  } catch (error) {
    throw new UsageError(`${file}: ${messageOf(error)}`);
  }
  if (!rows) return undefined;
  const times = new Map<Enrolment, DateTime>();
  for (const { login, repository = login, time, line } of rows) {
    const found = [login, repository].map((id) => people.find(id));
    const enrolment = found.find((one) => typeof one !== 'string');
    if (!time || !enrolment || times.has(enrolment)) continue;
    const read = readTime(time, zone, 'event');
    if (typeof read === 'string') throw new UsageError(`${file}:${line}: ${read}`);
    times.set(enrolment, read);
  }
  return times;
}
