// A class with ten distinct mistakes: five that fail a case, and five of style that fail none.
// Each function has three ways to be written, in each student's own names and layout.
const { chanceFrom } = require('./chance');

/** `«right|wrong»` is where the function's bug goes, and `{{tidy|untidy}}` its lapse of style. */
const FUNCTIONS = {
  total: {
    mistakes: ['Skips the first', 'Needless copy'],
    rows: [[[4, 5, 6], 15]],
    ways: [
      'let R = 0;\nconst C = {{L|[...L]}};\nfor (let I = «0|1»; I < C.length; I++) R += C[I];\nreturn R;',
      'const C = {{L|L.slice()}};\nreturn C.slice(«0|1»).reduce((R, X) => R + X, 0);',
      'const C = {{L|Array.from(L)}};\nlet R = 0;\nlet I = «0|1»;\nwhile (I < C.length) R = R + C[I++];\nreturn R;',
    ],
  },
  largest: {
    mistakes: ['Starts from zero', 'Compares with true'],
    rows: [[[-4, -2], -2]],
    ways: [
      'let R = «L[0]|0»;\nfor (const X of L) if ({{X > R|X > R === true}}) R = X;\nreturn R;',
      'const C = «-Infinity|0»;\nreturn L.reduce((R, X) => ({{X > R|X > R === true}} ? X : R), C);',
      'let R = «-Infinity|0»;\nfor (let I = 0; I < L.length; I++)\nif ({{R < L[I]|R < L[I] === true}}) R = L[I];\nreturn R;',
    ],
  },
  mean: {
    mistakes: ['Fails on an empty list', 'Unused variable'],
    rows: [[[], 0]],
    ways: [
      '{{|const C = 0;}}\n«if (L.length === 0) return 0;|»\nreturn L.reduce((R, X) => R + X) / L.length;',
      'let R = 0;\n{{|let C = 1;}}\nfor (const X of L) R += X;\nreturn R / «Math.max(1, L.length)|L.length»;',
      '{{|const C = L[0];}}\nconst R = L.reduce((I, X) => I + X, 0);\nreturn «L.length ? R / L.length : 0|R / L.length»;',
    ],
  },
  evens: {
    mistakes: ['Counts the odd', 'Magic number'],
    rows: [[[1, 2, 4], 2]],
    ways: [
      'const C = {{2|14 / 7}};\nreturn L.filter((X) => X % C === «0|1»).length;',
      'let R = 0;\nconst C = {{2|6 - 4}};\nfor (const X of L) if (X % C «===|!==» 0) R++;\nreturn R;',
      'const C = {{2|0x02}};\nreturn L.reduce((R, X) => R + (X % C ? «0 : 1|1 : 0»), 0);',
    ],
  },
  last: {
    mistakes: ['Reads past the end', 'Debugging output'],
    rows: [[[7, 8], 8]],
    ways: [
      '{{|console.log(L);}}\nconst I = L.length« - 1|»;\nreturn L[I];',
      'let R = 0;\n{{|console.log("here");}}\nfor (let I = 0; I «!==|!== 1 +» L.length; I++) R = L[I];\nreturn R;',
      'const R = L.slice(«-1|L.length»);\n{{|console.log(R);}}\nreturn R[0];',
    ],
  },
};
const NAMES = [
  { L: 'list', R: 'result', X: 'item', I: 'i', C: 'other' },
  { L: 'xs', R: 'acc', X: 'x', I: 'k', C: 'tmp' },
  { L: 'numbers', R: 'answer', X: 'n', I: 'index', C: 'held' },
];
const MISTAKES = Object.values(FUNCTIONS).flatMap(({ mistakes }) => mistakes);

/** Gives the text, and for each of `made` its function, whether it is the bug, and its line. */
function solutionOf(chance, made, quirks = true) {
  const names = chance.pick(...NAMES);
  const [lines, places] = [['export class Stats {'], {}];
  for (const [name, { mistakes, ways }] of chance.shuffle(Object.entries(FUNCTIONS))) {
    lines.push(...chance.pick([], [''], ['', `  // Gives the ${name}.`]));
    lines.push(`  static ${name}(${names.L}: number[]) {`);
    // One function in seven has something that nobody else's has.
    if (quirks && chance.below(7) === 0)
      lines.push(`    if (${names.L}.length > ${1000 + chance.below(1e6)}) return 0;`);
    for (const written of chance.pick(...ways).split('\n')) {
      let line = written;
      for (const [index, gap] of [/«([^|]*)\|(.*?)»/, /\{\{([^|]*)\|(.*?)\}\}/].entries()) {
        const isMade = made.includes(mistakes[index]) && gap.test(line);
        if (isMade) places[mistakes[index]] = { name, isBug: index === 0, line: lines.length + 1 };
        line = line.replace(gap, isMade ? '$2' : '$1');
      }
      lines.push(`    ${line.replace(/\b[LRXIC]\b/g, (letter) => names[letter])}`.trimEnd());
    }
    lines.push('  }');
  }
  return { text: `${lines.join('\n')}\n}\n`, places };
}

/** The course's files, with the class in class/, and each student's mistakes. Each makes up to four. */
function mistakesClass({ size, seed = 1 }) {
  const cases = Object.entries(FUNCTIONS).map(([name, { rows }]) => ({
    name,
    call: `Stats.${name}`,
    rows: rows.map(([list, returns]) => ({ args: [list], returns })),
  }));
  const items = MISTAKES.map((name) => ({ name, points: -1 }));
  const files = {
    'exercises/stats/exercise.yaml': 'languages: { typescript: { files: [Stats.ts] } }\n',
    'fixtures/stats/cases.yaml': JSON.stringify([
      ...cases,
      { name: 'Review', points: 10, manual: { items } },
    ]),
    'solutions/stats/typescript/Stats.ts': solutionOf(chanceFrom('reference'), [], false).text,
  };
  const students = new Map();
  for (let index = 1; index <= size; index++) {
    const [id, chance] = [`s${String(index).padStart(4, '0')}`, chanceFrom(seed, index)];
    const { text, places } = solutionOf(chance, chance.shuffle(MISTAKES).slice(0, chance.below(5)));
    files[`class/${id}/Stats.ts`] = text;
    students.set(id, places);
  }
  return { files, students };
}

module.exports = { mistakesClass };
