// Writes each case for students. Only the keys listed here, or given a role by its kind, are kept.

import { kindByKey, runsOwnTests } from '../../../cases';
import type { CallSpec } from '../../../cases/call/spec';
import { namesIn } from '../../../system/yaml';
import type { PackContents } from './contents';
import { withholdTests } from './jupyter';
import { pick, type YamlMap, yamlValueOf } from './plain';
import { withholdRows } from './rows';
import type { NamedFile, WrittenCase } from './rubric';

const WORTH = ['name', 'points', 'hidden', 'extra', 'void', 'penalty'];
const COMMON = [...WORTH, 'credit', 'hint', 'limits', 'inputs', 'requires'];

export async function packCase(written: WrittenCase, contents: PackContents): Promise<YamlMap> {
  const { field, testCase } = written;
  // A pack has no solutions, so this case is withheld. Its key still names the student's test
  // files.
  if (runsOwnTests(testCase)) {
    contents.notes.add(`"${testCase.name}" is withheld, because it runs on your solutions.`);
    return pick(field, [...WORTH, testCase.kind]);
  }
  if (testCase.hidden)
    return priced(pick(field, WORTH), written).set('hidden', true).set('withheld', true);

  const { roles } = kindByKey(testCase.kind);
  const keys = [...COMMON, ...Object.keys(roles).filter((key) => roles[key] !== 'listing')];
  // A case that silently lost a key might ask less of students than the real one does.
  for (const [key, value] of field.entries()) {
    if (!keys.includes(key) && roles[key] !== 'listing')
      value.problem(`A case with "${key}" cannot be handed out. Hide it.`);
  }
  for (const name of namesIn(field.get('requires'))) {
    if (contents.rubric.hidden.some((other) => other.testCase.name === name.source().trim())) {
      name.problem(
        `The visible case "${testCase.name}" requires "${name.source()}", which is hidden. Hide both, or remove this.`,
      );
    }
  }

  const packed = priced(pick(field, keys), written);
  const hasHiddenRows =
    testCase.kind === 'call' && (testCase.spec as CallSpec).rows.some(({ hidden }) => hidden);
  const renamed = new Map<unknown, string>();
  for (const file of written.files) {
    if (hasHiddenRows && file.key === 'setup') continue;
    if (roles[file.key] !== 'tests') takeFile(file, contents);
    renamed.set(file.name.node, contents.nameOf(file.source));
    packed.set(file.key, yamlValueOf(field.get(file.key), renamed));
  }
  if (hasHiddenRows) await withholdRows(packed, written, contents);
  if (testCase.kind === 'jupyter') withholdTests(packed, written);
  return packed;
}

/** Points that came from the case's files are written out, since students get only some of those. */
function priced(packed: YamlMap, { testCase }: WrittenCase): YamlMap {
  const isImplied = kindByKey(testCase.kind).points?.(testCase.spec) !== undefined;
  return isImplied ? packed.set('points', testCase.points) : packed;
}

function takeFile({ source, name }: NamedFile, contents: PackContents): void {
  const shownAs = contents.course.show(source);
  for (const { caseName, key, role } of contents.rubric.usesOf(source, true)) {
    if (role === 'answer' || role === 'tests') {
      name.problem(
        `${shownAs} is the "${key}" of the hidden case "${caseName}". If students may see it, give this case a copy. Otherwise hide this case too.`,
      );
    } else {
      contents.notes.add(
        `Students get all of ${shownAs}, since a visible case needs it. The hidden case "${caseName}" uses it too.`,
      );
    }
  }
  contents.copy(source, contents.placeOf(source), name);
}
