// Adds, rewords and reprices the items of a manual case, by changing only their own text in cases.yaml.

import { chmodSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar, isSeq, type Node, stringify, type YAMLMap, type YAMLSeq } from 'yaml';
import { applyEdits, type FileEdit, original, type OriginalFile } from '../authoring/record/edits';
import { setKey } from '../authoring/record/yaml-edits';
import { CourseFiles } from '../course/course-files';
import { readExercise } from '../course/exercise';
import { CourseError, UsageError } from '../model/errors';
import type { Exercise, RubricItem } from '../model/exercise';
import type { RubricEdit } from '../model/marking';
import { foldName, itemNamed, problemsOfItems } from '../model/rubric';
import { unwritable } from '../system/files';
import { hashOf } from '../system/hash';
import { writeAtomically } from '../system/write-atomically';
import { type Field, readYaml } from '../system/yaml';
import type { Where } from './live-class';

const KEYS = ['name', 'points', 'most', 'says', 'formerly'] as const;

/** The exercise as an edit would leave it. A renamed item keeps its old name, for every marker's rows. */
export function withEdit(exercise: Exercise, edit: RubricEdit): Exercise {
  const testCase = exercise.cases.find(({ name, kind }) => name === edit.case && kind === 'manual');
  if (!testCase)
    throw new UsageError(`No manual case is named "${edit.case}". Only such a case has items.`);
  const { items: before = [] } = testCase;
  const old = edit.type === 'edit-item' ? itemNamed(edit.name, before) : undefined;
  if (edit.type === 'edit-item' && !old)
    throw new UsageError(`"${edit.case}" has no item "${edit.name}". Reload the page.`);

  const { name, points, most, says } = edit.type === 'add-item' ? edit.item : edit.to;
  const formerly = [...(old?.formerly ?? []), ...(old ? [old.name] : [])].filter(
    (each) => foldName(each) !== foldName(name),
  );
  const item: RubricItem = {
    name: name.replace(/\s+/g, ' ').trim(),
    points,
    ...(most && { most }),
    ...(says?.trim() && { says: says.trim() }),
    ...(formerly.length > 0 && { formerly }),
  };
  if (before.some((other) => isDeepStrictEqual(other, item)) && (!old || old.name === item.name))
    return exercise;
  const items = old ? before.map((each) => (each === old ? item : each)) : [...before, item];
  const [problem] = problemsOfItems([...before.filter((each) => each !== old), item]);
  if (problem) throw new UsageError(problem[1]);
  return {
    ...exercise,
    cases: exercise.cases.map((each) => (each === testCase ? { ...each, items } : each)),
  };
}

export class CasesFile {
  private readonly path: string;

  constructor(private readonly where: Where) {
    this.path = new CourseFiles(where.course).path('fixtures', where.id, 'cases.yaml');
  }

  read(): Buffer {
    return readFileSync(this.path);
  }

  /** The file's content with one case's items as `wanted` has them. It is read back before it is given. */
  async edited(bytes: Buffer, name: string, wanted: Exercise): Promise<Buffer> {
    const { items } = wanted.cases.find((each) => each.name === name)!;
    const { items: before = [] } =
      (await this.exerciseWith(bytes)).cases.find((each) => each.name === name) ?? {};
    const index = items!.findIndex((item, at) => !isDeepStrictEqual(item, before[at]));
    // One key at a time, since two new keys would both claim the end of the map.
    const steps = before[index]
      ? KEYS.filter((key) => !isDeepStrictEqual(before[index]![key], items![index]![key]))
      : [undefined];
    let content = bytes;
    for (const key of steps) {
      const file = original(this.path, content);
      const root = readYaml(file.text, this.path, () => {});
      const testCase = root?.items().find((field) => field.get('name').source().trim() === name);
      if (!testCase) break;
      const edits = key
        ? setItemKey(file, testCase.at(['manual', 'items', index]), key, items![index]![key])
        : addItem(file, testCase, items![index]!);
      content = Buffer.from(applyEdits(edits).get(this.path) ?? content);
    }

    const result = await this.exerciseWith(content).catch((error: unknown) => {
      if (!(error instanceof CourseError)) throw error;
    });
    if (result && hashOf(result) === hashOf(wanted)) return content;
    throw new UsageError(
      `This item cannot be changed from here, as when another case shares it by a YAML alias. Edit fixtures/${this.where.id}/cases.yaml, and the page follows.`,
    );
  }

