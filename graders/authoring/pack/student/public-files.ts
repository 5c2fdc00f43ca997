// What a student's pack takes from exercises/<id>/.

import { dirname, posix, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { libraryPath } from '../../../course/languages';
import { LOCK_FILE } from '../../../languages/packages';
import { codeCells, serializeNotebook } from '../../../notebook/format';
import { notebooksOf, readNotebook } from '../../../notebook/files';
import { filesUnder, isFile, pathWithin } from '../../../system/files';
import { writeYaml } from '../../write-yaml';
import type { PackContents } from './contents';
import { yamlValueOf } from './plain';

const LINK =
  /\]\(\s*<?([^)>#?]+?)>?(?:[#?][^)\s]*)?(?:\s+["'][^)]*)?\)|(?:src|href)=["']([^"'#?]+)|^ {0,3}\[[^\]]+\]:\s*<?([^\s>#?]+)/gm;

/** A fenced block, code within a line, or an HTML comment. */
const CODE_OR_COMMENT = /^[ >]*(`{3,}|~{3,})[^]*?\n[ >]*\1|(`+)[^\n]*?\2|<!--[^]*?-->/gm;

export function packPublicFiles(contents: PackContents): void {
  const { course, id, exercise } = contents;
  const folder = course.path('exercises', id);
  packSettings(contents);
  for (const language of Object.keys(exercise.languages)) {
    const starter = resolve(folder, 'starter', language);
    for (const path of filesUnder(starter)) contents.copy(resolve(starter, path));
  }
  for (const path of notebooksOf(course.course, id)) packNotebook(contents, path);

  const others = filesUnder(folder).filter((path) => !contents.has(`exercises/${id}/${path}`));
  if (others.length > 0) {
    contents.notes.add(
      `Left out of exercises/${id}/: ${others.join(', ')}. To hand one out, link to it from ${id}.kata.md or put it in the starter.`,
    );
  }
}

function packSettings(contents: PackContents): void {
  const { course, id } = contents;
  const root = course.readYaml(course.path('exercises', id, 'exercise.yaml'));
  if (!root) return;
  const renamed = new Map<unknown, string>();
  const lock = course.path('exercises', id, LOCK_FILE);
  for (const [language, setup] of root.get('languages').entries()) {
    const { manifest } = contents.exercise.languages[language]?.packages ?? {};
    const file = setup.get('packages').get('file');
    if (manifest !== undefined && isFile(lock)) contents.copy(lock);
    if (manifest !== undefined && file.present) {
      // The manifest holds what the file includes, and nothing else of a project's.
      const name = posix.basename(file.source().replaceAll('\\', '/'));
      contents.write(`exercises/${id}/${name}`, manifest);
      renamed.set(file.node, name);
    }
    for (const item of setup.get('libraries').items()) {
      const source = libraryPath(course, id, item);
      const name =
        pathWithin(course.path('exercises', id), source) ??
        `lib/${posix.basename(item.source().replaceAll('\\', '/'))}`;
      contents.copy(source, `exercises/${id}/${name}`, item);
      renamed.set(item.node, name);
    }
  }
  contents.write(`exercises/${id}/exercise.yaml`, writeYaml(yamlValueOf(root, renamed)));
}

function packNotebook(contents: PackContents, path: string): void {
  const source = contents.course.path(path);
  if (!contents.admits(source)) return;
  const notebook = readNotebook(source);
  // A table that was saved under a check cell may have been made with hidden cases revealed.
  for (const cell of codeCells(notebook)) if (cell.fence === 'check') delete cell.golden;
  // A comment is for the author, and may hold an answer or a link to one.
  const proseCells = notebook.cells.filter((cell) => cell.kind === 'prose');
  for (const cell of proseCells)
    cell.text = cell.text.replace(CODE_OR_COMMENT, (found) =>
      found.startsWith('<!--') ? '' : found,
    );
  contents.write(path, serializeNotebook(notebook));

  const prose = proseCells.map(({ text }) => text).join('\n');
  for (const [, ...targets] of prose.matchAll(LINK)) {
    const linked = resolve(dirname(source), unescape(targets.find(Boolean) ?? ''));
    const place = pathWithin(contents.course.path('exercises', contents.id), linked);
    const isWritten = /(^exercise\.yaml|\.kata\.md)$/i.test(place ?? '');
    if (place !== undefined && !isWritten && isFile(linked)) contents.copy(linked);
  }
}
