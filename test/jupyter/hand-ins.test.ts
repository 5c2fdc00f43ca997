import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExercise } from '../../graders/course/exercise';
import { plainCell } from '../../graders/languages/python/magics';
import { describeFinding } from '../../graders/reports/wording';
import { canariesIn, refusalOf, studentPackOf } from '../pack/support';
import { katabook } from '../support/cli';
import { type Files, folderWith } from '../support/files';
import { courseWith, grade, statuses } from '../support/grade';
import { needs, needsFramework } from '../support/needs';
import { code, markdown, notebook, withResult } from './support';

const exercise = 'languages: { python: { files: [survey.ipynb] } }';
const MEAN = 'def mean(xs):\n    return sum(xs) / len(xs)';
const MOST = 'def most(xs):\n    return max(xs)';
const cases = `
  - { name: Mean, call: Survey.mean, rows: [{ args: [[1, 3]], returns: 2 }] }
  - { name: Most, call: Survey.most, rows: [{ args: [[1, 3]], returns: 3 }] }
`;
const gradeCells = (cells, written = {}) =>
  grade({ 'survey.ipynb': notebook(...cells) }, { exercise, cases, ...written });
const check = (work: Files, written, ...options: string[]) =>
  katabook(['check', 'sample', folderWith(work), ...options], {
    cwd: courseWith({ exercise, cases, ...written }),
  });

describe("a notebook's cell as plain Python", () => {
  it('leaves alone what only looks like a magic', () => {
    for (const source of [
      'x = (7\n% y)',
      'x = 7 \\\n%y',
      'x = """\n!pip install # "\n%time\n"""',
      'x = ["\\"(", \'#\',\n%y]',
      'ls = cd = 1\nx != 2',
      '# why?',
    ])
      expect(plainCell(source)).to.equal(source);
  });

  it("reads Colab's paths as the working folder, and no other path", () => {
    const drive = '/content/drive/My Drive';
    const paths = [
      '/content/data/a.csv',
      `${drive}/hw 1/a.csv`,
      `${drive}/hw/`,
      drive,
      '/content/page',
    ];
    expect(JSON.parse(plainCell(JSON.stringify(paths)))).to.eql([
      './data/a.csv',
      './a.csv',
      './',
      '.',
      '/content/page',
    ]);
  });

  it('keeps every line in its place', () => {
    expect(
      plainCell('!pip install a \\\n  b\nif x: # (\n    %matplotlib inline\nlen?').split('\n'),
    ).to.eql([
      'pass  # !pip install a    b',
      '',
      'if x: # (',
      '    pass  # %matplotlib inline',
      'pass  # len?',
    ]);
  });
});