  /** The exercise, were this the file's content. */
  exerciseWith(bytes: Buffer): Promise<Exercise> {
    const { path, where } = this;
    const files = new (class extends CourseFiles {
      override read(...given: Parameters<CourseFiles['read']>): Uint8Array | undefined {
        return given[0] === path ? bytes : super.read(...given);
      }
    })(where.course);
    return readExercise(where.course, where.id, files, { locks: false });
  }

  replace(before: Buffer, after: Buffer): void {
    if (!this.read().equals(before))
      throw new UsageError('cases.yaml has changed since. Look at the item, and try again.');
    try {
      // A link stays a link, and a file that only its owner may read stays so.
      const { mode } = statSync(this.path);
      writeAtomically(realpathSync(this.path), after, { flush: true });
      chmodSync(this.path, mode);
    } catch (error) {
      throw unwritable(this.path, error, 'Mend that, and try again.');
    }
  }
}

/** On one line, and quoted only where it would be misread between braces. */
function flow(value: unknown): string {
  const options = { collectionStyle: 'flow', lineWidth: 0, blockQuote: false } as const;
  if (Array.isArray(value)) return `[${value.map(flow).join(', ')}]`;
  if (typeof value === 'object' && value !== null)
    return `{ ${Object.entries(value)
      .map(([key, each]) => `${key}: ${flow(each)}`)
      .join(', ')} }`;
  const plain = stringify([value], options).trim().slice(1, -1).trim();
  return plain.includes('\n') ? JSON.stringify(value) : plain;
}

function setItemKey(file: OriginalFile, item: Field, key: string, value: unknown): FileEdit[] {
  if (value !== undefined) return setKey(file, item, key, { yaml: flow(value) });
  const map = item.node as YAMLMap<Node, Node>;
  const index = map.items.findIndex((pair) => isScalar(pair.key) && pair.key.value === key);
  const [pair, previous, next] = [map.items[index]!, map.items[index - 1], map.items[index + 1]];
  const [start, end] = [pair.key.range![0], endOf(pair.value!, file)];
  if (!previous) return [{ file, start, end: next!.key.range![0], text: '' }];
  if (map.flow) return [{ file, start: endOf(previous.value!, file), end, text: '' }];
  // A comment on the key's line stays, on a line of its own.
  const comment = /^ *(?=#)/.exec(file.text.slice(end));
  if (comment) return [{ file, start, end: end + comment[0].length, text: '' }];
  return [{ file, start: file.text.lastIndexOf('\n', start), end, text: '' }];
}

function addItem(file: OriginalFile, testCase: Field, item: RubricItem): FileEdit[] {
  const { text } = file;
  const manual = testCase.get('manual');
  const list = manual.get('items').node as YAMLSeq<Node> | undefined;
  const insert = (at: number, added: string): FileEdit => ({
    file,
    start: at,
    end: at,
    text: added,
  });
  const endOfLine = (offset: number): number => `${text}\n`.indexOf('\n', offset);
  const indentAt = (offset: number): string =>
    ' '.repeat(offset - text.lastIndexOf('\n', offset) - 1);
  const last = list?.items.at(-1);
  if (list?.flow && last) return [insert(endOf(last, file), `, ${flow(item)}`)];
  if (list?.flow) return [insert(list.range![0] + 1, flow(item))];
  if (list)
    return [insert(endOfLine(endOf(last!, file)), `\n${indentAt(list.range![0])}- ${flow(item)}`)];

  const map = testCase.node as YAMLMap<Node, Node>;
  if (map.flow) return setKey(file, testCase, 'manual', { yaml: flow({ items: [item] }) });
  const [indent, end] = [indentAt(map.items[0]!.key.range![0]), endOf(manual.node as Node, file)];
  return [
    { file, start: text.lastIndexOf(':', end) + 1, end, text: '' },
    insert(endOfLine(end), `\n${indent}  items:\n${indent}    - ${flow(item)}`),
  ];
}

/** Just after a node's last character. */
function endOf(node: Node, file: OriginalFile): number {
  const last =
    isMap(node) && !node.flow
      ? node.items.at(-1)?.value
      : isSeq(node) && !node.flow
        ? node.items.at(-1)
        : undefined;
  if (last) return endOf(last as Node, file);
  const [start, end] = node.range!;
  return start + file.text.slice(start, end).trimEnd().length;
}
