import type { RunSpec } from '../../cases/run/spec';
import { compareText } from '../../compare/text';
import type { Case } from '../../model/exercise';
import type { GoldenKey } from './blanks';
import type { ExerciseDraft } from './draft';
import { quote } from './literals';
import { NotRecordable, type ReferenceOutput, type Slot } from './slot';
import { setKey } from './yaml-edits';

export function textSlot(
  { map, key, writes }: GoldenKey,
  testCase: Case,
  draft: ExerciseDraft,
): Slot<string[]> {
  const spec = testCase.spec as RunSpec;
  const { compare } = spec;
  const stream = key as 'stdout' | 'stderr';
  const field = map.get(key);
  const file = field.get('file').present ? draft.fixture(field.get('file')) : undefined;
  const isBlank = file ? file.text === '' : !field.present || field.isBlank;
  const goldens =
    writes === undefined ? spec[stream] : spec.writes.find(({ path }) => path === writes)?.goldens;

  const textOf = (seen: ReferenceOutput): string => {
    const text = writes === undefined ? seen[stream] : seen.writes?.get(writes);
    if (text === undefined)
      throw new NotRecordable(`The ${seen.language} reference does not write this file.`);
    return text;
  };

  return {
    caseName: testCase.name,
    part: 0,
    label: key,
    place: file?.path ?? field.node ?? {},
    current: isBlank ? undefined : goldens,
    meets: (expected, seen) => !compareText(expected, textOf(seen), compare),
    show: (seen) => quote(textOf(seen)),

    propose([seen]) {
      const choice = field.get('anyOf').present && 'a choice of answers';
      const kind = choice || (compare.pattern && 'a pattern');
      const handMade = kind || (compare.contains && !isBlank && 'a part of the output');
      if (handMade)
        throw new NotRecordable(
          `It is ${handMade}, which only you can write, and the ${seen.language} reference does not match it.`,
        );
      return [textOf(seen)];
    },

    write([text = '']) {
      const verbatim = compare.whitespace === 'exact';
      if (file) {
        const isWritten = text === '' && isBlank && file.bytes !== undefined;
        return isWritten ? [] : [{ file, start: 0, end: file.text.length, text, verbatim }];
      }
      if (text === '' && !field.present) return [];
      const written = verbatim ? text : text.replaceAll('\r\n', '\n');
      return setKey(draft.cases, map, key, { text: written });
    },
  };
}
