// Finds hidden material that would reach students as a copy, or a near copy, among the public files.

import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { kindByKey } from '../../../cases';
import { readReference } from '../../../course/solutions';
import { namedFiles } from '../../../model/exercise';
import { decodeText } from '../../../system/decode';
import { filesUnder } from '../../../system/files';
import type { PackContents } from './contents';

/** A file with this share of a text's secret lines is a copy of it. */
const COPY_SHARE = { tests: 0.5, other: 0.8 };
/** A text that is shorter, such as `42`, may be in a public file by chance. */
const FEWEST_CHARACTERS = 20;
const MOST_UNNAMED_BYTES = 4 * 1024 * 1024;
const ASSERTION = /\b(assert|expect)|\.should\b|\braises\b/i;
const IMPORT_OR_COMMENT = /^\s*(import\b|from\b|\/\/|\/?\*|#)|\brequire\(/;

interface Secret {
  /** As a message names it. */
  name: string;
  path?: string;
  text: string;
  /** It holds tests, which are known by their assertions. */
  isTests?: boolean;
  /** Students may be meant to have it too, as they would a list of words. */
  mayBeShared?: boolean;
  /** Public files that are like it by design, as a starter is like the reference. */
  relatives?: string[];
}

/** Call it once the visible cases are packed, since what they give away is no secret. */
export function refuseCopiesOfHidden(contents: PackContents): void {
  const texts = contents.files.map(({ path, bytes }) => {
    const { text } = decodeText(bytes);
    return { path, lines: linesOf(text), plain: plain(text) };
  });
  const publicFiles = texts.filter(({ path }) => path.startsWith('exercises/'));
  const reported = new Set<string>();

  for (const secret of secretsOf(contents)) {
    const isKnown = ({ path }: { path: string }): boolean =>
      path.startsWith('fixtures/') || secret.relatives?.includes(path) === true;
    const known = texts.filter(isKnown);
    const assertions = secret.isTests ? assertionsOf(secret.text) : [];
    const lines = [...(assertions.length > 0 ? assertions : linesOf(secret.text))].filter((line) =>
      assertions.length > 0
        ? !known.some((file) => file.plain.includes(line))
        : !known.some((file) => file.lines.has(line)),
    );
    if (lines.length === 0) continue;

    for (const file of publicFiles.filter((one) => !isKnown(one) && !reported.has(one.path))) {
      const found = lines.filter((line) =>
        assertions.length > 0 ? file.plain.includes(line) : file.lines.has(line),
      );
      const share = found.length / lines.length;
      const isCopy =
        assertions.length > 0
          ? share >= COPY_SHARE.tests
          : share >= COPY_SHARE.other && isLike(file, secret);
      if (isCopy && !secret.mayBeShared) {
        reported.add(file.path);
        contents.course.report({
          file: file.path,
          message: `This gives away ${secret.name}. Remove it, or take what is secret out of it.`,
        });
      } else if (isCopy) {
        contents.notes.add(`Students get ${file.path}, which is a copy of ${secret.name}.`);
      } else if (assertions.length > 0 && found.length > 0) {
        contents.notes.add(
          `${file.path} has ${found.length} of the ${lines.length} assertions in ${secret.name}.`,
        );
      }
    }
  }
}

/** A statement or a program may quote a golden. A copy has little else in it. */
function isLike(file: { path: string; lines: Set<string> }, { path, text }: Secret): boolean {
  const own = linesOf(text);
  const isNamesake = path !== undefined && posix.basename(path) === posix.basename(file.path);
  return (
    (isNamesake || plain(text).length >= FEWEST_CHARACTERS) &&
    2 * [...file.lines].filter((line) => own.has(line)).length >= file.lines.size
  );
}

/** The surest come first. */
function secretsOf({ course, rubric, id, exercise, fixtures }: PackContents): Secret[] {
  const fileAt = (source: string, about = ''): Secret => ({
    name: course.show(source) + about,
    path: course.show(source),
    text: decodeText(course.read(source) ?? new Uint8Array()).text,
  });

  const ofCases = rubric.cases.flatMap(({ testCase, field, files }): Secret[] => {
    const { roles } = kindByKey(testCase.kind);
    if (!testCase.hidden) {
      // A suite may hide tests by pattern, and a set-up may serve hidden rows.
      return files
        .filter(({ key }) => key === 'suite' || key === 'setup')
        .map(({ source, key }) => ({
          ...fileAt(source, ', of which a part is hidden'),
          isTests: roles[key] === 'tests',
        }));
    }
    const owner = `the hidden case "${testCase.name}"`;
    const inFiles = files.map(({ source, key }) => ({
      ...fileAt(source, `, which belongs to ${owner}`),
      isTests: roles[key] === 'tests',
      mayBeShared: key === 'inputs',
    }));
    const inPlace = field
      .entries()
      .filter(([key, { data }]) => typeof data === 'string' && roles[key] !== undefined)
      .map(([key, value]) => ({ name: `the "${key}" of ${owner}`, text: value.source() }));
    return [...inFiles, ...inPlace];
  });

  const answers = Object.entries(exercise.languages).flatMap(([language, setup]) =>
    (readReference(course.course, id, language)?.files ?? [])
      .filter(({ path }) => setup.files.includes(path))
      .map(({ path }) => ({
        ...fileAt(course.path('solutions', id, language, path)),
        relatives: namedFiles(setup).map((own) => `exercises/${id}/starter/${language}/${own}`),
      })),
  );

  // No case names these, but a hidden test may read or call them.
  const named = new Set(rubric.cases.flatMap(({ files }) => files.map(({ source }) => source)));
  const others = filesUnder(fixtures)
    .map((path) => course.path('fixtures', id, path))
    .filter((source) => !/\.(jar|whl)$/i.test(source) && !named.has(source))
    .filter((source) => statSync(source).size <= MOST_UNNAMED_BYTES)
    .map((source) => ({ ...fileAt(source), mayBeShared: !source.endsWith('cases.yaml') }));
  return [...ofCases, ...answers, ...others];
}

/** Without what a formatter changes. */
function plain(text: string): string {
  return text.replace(/[\s;]+/g, '').replace(/['`]/g, '"');
}

function linesOf(text: string): Set<string> {
  return new Set(text.split(/\r\n?|\n/).flatMap((line) => plain(line) || []));
}

/** Each line that asserts, with the lines up to its closing bracket, and without a comment. */
function assertionsOf(text: string): string[] {
  const lines = text
    .split(/\r\n?|\n/)
    .filter((line) => !IMPORT_OR_COMMENT.test(line))
    .map((line) => line.replace(/\s(\/\/|#)\s.*/, ''));
  const isOpen = (code: string): boolean => /[(,[]$/.test(code);
  const assertions = lines.flatMap((line, index) => {
    const at = line.search(ASSERTION);
    if (at < 0) return [];
    let code = plain(line.slice(at));
    for (let next = index + 1; isOpen(code) && next < lines.length; next++)
      code += plain(lines[next] ?? '');
    return code.replace(/[)}\]]+$/, '');
  });
  return [...new Set(assertions)];
}
