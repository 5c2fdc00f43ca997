// Small submissions, graded through the whole engine.

import { expect } from 'chai';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { readExercise } from '../../graders/course/exercise';
import { Grader } from '../../graders/engine/grader';
import { python } from '../../graders/languages/python';
import { findInterpreter } from '../../graders/languages/python/interpreter';
import type { Sandbox } from '../../graders/sandbox/sandbox';
import { type Files, folderWith } from '../support/files';
import { courseWith, grade, sharedGrader, statuses, submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import { SETUP } from './python-agent';

const rows = (call: string, ...pairs: [args: unknown[], returns: unknown][]) => ({
  name: call,
  call,
  rows: pairs.map(([args, returns]) => ({ args, returns })),
});
const gradeOn = (files: Files, cases: object[], more = {}) =>
  grade(files, { cases: stringify(cases), ...more });
const asksFor = (file: string) => ({ exercise: `languages: { python: { files: [${file}] } }` });

const DAYS = {
  'days.py': `
    import calendar
    def february(year):
        if year % 4 == 0: calendar.mdays[2] = 29
        return calendar.mdays[2]`,
};
const FEBRUARY = rows('Days.february', [[2024], 29], [[2023], 28]);
const ADD = 'def add(a, b): return a + b\n';
const ADDS = rows('Calc.add', [[1, 2], 3]);

describe('Grading Python', () => {
  needs('python');
  it('keeps the objects that a file builds at its top level', async () => {
    const text = `
      class Unit:
          table = {}
          def __init__(self, name, metres): Unit.table[name] = metres
          def factor(name): return Unit.table[name]
      Unit("km", 1000)`;
    const result = await gradeOn({ 'units.py': text }, [rows('Unit.factor', [['km'], 1000])]);
    expect([statuses(result), result.notes]).to.eql([['passed'], []]);
  });

  it('starts each row with a fresh standard library', async () => {
    expect(statuses(await gradeOn(DAYS, [FEBRUARY]))).to.eql(['passed', 'passed']);
  });

  it('takes nothing for an import that is never used, and notes it', async () => {
    const files = { 'calc.py': `from turtle_helpers import width\n${ADD}print(add(1, 1))\n` };
    const result = await gradeOn(files, [ADDS, { name: 'Runs', run: 'calc', stdout: '2' }]);
    expect(statuses(result)).to.eql(['passed', 'passed']);
    expect(result.notes).to.have.length(1);
    expect(result.notes[0]).to.contain('calc.py:1 imports something that was not found');
  });

  it('lets one driver run a script, and another only use its functions', async () => {
    const fixtures = {
      'runs.py': 'import calc\n',
      'uses.py': 'from calc import add\nprint(add(2, 2))\n',
    };
    const cases = [
      { name: 'Runs', run: { file: 'runs.py' }, stdin: '7\n', stdout: '8' },
      { name: 'Uses', run: { file: 'uses.py' }, stdout: '4' },
    ];
    const result = await gradeOn({ 'calc.py': `${ADD}print(add(int(input()), 1))\n` }, cases, {
      fixtures,
    });
    expect(statuses(result)).to.eql(['passed', 'passed']);
  });

  it('tells a tuple from a list, and names both', async () => {
    const files = {
      'pairs.py': 'def evens(numbers): return tuple(n for n in numbers if n % 2 == 0)',
    };
    const result = await gradeOn(files, [rows('Pairs.evens', [[[1, 2, 4]], [2, 4]])]);
    expect(statuses(result)).to.eql(['failed']);
    expect(result.cases[0].parts[0].message).to.match(/list.*tuple/);
  });

  it('leaves newer syntax to a person, unless it is in a file that nothing uses', async function () {
    const { version } = await findInterpreter();
    if (Number(version.split('.')[1]) >= 14) this.skip();
    const newer = 'def greet(name): return t"Hello {name}"\n';
    const { status, reason } = await gradeOn({ 'calc.py': ADD + newer }, [ADDS]);
    expect(status).to.equal('ungraded');
    expect(reason).to.contain('calc.py:2 uses Python 3.14 syntax').and.contain(version);
    const stray = await gradeOn(
      { 'calc.py': ADD, 'scratch.py': newer },
      [ADDS],
      asksFor('calc.py'),
    );
    expect(statuses(stray)).to.eql(['passed']);
  });

  it("lays a student's data file beside the code", async () => {
    const files = {
      'words.py': 'def count(): return len(open("stop.txt").read().split())',
      'stop.txt': 'a an the',
    };
    expect(statuses(await gradeOn(files, [rows('Words.count', [[], 3])]))).to.eql(['passed']);
  });

  it('starts a child from a file that declared another encoding', async () => {
    const text = `#!/usr/bin/python3\n# -*- coding: latin-1 -*-\nimport multiprocessing
def greet(): print("caf\xe9")
if __name__ == "__main__": multiprocessing.get_context("spawn").Process(target=greet).start()\n`;
    const cases = [{ name: 'Runs', run: 'hello', stdout: 'café', limits: { seconds: 10 } }];
    const result = await gradeOn({ 'hello.py': Buffer.from(text, 'latin1') }, cases);
    expect(statuses(result)).to.eql(['passed']);
  });

  it('imports a module that a case puts over a source', async () => {
    const files = {
      'calc.py': 'from rate import RATE\ndef rate(): return RATE',
      'rate.py': 'RATE = 1',
    };
    const replaced = {
      ...rows('Calc.rate', [[], 2]),
      name: 'Replaced',
      inputs: { 'rate.py': 'RATE = 2' },
    };
    const result = await gradeOn(files, [replaced, rows('Calc.rate', [[], 1])]);
    expect(statuses(result)).to.eql(['passed', 'passed']);
  });

  it("gives no say to a student's bytecode, or settings for Python and pytest", async () => {
    needs('pytest');
    const folder = folderWith({ 'fractions.py': 'def Fraction(a, b): return 1' });
    const { executable } = await findInterpreter();
    execFileSync(executable, ['-I', '-m', 'compileall', '-b', folder]);
    const files = {
      'calc.py': 'import fractions\ndef half(): return float(fractions.Fraction(1, 2))',
      'fractions.pyc': readFileSync(join(folder, 'fractions.pyc')),
      'conftest.py': 'def pytest_pyfunc_call(pyfuncitem): return True',
      'sitecustomize.py': 'raise SystemExit',
      'pytest.ini': '[pytest]\naddopts = --collect-only',
      'tox.ini': '[pytest]\npython_functions = none',
      'setup.cfg': '[tool:pytest]\npython_functions = none',
      'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-k nothing"',
    };
    const result = await gradeOn(
      files,
      [
        rows('Calc.half', [[], 0.5]),
        { name: 'Suite', suite: { python: { file: 'test_calc.py' } } },
      ],
      {
        ...asksFor('calc.py'),
        fixtures: {
          'test_calc.py':
            'import calc\ndef test_half(): assert calc.half() == 0.5\ndef test_whole(): assert calc.whole == 1',
        },
        course: { 'solutions/sample/python/calc.py': 'whole = 1\ndef half(): return 0.5' },
      },
    );
    expect(statuses(result)).to.eql(['passed', 'passed', 'not-found']);
  });

  it('does not charge the code for the forks that a check asks for', async () => {
    const script = 'for (let n = 0; n < 200; n++) { fresh(); Calc.add(n, n); }';
    const cases = [{ name: 'Often', script, stdout: '', limits: { seconds: 0.2 } }];
    expect(statuses(await gradeOn({ 'calc.py': ADD }, cases))).to.eql(['passed']);
  });

  it("names pytest's version", async () => {
    needs('pytest');
    const toolchain = await sharedGrader().toolchain(python);
    expect(await toolchain.framework(SETUP)).to.match(/^pytest \d+\.\d+/);
  });

  it('starts a process for each fresh state where there is no fork', async () => {
    let servers = 0;
    class WithoutFork extends Grader {
      override async sandbox(): Promise<Sandbox> {
        const real = await super.sandbox();
        const start: Sandbox['start'] = (command, limits) => {
          if (command.args.some((arg) => arg.includes('.server '))) servers++;
          const args = command.args.map((arg) =>
            arg.replace(/^import sys;/, 'import os, sys; del os.fork, os.register_at_fork;'),
          );
          return real.start({ ...command, args }, limits);
        };
        return { name: real.name, start };
      }
    }
    const script = 'Days.february(2024); fresh(); console.log(Days.february(2023));';
    const cases = stringify([FEBRUARY, { name: 'Fresh', script, stdout: '28' }]);
    const exercise = await readExercise(courseWith({ ...asksFor('days.py'), cases }), 'sample');
    const grader = new WithoutFork();
    try {
      // The second time, the first one's requests are there to be replayed.
      for (const round of [1, 2]) {
        const result = await grader.grade(exercise, submissionOf(DAYS));
        expect(statuses(result)).to.eql(['passed', 'passed', 'passed']);
        expect(servers).to.be.at.least(4 * round);
      }
    } finally {
      await grader.close();
    }
  });
});
