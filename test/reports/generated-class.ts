// A class of any size for one exercise. Each student picks their own names, methods and conditions,
// and some make slips of their own. Three things can be planted in it for the report to find.

import type { Files } from '../support/files';

export interface Plan {
  size: number;
  seed?: number;
  /** A golden that is wrong in the reference too, a bug in a third of the class, and a renamed copy. */
  planted?: boolean;
}

export const idOf = (index: number) => `s${String(index + 1).padStart(4, '0')}`;
export const hasPlantedBug = (index: number) => index % 3 === 1;
export const [ORIGINAL, COPY] = [2, 11];
/** Has full marks, and a method that nothing calls. */
export const HOARDER = 5;

const NAMES = [
  ['row', 'col', 'down', 'across', 'total', 'i'],
  ['r', 'c', 'dr', 'dc', 'sum', 'k'],
  ['y', 'x', 'dy', 'dx', 'result', 'step'],
  ['rank', 'file', 'ranks', 'files', 'answer', 'n'],
];
const SLIPS = ['edge', 'far', 'stay', 'reach', 'colour', 'letter', 'digit', 'steps', 'throw'];

const UNUSED = `  static draw(size: number): string {
    let picture = '';
    for (let square = 0; square < size * size; square++) {
      const isDark = (square + Math.floor(square / size)) % 2 === 1;
      picture += isDark ? '#' : '.';
      if (square % size === size - 1) {
        picture += '\\n';
      }
    }
    const rule = '-'.repeat(size);
    picture = rule + '\\n' + picture;
    picture += rule;
    return picture;
  }`;

