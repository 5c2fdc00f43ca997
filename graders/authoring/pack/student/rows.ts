// A visible table that has hidden rows.

import { type CallSpec, expressionsOf } from '../../../cases/call/spec';
import type { Field } from '../../../system/yaml';
import { excerpt } from './excerpts';
import { decodeText } from '../../../system/decode';
import type { PackContents } from './contents';
import { pick, type YamlMap, yamlValueOf } from './plain';
import type { WrittenCase } from './rubric';

/** A withheld row keeps its place, so the others keep their worth and their seeds. */
export async function withholdRows(
  packed: YamlMap,
  { field, testCase, files }: WrittenCase,
  contents: PackContents,
): Promise<void> {
  const { call, rows } = testCase.spec as CallSpec;
  const packRow = (row: Field, index: number): unknown =>
    rows[index]?.hidden ? pick(row, ['scored']).set('withheld', true) : yamlValueOf(row);
  packed.set('rows', field.get('rows').items().map(packRow));
  if (!packed.has('setup')) return;

  // The set-up may declare values for hidden rows. What it calls may matter to any row, and stays.
  const file = files.find(({ key }) => key === 'setup');
  const bytes =
    file && contents.admits(file.source, file.name) && contents.course.read(file.source);
  const setup = bytes ? decodeText(bytes).text : field.get('setup').source();
  const used = expressionsOf(rows.filter(({ hidden }) => !hidden));
  const ending = `\n;void [${[call, ...used].map((code) => `(${code}\n)`).join()}];`;
  const path = `The setup of "${testCase.name}".ts`;
  const [kept] = await excerpt([{ path, text: setup + ending, tests: [], isEntry: true }], {
    visible: () => false,
    hidden: () => false,
  });
  const text = kept?.text.slice(0, kept.text.lastIndexOf('void [')) ?? '';
  packed.set('setup', `${text.replace(/\s*;?\s*$/, '')}\n`);
}
