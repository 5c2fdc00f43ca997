import { posix } from 'node:path';
import { type Conventions, countOf, IN_TEST_FOLDER } from '../../authoring';
import { needsOf, subjectsOf } from './needs';

const TEST = /^[ \t]*(?:async\s+)?def\s+test\w*\s*\(/gm;
/** Graders' libraries, whose sources are often copied into a project. */
const TEST_LIBRARY = /(^|\/)(tmc|gradescope_utils)\//;
const RUNS_TESTS = /\b(\w*TestRunner|TestLoader|defaultTestLoader|(pytest|unittest)\.main)\b/;

const adder = (body: string): string => `def add(a: int, b: int) -> int:
    ${body}


if __name__ == "__main__":
    first, second = input().split()
    print(add(int(first), int(second)))
`;

export const conventions: Conventions = {
  sample: {
    path: 'adder.py',
    reference: adder('return a + b'),
    starter: adder('raise NotImplementedError("add is not written yet")'),
  },

  roleOf({ path, text }) {
    const { name } = posix.parse(path);
    const isEmpty = text.replace(/#.*|"""[^]*?"""/g, '').trim() === '';
    if (name === 'conftest') return isEmpty ? 'tooling' : 'test-setup';
    if (name === 'noxfile' || (name === 'setup' && /setuptools|distutils/.test(text)))
      return 'tooling';
    if (TEST_LIBRARY.test(path)) return name === '__main__' ? 'tooling' : 'test-helper';
    const isAmongTests = IN_TEST_FOLDER.test(path);
    if (name === '__init__' && isEmpty) return isAmongTests ? 'tooling' : 'marker';
    const usesFramework = /^(import|from) (pytest|unittest)\b/m.test(text);
    const isNamedTest = /^tests?(_|$)|_tests?$/i.test(name);
    if ((isNamedTest || usesFramework) && countOf(TEST, text) > 0) return 'test';
    if (usesFramework && RUNS_TESTS.test(text)) return 'test-runner';
    if (isAmongTests || /^(import|from) gradescope_utils\b/m.test(text)) return 'test-helper';
    return /^if __name__\b|\binput\(|\bsys\.stdin\b|^(print|main)\(/m.test(text)
      ? 'program'
      : 'source';
  },

  placeOf: ({ path }) => path.replace(/^(.*\/)?src\//, ''),
  countTests: (text) => countOf(TEST, text),
  countDoctests: (text) =>
    text.match(/("""|''')[^]*?\1/g)?.filter((one) => /^\W*>>> /m.test(one)).length ?? 0,
  ownPlace: { sign: /\b__file__\b/, setUp: 'conftest.py' },
  switchedOff: /^\s*(@|pytestmark\s*=\s*)(pytest\.mark\.|unittest\.)?skip\b/,
  buildFiles: /(^|\/)(requirements[\w-]*\.txt|pyproject\.toml|setup\.(py|sh))$/,
  hasDefaultValues: true,
  needsOf,
  subjectsOf,
  overwrites: /\b(?:open|Path)\(\s*["']([^"'\n]+)["'](?=\s*,\s*(?:mode\s*=\s*)?["']w|\)\.write_)/g,
};