function dice(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
  const one = <T>(...choices: T[]) => choices[Math.floor(next() * choices.length)];
  const shuffled = <T>(...items: T[]) =>
    items
      .map((item) => ({ item, key: next() }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  return { one, shuffled };
}

/** The methods of one solution. The same seed makes the same choices, whatever the names. */
function methodsOf(seed: number, names: string[], bugs: string[]): string[] {
  const { one, shuffled } = dice(seed);
  const [r, c, dr, dc, sum, i] = names;
  const has = (bug: string) => bugs.includes(bug);
  const is = (a: string, b: string | number) =>
    one(`${a} === ${b}`, `${b} === ${a}`, `${a} == ${b}`);
  const below = (a: string, b: number) => one(`${a} < ${b}`, `${a} <= ${b - 1}`, `${b} > ${a}`);
  const above = (a: string, b: number) => one(`${a} > ${b}`, `${a} >= ${b + 1}`, `${b} < ${a}`);
  const all = (...terms: string[]) => `(${shuffled(...terms).join(' && ')})`;
  const any = (...terms: string[]) => `(${shuffled(...terms).join(' || ')})`;
  const gap = (a: string) =>
    one(`Math.abs(${a} - 4)`, `Math.abs(4 - ${a})`, `${a} > 4 ? ${a} - 4 : 4 - ${a}`);
  const gaps = () => shuffled(`const ${dr} = ${gap(r)};`, `const ${dc} = ${gap(c)};`);
  const answer = (test: string) =>
    one(
      [`return ${test};`],
      [`if ${test} {`, '  return true;', '}', 'return false;'],
      [`const ${sum} = ${test};`, `return ${sum};`],
    );
  const method = (name: string, lines: string[]) =>
    [
      `  static ${name}(${r}: number, ${c}: number) {`,
      ...lines.map((line) => `    ${line}`),
      '  }',
    ].join('\n');

  const last = has('edge') ? 8 : 7;
  const outside = any(below(r, 0), above(r, last), below(c, 0), above(c, 7));
  const refusals = [
    outside,
    ...(has('stay') ? [] : [all(is(r, 6), is(c, 4))]),
    ...(has('jumps') ? [] : [all(is(r, 6), below(c, 3))]),
  ];
  const reach = has('reach') ? 3 : 2;
  const near = [below(dr, reach), below(dc, reach)];
  const moves = has('kingStays')
    ? []
    : [one(above(`${dr} + ${dc}`, 0), any(above(dr, 0), above(dc, 0)))];
  const letter = has('letter') ? `${c} + 1` : c;
  const top = has('digit') ? 7 : 8;
  const larger = has('steps') ? 'min' : 'max';
  return [
    method('rook', [
      ...shuffled(...refusals).map((test) => `if ${test} return false;`),
      ...answer(any(is(r, 6), is(c, 4))),
    ]),
    method('knight', [
      ...gaps(),
      ...answer(
        has('far')
          ? all(is(`${dr} + ${dc}`, 3))
          : one(
              all(is(`${dr} * ${dc}`, 2)),
              any(all(is(dr, 1), is(dc, 2)), all(is(dr, 2), is(dc, 1))),
              all(is(`${dr} ** 2 + ${dc} ** 2`, 5)),
            ),
      ),
    ]),
    method('king', [...gaps(), ...answer(all(...near, ...moves))]),
    method('isDark', [
      ...(has('throw') ? [`if (${r} === 7) throw new RangeError('Row ' + ${r});`] : []),
      ...answer(
        all(
          is(
            one(`(${r} + ${c}) % 2`, `Math.abs(${c} - ${r}) % 2`, `((${r} ^ ${c}) & 1)`),
            has('colour') ? 0 : 1,
          ),
        ),
      ),
    ]),
    method('nameOf', [
      `const ${sum} = ${one(`'abcdefgh'[${letter}]`, `String.fromCharCode(97 + ${letter})`, `'abcdefgh'.charAt(${letter})`, `(10 + ${letter}).toString(36)`)};`,
      one(
        `return ${sum} + (${top} - ${r});`,
        `return [${sum}, ${top} - ${r}].join('');`,
        `return ${sum}.concat(String(${top} - ${r}));`,
      ),
    ]),
    method('kingSteps', [
      ...gaps(),
      ...one(
        [`return Math.${larger}(${shuffled(dr, dc).join(', ')});`],
        [
          `let ${i} = 0;`,
          `while (${i} < ${dr} ${has('steps') ? '&&' : '||'} ${i} < ${dc}) ${i}++;`,
          `return ${i};`,
        ],
        [`if (${dr} ${has('steps') ? '<' : '>'} ${dc}) return ${dr};`, `return ${dc};`],
      ),
    ]),
  ];
}

const sourceOf = (methods: string[]) => `export class Board {\n${methods.join('\n\n')}\n}\n`;

export function solutionOf(index: number, { seed = 1, planted }: Omit<Plan, 'size'>): string {
  const isCopy = planted && index === COPY;
  const own = seed * 100_000 + (isCopy ? ORIGINAL : index);
  const { one, shuffled } = dice(-own);
  const isCareful = [ORIGINAL, COPY, HOARDER].includes(index);
  const bugs = isCareful ? [] : shuffled(...SLIPS).slice(0, one(0, 0, 0, 1, 1, 2));
  if (planted && hasPlantedBug(index)) bugs.push('jumps');
  if (isCopy) {
    const methods = methodsOf(own, ['line', 'column', 'up', 'over', 'out', 'count'], bugs);
    return sourceOf(methods.toReversed().map((method) => `  // My own work.\n${method}`))
      .replaceAll('const ', 'let ')
      .replaceAll(') return false;', ') {\n      return false;\n    }');
  }
  const methods = methodsOf(own, one(...NAMES), bugs);
  return sourceOf(index === HOARDER ? [...methods, UNUSED] : methods);
}

export const STARTER = sourceOf(
  ['rook', 'knight', 'king', 'isDark', 'nameOf', 'kingSteps'].map(
    (name) => `  static ${name}(row: number, col: number) {\n    throw new Error('To do');\n  }`,
  ),
);

/** A course with the exercise `board`, and the class in class/. */
export function generatedClass(plan: Plan): Files {
  const table = (name: string, call: string, ...rows: [number, number, unknown][]) => ({
    name,
    points: 10,
    call: `Board.${call}`,
    rows: rows.map(([row, col, returns]) => ({ args: [row, col], returns })),
  });
  const cases = [
    table('Rook', 'rook', [6, 6, true], [0, 4, true], [5, 5, false], [6, 4, false], [8, 4, false]),
    { ...table('Rook is blocked', 'rook', [6, 3, true], [6, 2, false]), hidden: true },
    table('Knight', 'knight', [2, 3, true], [5, 6, true], [4, 7, false], [5, 5, false]),
    table('King', 'king', [3, 3, true], [4, 5, true], [4, 6, false], [4, 4, !!plan.planted]),
    table('Colours', 'isDark', [0, 0, false], [0, 1, true], [7, 0, true]),
    table('Names of squares', 'nameOf', [0, 0, 'a8'], [6, 4, 'e2']),
    table('Distances', 'kingSteps', [4, 4, 0], [0, 5, 4], [5, 1, 3]),
  ];
  const work = Array.from({ length: plan.size }, (_, index) => [
    `class/${idOf(index)}/Board.ts`,
    solutionOf(index, plan),
  ]);
  return {
    'exercises/board/exercise.yaml':
      'title: Moves on a board\nlanguages: { typescript: { files: [Board.ts] } }\n',
    'exercises/board/starter/typescript/Board.ts': STARTER,
    'fixtures/board/cases.yaml': JSON.stringify(cases),
    'solutions/board/typescript/Board.ts': sourceOf(
      methodsOf(0, NAMES[0], plan.planted ? ['kingStays'] : []),
    ),
    ...Object.fromEntries(work),
  };
}
