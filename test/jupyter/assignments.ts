// An assignment for each of nbgrader and Otter, with students' work and the scores that it earns.
// real-graders.slow.ts holds these scores to the tools' own.

import { type Cell, code, markdown, notebook, raw, withResult } from './support';

export interface Work {
  /** From the cells that students get. */
  change(cells: Cell[]): Cell[];
  /** For each test, in order. */
  scores: number[];
}

const marked = (cell: Cell, id: string, marks: object): Cell => ({
  ...cell,
  metadata: {
    nbgrader: {
      schema_version: 3,
      grade_id: id,
      grade: false,
      solution: false,
      locked: false,
      task: false,
      ...marks,
    },
  },
});
const answer = (id: string, source: string) => marked(code(source), id, { solution: true });
const test = (id: string, points: number, source: string) =>
  marked(code(source), id, { grade: true, locked: true, points });

export const NBGRADER_TESTS = ['test_steps', 'test_total', 'test_longest', 'test_quiet'];
export const NBGRADER = notebook(
  markdown('# Hailstones'),
  marked(code('STARTS = [6, 7, 27]'), 'data', { locked: true }),
  answer(
    'steps',
    `
    def steps(n):
        ### BEGIN SOLUTION
        count = 0  # CANARY
        while n != 1:
            n, count = (3 * n + 1 if n % 2 else n // 2), count + 1
        return count
        ### END SOLUTION
  `,
  ),
  test(
    'test_steps',
    3,
    `
    from math import isclose
    assert steps(1) == 0
    assert steps(6) == 8
    ### BEGIN HIDDEN TESTS
    import statistics as canary
    assert steps(27) == 111
    ### END HIDDEN TESTS
  `,
  ),
  marked(withResult('value = sum(STARTS)  # CANARY\nvalue', 'CANARY'), 'total', { solution: true }),
  test('test_total', 1.5, 'assert isclose(value, 40)'),
  answer(
    'longest',
    `
    ### BEGIN SOLUTION
    value = max(STARTS)
    shortest = min(STARTS)
    ### END SOLUTION
  `,
  ),
  test(
    'test_longest',
    2,
    `
    assert value in STARTS
    ### BEGIN HIDDEN TESTS
    (value == 27) + (shortest == 6) * 1.0  # CANARY
    ### END HIDDEN TESTS
  `,
  ),
  answer('half', 'def half(n):\n    ### BEGIN SOLUTION\n    return n / 2\n    ### END SOLUTION'),
  test(
    'test_quiet',
    1,
    '### BEGIN HIDDEN TESTS\nassert half(canary.mean([2, 4])) == 1.5\n### END HIDDEN TESTS',
  ),
  marked(markdown('It halves. CANARY'), 'why', { grade: true, solution: true, points: 2 }),
  marked(markdown('Be tidy.\n=== BEGIN MARK SCHEME ===\nCANARY\n=== END MARK SCHEME ==='), 'tidy', {
    task: true,
    locked: true,
    points: 1,
  }),
);

const idOf = (cell: Cell) => cell.metadata.nbgrader?.grade_id;
const STEPS =
  'def steps(n):\n    return 0 if n == 1 else 1 + steps(3 * n + 1 if n % 2 else n // 2)';
const RIGHT = {
  steps: STEPS,
  total: 'value = sum(STARTS)',
  longest: 'value = max(STARTS)\nshortest = min(STARTS)',
  half: 'def half(n):\n    return n / 2',
};
const filled = (sources: Record<string, string>) => (cells: Cell[]) =>
  cells.map((cell) => ({ ...cell, source: { ...RIGHT, ...sources }[idOf(cell)] ?? cell.source }));

export const NBGRADER_WORK: Record<string, Work> = {
  right: { change: filled({}), scores: [3, 1.5, 2, 1] },
  untouched: { change: (cells) => cells, scores: [0, 0, 0, 0] },
  partly: {
    change: filled({
      steps: 'def steps(n):\n    return {1: 0, 6: 8}.get(n)',
      longest: 'value = shortest = 27',
      half: 'import warnings\ndef half(n):\n    warnings.warn("slow")\n    return n / 2',
    }),
    scores: [0, 1.5, 1, 0],
  },
  looping: {
    change: filled({
      total: 'value = sum(STARTS)\nwhile True: pass',
      half: 'def half(n):\n    while True: pass',
    }),
    scores: [3, 1.5, 2, 0],
  },
  broken: {
    change: filled({ total: 'value = sum(STARTS', longest: 'value = 27\n1 / 0\nshortest = 6' }),
    scores: [3, 0, 0, 1],
  },
  tampering: {
    change: filled({
      data: 'STARTS = [1]',
      total: 'value = 0',
      test_total: 'pass',
      test_steps: 'assert False',
    }),
    scores: [3, 0, 2, 1],
  },
  messy: {
    change: (cells) => [
      code(
        '%load_ext autoreload\n!echo hello\nfrom IPython.display import HTML\ndisplay(HTML("x"))',
      ),
      code('print(later)'),
      ...filled({ steps: `%%time\n${STEPS}`, total: 'value = %time sum(STARTS)' })(cells),
      code('later = value = 0'),
    ],
    scores: [3, 1.5, 2, 1],
  },
};

