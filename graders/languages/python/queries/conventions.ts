import { posix } from 'node:path';
import { type Conventions, countOf, IN_TEST_FOLDER } from '../../authoring';

const TEST = /^[ \t]*(?:async\s+)?def\s+test\w*\s*\(/gm;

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
    const isAmongTests = IN_TEST_FOLDER.test(path);
    if (name === '__init__' && isEmpty) return isAmongTests ? 'tooling' : 'marker';
    const usesFramework = /^(import|from) (pytest|unittest)\b/m.test(text);
    const isNamedTest = /^tests?(_|$)|_tests?$/i.test(name);
    if ((isNamedTest || usesFramework) && countOf(TEST, text) > 0) return 'test';
    if (isAmongTests) return 'test-helper';
    return /^if __name__\b|\binput\(|\bsys\.stdin\b|^(print|main)\(/m.test(text)
      ? 'program'
      : 'source';
  },

  placeOf: ({ path }) => path.replace(/^(.*\/)?src\//, ''),
  countTests: (text) => countOf(TEST, text),
  overwrites: /\b(?:open|Path)\(\s*["']([^"'\n]+)["'](?=\s*,\s*(?:mode\s*=\s*)?["']w|\)\.write_)/g,
};
