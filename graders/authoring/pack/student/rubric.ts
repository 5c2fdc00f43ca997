// The cases of cases.yaml, each as written and as parsed.

import { isAlias, isMap, isNode, type Node, parseDocument, visit } from 'yaml';
import { CASE_KINDS, kindByKey } from '../../../cases';
import type { KeyRole } from '../../../cases/kind';
import type { CourseFiles } from '../../../course/course-files';
import { casesFromPairs } from '../../../course/pairs';
import type { Case, Exercise } from '../../../model/exercise';
import { decodeLines } from '../../../system/decode';
import { isFile } from '../../../system/files';
import { realPath } from '../../../system/real-path';
import type { Field } from '../../../system/yaml';
import { filesNamedBy } from '../../named-files';

/** Keys that say how a case is run and scored, and nothing of what it asks. */
const SETTINGS = new Set([
  ...['points', 'credit', 'hidden', 'hint', 'limits', 'requires', 'extra', 'void', 'penalty'],
  ...CASE_KINDS.flatMap(({ roles }) =>
    Object.keys(roles).filter((key) => roles[key] === 'setting'),
  ),
]);

export interface WrittenCase {
  field: Field;
  testCase: Case;
  files: NamedFile[];
}

export interface NamedFile {
  /** The case's key under which it stands. */
  key: string;
  name: Field;
  source: string;
}

export class Rubric {
  readonly cases: WrittenCase[];
  readonly visible: WrittenCase[];
  readonly hidden: WrittenCase[];
  private readonly path: string;

  constructor(
    private readonly course: CourseFiles,
    { id, languages, cases }: Exercise,
  ) {
    this.path = course.path('fixtures', id, 'cases.yaml');
    const root = isFile(this.path)
      ? course.readYaml(this.path)
      : casesFromPairs(course, id, languages);
    this.cases = cases.map((testCase, index) => {
      const field = root?.items()[index] as Field;
      const files = filesNamedBy(field).map((file) => ({
        ...file,
        source: course.fixturePath(id, file.name),
      }));
      return { field, testCase, files };
    });
    this.visible = this.cases.filter(({ testCase }) => !testCase.hidden);
    this.hidden = this.cases.filter(({ testCase }) => testCase.hidden);
  }

  /** Where hidden cases, or else visible ones, name a file. */
  usesOf(source: string, hidden: boolean): { caseName: string; key: string; role?: KeyRole }[] {
    const real = realPath(source);
    return (hidden ? this.hidden : this.visible).flatMap(({ testCase, files }) =>
      files
        .filter((file) => realPath(file.source) === real)
        .map(({ key }) => ({
          caseName: testCase.name,
          key,
          role: kindByKey(testCase.kind).roles[key],
        })),
    );
  }

  /** The hidden case that names a file, unless a visible case names it too. */
  hiddenOwnerOf(source: string): string | undefined {
    return this.usesOf(source, false).length > 0
      ? undefined
      : this.usesOf(source, true)[0]?.caseName;
  }

  /** Refuses a visible alias of a hidden anchor, since writing it out would reveal the text. */
  refuseHiddenAnchors(): void {
    const { course } = this;
    const bytes = isFile(this.path) ? course.read(this.path) : undefined;
    const text = bytes ? decodeLines(bytes) : '';
    const document = parseDocument(text);
    const isHidden = (node: unknown): boolean => {
      const flag = isMap(node) ? node.get('hidden') : undefined;
      return isAlias(flag) ? flag.resolve(document)?.toJSON() === true : flag === true;
    };

    // A case is the third step of a path, and a row is the third after it.
    const isInHidden = (path: readonly unknown[]): boolean => [path[2], path[5]].some(isHidden);
    const secrets = new Set<Node>();
    visit(document, (_, node, ancestors) => {
      const path = [...ancestors, node];
      const key = String((path[3] as { key?: unknown } | undefined)?.key);
      if (isInHidden(path)) {
        if (isNode(node) && node.anchor && !isHidden(node) && !SETTINGS.has(key)) secrets.add(node);
        return;
      }
      if (!isAlias(node) || secrets.size === 0 || !secrets.has(node.resolve(document) as Node))
        return;
      course.report({
        file: course.show(this.path),
        line: text.slice(0, node.range?.[0]).split('\n').length,
        message: `*${node.source} stands for something in a hidden case or row. If students may see it, write it out here. Otherwise hide this too.`,
      });
    });
  }
}
