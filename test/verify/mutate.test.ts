import { expect } from 'chai';
import { mutateExercise } from '../../graders/authoring/mutation';
import { readExercise } from '../../graders/course/exercise';
import { readReference } from '../../graders/course/solutions';
import type { Grader } from '../../graders/engine/grader';
import { katabook } from '../support/cli';
import { type Files, writeFiles } from '../support/files';
import { courseWith, sharedGrader } from '../support/grade';
import { needs } from '../support/needs';

const PYTHON = 'def is_adult(age):\n    return age >= 18\n';
const MARKS = 'solutions/sample/harmless.yaml';
const row = (name: string, age: number, more = '') =>
  `- { name: ${name}, call: Age.isAdult, rows: [{ args: [${age}], returns: ${age >= 18} }], ${more} }\n`;
const WEAK = row('Child', 17) + row('Grown', 40);
const STRONG = WEAK + row('Birthday', 18, 'hidden: true');

const course = (cases: string, files: Files = {}) =>
  courseWith({
    exercise:
      'languages: { python: { files: [age.py] }, java: { files: [Age.java] }, typescript: { files: [Age.ts] } }',
    cases,
    course: {
      'solutions/sample/python/age.py': PYTHON,
      'solutions/sample/typescript/Age.ts': 'export const isAdult = (age: number) => age >= 18;\n',
      'solutions/sample/java/Age.java':
        'class Age {\n  static final int LIMIT;\n  static { LIMIT = 18; }\n  static boolean isAdult(int age) { return age >= LIMIT; }\n}\n',
      ...files,
    },
  });

async function mutate(folder: string, language = 'python', grader = sharedGrader()) {
  const exercise = await readExercise(folder, 'sample');
  const reference = await sharedGrader().grade(
    exercise,
    readReference(folder, 'sample', language)!,
  );
  const { runs, findings } = await mutateExercise(grader, folder, exercise, [reference]);
  const mutants = runs.flatMap((run) => run.mutants);
  const that = (status: string) =>
    mutants.filter((mutant) => mutant.status === status).map(({ to }) => to);
  return { mutants, that, findings, messages: findings.map(({ message }) => message).join('\n') };
}

/** The real grader, one job at a time, with something changed in what it is asked. */
function meddling(meddle: (...args: Parameters<Grader['grade']>) => Parameters<Grader['grade']>) {
  const run: Grader['run'] = (...args) => sharedGrader().run(...meddle(...args));
  return { jobs: 1, run } as Grader;
}