describe('a Jupyter hand-in', () => {
  needs('python');

  it('runs with what Jupyter and Colab put around it', async () => {
    const result = await gradeCells([
      'pip install numpy',
      '!pip install -q seaborn\n%matplotlib inline\nimport not_installed as sns\nsns.set()\nimport asyncio',
      'from google.colab import drive\ndrive.mount("/content/drive")\nfrom IPython.display import HTML',
      '%%writefile tools.py\ndef total(xs):\n    return sum(xs)',
      '%%html\n<b>hello</b>',
      'import IPython\nIPython.display.clear_output()\nimport math',
      'await asyncio.sleep(0)\nname = input()\nfrom tools import total',
      '%%time\ndisplay(HTML("x"))\ndef mean(xs):\n    return math.floor(total(xs) / len(xs))',
      '  said = !echo 3\n  def most(xs):\n      return int(said[0])',
    ]);
    expect(statuses(result)).to.eql(['passed', 'passed']);
    expect(result.compileErrors).to.eql([]);
    expect(result.missingPackages).to.eql(['not_installed']);
  });

  it('loses only what depends on a cell that fails, and says which', async () => {
    const result = await gradeCells([
      markdown('# Survey'),
      'first = 0\nfirst = later\nSCALE = 1',
      'later = 1\nFACTOR = SCALE',
      'def mean(xs):\n    return FACTOR * sum(xs) / len(xs)',
      `${MOST}\nexit()`,
    ]);
    expect(statuses(result)).to.eql(['error', 'passed']);
    expect(result.cases[0]!.parts[0]).to.deep.include({
      message:
        "FACTOR has no value, because cell 2, line 2 raised NameError: name 'later' is not defined. Cells run from the top, and later comes only in cell 3.",
      trace: [{ file: 'survey.ipynb', cell: 2, line: 2 }],
    });
    expect(result.notes).to.include(
      'survey.ipynb, cell 2, line 2 raised NameError, so the rest of that cell was not run.',
    );
  });

  it('does not pass a row that expects an exception because a cell failed', async () => {
    const result = await gradeCells(['1 / 0\nLEAST = 1', 'def mean(xs):\n    return LEAST'], {
      cases: '- { name: Empty, call: Survey.mean, rows: [{ args: [[]], throws: true }] }',
    });
    expect(statuses(result)).to.eql(['error']);
  });

  it('stops a statement that loops or fills the memory, and goes on', async () => {
    const result = await gradeCells(
      [
        `${MEAN}\nwhile True: pass\ndef late(): pass`,
        'xs = []\nwhile True: xs.append(bytearray(b"x") * 10**7)',
        MOST,
      ],
      {
        exercise: `${exercise}\nlimits: { seconds: 0.7, memoryMB: 64 }`,
        cases: `${cases}- { name: Late, script: Survey.late() }`.replace(/^ +/gm, ''),
      },
    );
    expect(statuses(result)).to.eql(['passed', 'passed', 'error']);
    expect(result.cases[2]!.parts[0]!.message).to.match(
      /^late has no value, because cell 1, line 3 was stopped/,
    );
  });

  it("does not charge a part for the cells' time, but does for its own", async () => {
    const busy =
      'import time\nend = time.process_time() + 0.2\nwhile time.process_time() < end: pass';
    const result = await gradeCells(
      [busy, busy, busy, busy, MEAN, 'def most(xs):\n    while True: pass'],
      {
        exercise: `${exercise}\nlimits: { seconds: 0.6 }`,
      },
    );
    expect(statuses(result)).to.eql(['passed', 'timeout']);
    expect(result.notes).to.eql([]);
  });

  it('is a program, a module for a suite, and code for a rule', async () => {
    needsFramework('python');
    const cells = [
      MEAN,
      'oops(',
      'raise ValueError',
      'if __name__ == "__main__":\n    print(mean([int(input()), 4]))',
    ];
    const result = await gradeCells(cells, {
      cases: `
        - { name: Run, run: survey.ipynb, stdin: "2\\n", stdout: "3.0\\n" }
        - { name: Suite, suite: { file: test_survey.py } }
        - { name: No loops, rule: { forbids: [loop] } }
        - { name: No sum, rule: { forbids: [sum] } }
      `,
      fixtures: {
        'test_survey.py':
          'from survey import mean, most\ndef test_mean(): assert mean([2]) == 2\ndef test_most(): assert most([2]) == 2',
      },
      course: { 'solutions/sample/python/survey.ipynb': notebook(MEAN, MOST) },
    });
    expect(statuses(result)).to.eql(['passed', 'passed', 'not-found', 'passed', 'failed']);
    expect(result.cases[3]!.parts[0]!.trace).to.eql([{ file: 'survey.ipynb', cell: 1, line: 2 }]);
  });

  it("is held to a linter and to rules only in the student's own code", async () => {
    needs('linux');
    const locked = (id: string, source: string) =>
      code(source, { metadata: { nbgrader: { grade_id: id, locked: true } } });
    const given = locked('given', 'for x in []: pass');
    // It finds fault with every line of every file.
    const linter = `import glob, json
print(json.dumps({"runs": [{"results": [
    {"message": {"text": "Bad"}, "locations": [{"physicalLocation": {"artifactLocation": {"uri": path}, "region": {"startLine": n}}}]}
    for path in glob.glob("survey.*") for n, _ in enumerate(open(path), 1)]}]}))`;
    const result = await gradeCells(
      [markdown('Hi'), given, '!ls\n%matplotlib inline\nx = 1', locked('mine', 'while 0: pass')],
      {
        cases: `
        - { name: Lint, inputs: { lint.py: { file: lint.py } }, tool: { run: python lint.py, report: sarif } }
        - { name: No for, rule: { forbids: [for] } }
        - { name: No while, rule: { forbids: [while] } }
      `,
        fixtures: { 'lint.py': linter },
        course: { 'exercises/sample/starter/python/survey.ipynb': notebook(given) },
      },
    );
    expect(statuses(result)).to.eql(['failed', 'passed', 'failed']);
    expect(result.cases[0]!.parts[0]!.findings!.map(describeFinding)).to.eql([
      'survey.ipynb, cell 3, line 3: Bad',
      'survey.ipynb, cell 4, line 1: Bad',
    ]);
  });

  it('has places by cell in each report', async () => {
    const work = {
      'survey.ipynb': notebook(
        markdown('Hi'),
        'x = 1\ndef mean(xs)\n    pass',
        'def most(xs):\n    xs.sort()\n    return xs[9]\n\ndef idle():\n    pass',
      ),
    };
    const [junit, summary] = ['junit.xml', 'summary.md'].map((name) => join(folderWith(), name));
    const { stdout } = await check(work, {}, '--junit', junit!, '--markdown', summary!);
    for (const report of [stdout, readFileSync(junit!, 'utf8'), readFileSync(summary!, 'utf8')])
      expect(report)
        .to.include('survey.ipynb, cell 2, line 2')
        .and.include('survey.ipynb, cell 3, line 3')
        .and.not.match(/ipynb:\d/);
    const covered = await katabook(['coverage', 'sample', folderWith(work)], {
      cwd: courseWith({ exercise, cases }),
      columns: 160,
    });
    expect(covered.stdout, covered.stdout).to.include('cell 3, line 6');
  });

  it('may hold 50 MB of pictures, and be a copy, where a .py file is wanted', async () => {
    const outputs = [{ output_type: 'display_data', data: { 'image/png': 'A'.repeat(50e6) } }];
    const pasted = markdown(`![](data:image/png;base64,${'A'.repeat(2e6)})`);
    const work = {
      'Copy of survey (1).ipynb': notebook(
        pasted,
        code(MEAN, { outputs }),
        withResult('most', '3'),
      ),
    };
    const run = await check(
      work,
      { exercise: 'languages: { python: { files: [survey.py] } }' },
      '--json',
    );
    expect(statuses(run.json())).to.eql(['passed', 'not-found']);
  });

  it('is preferred only where a notebook is wanted, and a stray one is not built', async () => {
    const work = {
      'survey.ipynb': notebook(MEAN),
      'survey.py': MOST,
      'scratch.ipynb': notebook('('),
    };
    const plain = await grade(work, {
      cases,
      exercise: 'languages: { python: { files: [survey.py] } }',
    });
    expect(statuses(plain)).to.eql(['not-found', 'passed']);
    expect(plain.compileErrors).to.eql([]);
    expect(statuses(await grade(work, { cases, exercise }))).to.eql(['passed', 'not-found']);
    expect(statuses(await grade({ 'survey.py': MOST }, { cases, exercise }))).to.eql([
      'not-found',
      'passed',
    ]);
  });

  it('is ungraded if it is cut short, or in another language', async () => {
    const whole = notebook(MEAN);
    const reasonFor = async (bytes) =>
      (await grade({ 'survey.ipynb': bytes }, { cases, exercise })).reason;
    expect(await reasonFor(whole.subarray(0, 60))).to.include(
      'survey.ipynb cannot be read as a Jupyter notebook',
    );
    expect(await reasonFor(whole.toString().replace('"python"', '"R"'))).to.include(
      'is not a notebook in Python',
    );
  });

  it('is asked for by "new" only where it is the solution, and takes planted bugs', async () => {
    needsFramework('python');
    const test = 'from survey import half\ndef test_half(): assert half(0) == 0';
    const solution = notebook(markdown('Halves'), '# Half of it\ndef half(x):\n    return x / 2');
    const cwd = folderWith({ 'exercises/.keep': '' });
    const filesOf = async (id: string, files: Files) => {
      await katabook(['new', id, '--from', folderWith({ ...files, 'test_survey.py': test })], {
        cwd,
      });
      return (await readExercise(cwd, id)).languages.python!.files;
    };
    expect(await filesOf('plain', { 'survey.py': MEAN, 'demo.ipynb': solution })).to.eql([
      'survey.py',
    ]);
    expect(await filesOf('cells', { 'survey.ipynb': solution })).to.eql(['survey.ipynb']);
    const { stdout } = await katabook(['verify', 'cells', '--mutate'], { cwd });
    expect(stdout).to.include('Survived: survey.ipynb, cell 2, line 3');
  });

  it('is handed out without saved outputs, and never with a solution', async () => {
    const withStarter = (...cells) =>
      courseWith({
        exercise,
        cases,
        course: {
          'exercises/sample/starter/python/survey.ipynb': notebook(...cells),
          'solutions/sample/python/survey.ipynb': notebook(MEAN, MOST),
        },
      });
    const cwd = withStarter(withResult('mean([1, 3])', 'CANARY'));
    expect(canariesIn(await studentPackOf(cwd))).to.eql([]);
    await katabook(['start', 'sample', 'mine'], { cwd });
    expect(readFileSync(join(cwd, 'mine/survey.ipynb'), 'utf8'))
      .to.include('mean([1, 3])')
      .and.not.include('CANARY');

    expect(await refusalOf(withStarter('### BEGIN SOLUTION\nx = 1'))).to.include(
      '"BEGIN SOLUTION" in cell 1',
    );
    expect(await refusalOf(withStarter(markdown('Go'), withResult(MEAN, '1'), MOST))).to.include(
      'Take the answer out',
    );
  });
});