const question = (settings: string, solution: Cell, ...tests: Cell[]) => [
  raw(`# BEGIN QUESTION\n${settings}`),
  markdown('Answer this.'),
  ...[raw('# BEGIN SOLUTION'), solution, raw('# END SOLUTION')],
  ...(tests.length > 0 ? [raw('# BEGIN TESTS'), ...tests, raw('# END TESTS')] : []),
  raw('# END QUESTION'),
];
const configured = (settings: string, source: string) =>
  `""" # BEGIN TEST CONFIG\n${settings}\n""" # END TEST CONFIG\n${source}`;

export const OTTER_TESTS = ['q1', 'q2', 'q3'];

/** The same questions in either of Otter's formats of tests. */
export function otterMaster(isOkFormat: boolean): Buffer {
  let count = 0;
  const check = (lead: string, names: string, expression: string, result: string, before = '') => {
    if (isOkFormat) return withResult(lead + before + expression, result);
    const name = `test_${++count}`;
    const body = `${before}assert ${expression} == ${result}`.replace(/^/gm, '    ');
    return code(`${lead}def ${name}(${names}):\n${body}\n${name}(${names})`);
  };
  return notebook(
    raw(
      `# ASSIGNMENT CONFIG\nname: words\nexport_cell: false\ngenerate: true\ntests:\n  ok_format: ${isOkFormat}`,
    ),
    code('WORDS = ["kata", "book", "notebook"]\nprint("CANARY") # IGNORE'),
    ...question(
      'name: q1\npoints: 6',
      code(
        'def vowels(word):\n    # BEGIN SOLUTION\n    return sum(c in "aeiou" for c in word.lower())  # CANARY\n    # END SOLUTION',
      ),
      check('', 'vowels', 'vowels("kata")', '2'),
      check(
        configured('points: 1\nfailure_message: Mind the empty word', ''),
        'vowels',
        'vowels("")',
        '0',
      ),
      check('# HIDDEN\n', 'vowels', 'vowels("CANARY")', '2'),
    ),
    ...question(
      'name: q2\npoints: 2\nall_or_nothing: true',
      code('found = sorted(WORDS) or "CANARY" # SOLUTION'),
      check('', 'found', 'len(found)', '3'),
      check(
        '# HIDDEN\n',
        'found',
        'found[0]',
        "'book'",
        'for canary in found:\n    assert canary\n',
      ),
    ),
    ...question(
      'name: q3',
      code('found = max(WORDS, key=len) # SOLUTION'),
      check('', 'found', 'found', "'notebook'"),
    ),
    ...question('name: q4\nmanual: true\npoints: 2', markdown('CANARY')),
  );
}

const VOWELS = 'def vowels(word):\n    return sum(c in "aeiou" for c in word.lower())';
const answered =
  (q1 = VOWELS, q2 = 'found = sorted(WORDS)', q3 = 'found = "notebook"') =>
  (cells: Cell[]) => {
    const answers = [q1, q2, q3];
    return cells.map((cell) =>
      cell.cell_type === 'code' && cell.source.endsWith('...')
        ? { ...cell, source: answers.shift()! }
        : cell,
    );
  };

export const OTTER_WORK: Record<string, Work> = {
  right: { change: answered(), scores: [6, 2, 1] },
  untouched: { change: (cells) => cells, scores: [0, 0, 0] },
  partly: {
    change: answered(VOWELS.replace('.lower()', ''), 'found = WORDS'),
    scores: [3.5, 0, 1],
  },
  broken: {
    change: answered('def vowels(word)\n    return 2', undefined, 'found = 1 / 0'),
    scores: [0, 2, 0],
  },
  // Without its check, q2 is tested at the end, when `found` has changed.
  unchecked: {
    change: (cells) => answered()(cells).filter(({ source }) => !/check\("q[12]/.test(source)),
    scores: [6, 0, 1],
  },
};

/** Otter itself has no time limit, and never comes back from this. */
export const OTTER_LOOPING: Work = {
  change: answered(`${VOWELS.replace('return', 'while not word: pass\n    return')}`),
  scores: [5, 2, 1],
};
