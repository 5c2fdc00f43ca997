// A visible table that has hidden rows.

import { edited, statementsOf } from '../../../cases/call/hidden-setup';
import { type CallSpec, rowCodeOf } from '../../../cases/call/spec';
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

  // The set-up may build values for hidden rows. If a visible row needs one, the pack fails its trial.
  const file = files.find(({ key }) => key === 'setup');
  const bytes =
    file && contents.admits(file.source, file.name) && contents.course.read(file.source);
  const whole = bytes ? decodeText(bytes).text : field.get('setup').source();
  const code = rowCodeOf({ call, rows });
  const setup = edited(whole, await statementsOf(whole, code), (text, { isHiddenOnly }) =>
    isHiddenOnly ? ';' : text,
  );
  const ending = `\n;void [${[call, ...code.visible].map((one) => `(${one}\n)`).join()}];`;
  const path = `The setup of "${testCase.name}".ts`;
  const [kept] = await excerpt([{ path, text: setup + ending, tests: [], isEntry: true }], {
    visible: () => false,
    hidden: () => false,
  });
  const text = kept?.text.slice(0, kept.text.lastIndexOf('void [')) ?? '';
  packed.set('setup', `${text.replace(/\s*;?\s*$/, '')}\n`);
}