describe('verify --mutate', () => {
  for (const language of ['java', 'typescript', 'python']) {
    it(`finds the untested boundary in ${language}, until a case tests it`, async () => {
      needs(language);
      const weak = await mutate(course(WEAK), language);
      expect(
        weak.that('survived').map((line) => /> (18|LIMIT)|19/.exec(line)?.[0].slice(0, 2)),
      ).to.have.members(['> ', '19']);
      expect(weak.messages).to.include('keeps full marks with 2 planted bugs');

      const strong = await mutate(course(STRONG), language);
      expect(strong.findings).to.deep.equal([]);
      expect(strong.that('not-compiled')).to.deep.equal(language === 'java' ? ['static { }'] : []);
    });
  }

  it('counts only a failure that costs points, in Python', async () => {
    needs('python');
    const unscored =
      '- { name: Shown, call: Age.isAdult, rows: [{ args: [50], returns: true }, { args: [18], returns: true, scored: false }] }\n';
    const free =
      WEAK +
      unscored +
      '- { name: Style, manual: true }\n' +
      row('Free', 18, 'points: 0') +
      row('Void', 18, 'void: true');
    expect((await mutate(course(free))).that('survived')).to.have.length(2);
    const gate = WEAK + row('Gate', 18, 'points: 0') + row('Old', 90, 'requires: Gate');
    expect((await mutate(course(gate))).that('survived')).to.deep.equal([]);
    expect(
      (await mutate(course(WEAK + row('Fine', 18, 'points: 0, penalty: 1')))).that('survived'),
    ).to.deep.equal([]);
  });

  it("stops at the first catch, and tries a neighbour's catcher first, in Python", async () => {
    needs('python');
    const tried: string[][] = [];
    const watching = meddling((exercise, submission, hooks) => {
      const names: string[] = [];
      tried.push(names);
      return [
        exercise,
        submission,
        { ...hooks, onPart: (name, ...rest) => (names.push(name), hooks!.onPart!(name, ...rest)) },
      ];
    });
    const { mutants } = await mutate(course(STRONG), 'python', watching);
    expect(tried.map((names) => names.at(-1))).to.deep.equal(
      mutants.map(({ caughtBy }) => caughtBy),
    );
    expect(tried.slice(1).map(([first]) => first)).to.deep.equal(
      mutants.slice(0, -1).map(({ caughtBy }) => caughtBy),
    );
  });

  it('never counts an ungraded mutant as caught, in Python', async () => {
    needs('python');
    const failing = meddling((exercise, submission, hooks) => [
      exercise,
      { ...submission, problem: 'It was lost.' },
      hooks,
    ]);
    const { mutants, that, findings } = await mutate(course(STRONG), 'python', failing);
    expect(that('ungraded')).to.have.length(mutants.length).and.not.be.empty;
    expect(findings.map(({ kind }) => kind)).to.deep.equal(mutants.map(() => 'ungraded'));
  });

  it('plants nothing in a Python reference that is already wrong', async () => {
    needs('python');
    const { mutants, messages } = await mutate(
      course(STRONG, { 'solutions/sample/python/age.py': PYTHON.replace('18', '21') }),
    );
    expect(mutants).to.deep.equal([]);
    expect(messages).to.include('must get full marks first');
  });

  it('prints diffs, and marks that outlast edits elsewhere in the Python file', async () => {
    needs('python');
    const cwd = course(WEAK);
    const words = ['verify', '--mutate', '--language', 'python'];
    const { status, stdout, stderr } = await katabook(words, { cwd });
    expect(status).to.equal(0);
    expect(stdout)
      .to.include('-    return age >= 18\n+    return age > 18\n')
      .and.include('Planted bugs caught:        3 of 5')
      .and.not.include('java');
    expect(stderr)
      .to.include('Planting 5 bugs')
      .and.include('Warning: sample: the python reference keeps full marks');

    const marks = stdout.match(/^- file:[^]*?reason:$/gm)!;
    writeFiles(cwd, { [MARKS]: marks.join('\n') });
    const refused = await katabook(words, { cwd });
    expect([refused.status, refused.stdout]).to.deep.equal([2, '']);
    expect(refused.stderr).to.include(`${MARKS}:5`).and.include('Say in "reason"');

    writeFiles(cwd, {
      [MARKS]: marks.map((mark) => `${mark} The statement leaves 18 open.\n`).join(''),
      'solutions/sample/python/age.py': `"""Ages."""\n\n\n${PYTHON.replace('\n    ', '\n\t# By law.\n\t')}`,
    });
    const marked = await katabook([...words, '--strict', '--json'], { cwd });
    expect(marked.status, marked.stderr).to.equal(0);
    expect(
      marked
        .json()
        .exercises[0].mutation[0].mutants.filter(
          ({ status }: { status: string }) => status === 'harmless',
        ),
    ).to.have.length(2);
  });

  it('reports a mark that fits nothing, or whose mutant is caught, in Python', async () => {
    needs('python');
    const marks = `
      - { file: age.py, in: is_adult, from: return age >= 18, to: [return age > 18, return age > 81], reason: Open. }
      - { file: age.py, in: is_child, reason: A demo. }
      - { file: Age.java, in: gone, reason: Not tried this time. }
      - { file: age.rb, reason: No such language. }`;
    const { findings, messages, that } = await mutate(course(STRONG, { [MARKS]: marks }));
    expect(findings).to.have.length(4);
    expect(that('harmless')).to.deep.equal([]);
    expect(messages)
      .to.include(`${MARKS}:1: this mark is stale. "Birthday" catches`)
      .and.include(`${MARKS}:1: this mark is stale. There is no such mutant`)
      .and.include('in is_child of age.py')
      .and.include('in age.rb');
  });

  it('lets one mark excuse a whole Python function, and no other', async () => {
    needs('python');
    const { that } = await mutate(
      course(STRONG, {
        'solutions/sample/python/age.py': `${PYTHON}def demo():\n    print()\ndef demo_two():\n    input()\n`,
        [MARKS]: '- { file: age.py, in: demo, reason: It is not marked. }',
      }),
    );
    expect([that('harmless').length, that('survived').length]).to.deep.equal([1, 1]);
  });

  for (const [marks, message] of [
    ['file: age.py', 'should be a list'],
    ['- { file: age.py, form: a, to: b, reason: c }', 'Did you mean "from"'],
    ['- { file: age.py, from: a, reason: c }', 'needs both'],
  ]) {
    it(`refuses the mark ${marks}`, async () => {
      const { status, stderr } = await katabook(['verify', '--mutate'], {
        cwd: course(WEAK, { [MARKS]: marks }),
      });
      expect(status).to.equal(2);
      expect(stderr).to.include(`${MARKS}:1`).and.include(message);
    });
  }

  it('refuses a language that no exercise has', async () => {
    const { status, stderr } = await katabook(['verify', '--language', 'cobol'], {
      cwd: course(WEAK),
    });
    expect(status).to.equal(2);
    expect(stderr).to.include('no language "cobol"');
  });
});
