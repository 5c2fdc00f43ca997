import { expect } from 'chai';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { findInterpreter } from '../../graders/languages/python/interpreter';
import { call, expectScore, gradeCases, inEachLanguage, onDisk, partsOf } from '../faults/support';
import { withEnvironment } from '../faults/support';
import { folderWith } from '../support/files';
import { needs, needsFramework } from '../support/needs';
import { isRunning, sample, startKatabook, until } from './support';

inEachLanguage('A guest on Windows', (language) => {
  const parent = sample(language.file('Parent'));
  const hog = language.sample('Hog');
  const works = (method: string, args: unknown[], limits: object) =>
    call(`Hog.${method}`, args, 1, { limits });

  function noteOfGuest() {
    const path = join(folderWith(), 'note.txt');
    const read = () =>
      /^(\d+) (\d+) (.+)\r?\n/.exec(existsSync(path) ? readFileSync(path, 'utf8') : '');
    const pids = () => read()!.slice(1, 3).map(Number);
    return { path, read, pids, isGone: () => !pids().some(isRunning) && !existsSync(read()![3]!) };
  }

  it('is held to its time and memory, and its child ends with it (quick)', async () => {
    const note = noteOfGuest();
    const result = await gradeCases({ ...hog, ...parent }, [
      works('spin', [20_000], { seconds: 0.4 }),
      works('heap', [300], { memoryMB: 48, seconds: 20 }),
      works('heap', [32], { memoryMB: 48, seconds: 20 }),
      call('Parent.leaveChild', [note.path, 0], 1, { limits: { seconds: 20 } }),
    ]);
    expectScore(result, '2/4', ['timeout', 'memory', 'passed', 'passed']);
    expect(partsOf(result)[0]!.message).to.match(/0\.4 s of processor time/);
    await until(note.isGone);
  });

  it('is held to its processes and threads', async () => {
    const limits = { processes: 2, seconds: 40, memoryMB: 1024 };
    const threads = language.pick({ java: 80, typescript: 24, python: 40 });
    const result = await gradeCases({ ...hog, ...parent }, [
      call('Parent.children', [4], 1, { limits }),
      works('threads', [threads], limits),
      works('threads', [2], limits),
    ]);
    expectScore(result, '1/3', ['limit', 'limit', 'passed']);
  });

  it('ends with its child, and its folder goes, when the grader is killed', async () => {
    const note = noteOfGuest();
    const waits = call('Parent.leaveChild', [note.path, 120], 1, { limits: { seconds: 60 } });
    const { child } = startKatabook([...onDisk(language, parent, [waits]).args, '--no-sandbox']);
    try {
      await until(note.read, 240);
      expect(note.pids().map(isRunning)).to.eql([true, true]);
    } finally {
      child.kill('SIGKILL');
    }
    await until(note.isGone);
  });

  it("runs an instructor's suite", async () => {
    needsFramework(language.id);
    const [source, file, test] = language.pick({
      java: [
        'class Sum { static int one() { return 1; } }',
        'SumTest.java',
        `import org.junit.jupiter.api.*;
        class SumTest {
          @Test void isOne() { Assertions.assertEquals(1, Sum.one()); }
          @Test void isTwo() { Assertions.assertEquals(2, Sum.one()); }
        }`,
      ],
      typescript: [
        'export const one = () => 1;',
        'sum.test.ts',
        `import { expect } from 'chai';
        import { one } from './Sum';
        it('is one', () => expect(one()).to.equal(1));
        it('is two', () => expect(one()).to.equal(2));`,
      ],
      python: [
        'def one():\n    return 1\n',
        'test_sum.py',
        'from sum import one\ndef test_one(): assert one() == 1\ndef test_two(): assert one() == 2\n',
      ],
    });
    const files = { [language.file('Sum')]: source };
    const result = await gradeCases(files, [{ suite: { [language.id]: { file } } }], {
      fixtures: { [file]: test },
      course: { [`solutions/sample/${language.id}/${language.file('Sum')}`]: source },
    });
    expectScore(result, '0.5/1', ['passed', 'failed']);
  });

  it('may have a helper named like a device, and files that Windows cannot name', async () => {
    const files = language.pick<Record<string, string>>({
      java: {
        'Sum.java': 'class Sum { static int one() { return Aux.one(); } }',
        'Aux.java': 'class Aux { static int one() { return 1; } }',
      },
      typescript: {
        'Sum.ts': "export { one } from './aux';",
        'aux.ts': 'export const one = () => 1;',
      },
      python: { 'sum.py': 'from aux import one\n', 'aux.py': 'def one():\n    return 1\n' },
    });
    const others = {
      'notes 10:30.txt': 'a',
      'why?.txt': 'b',
      [`${'long/'.repeat(7)}${'n'.repeat(220)}.txt`]: 'c',
    };
    const exercise = JSON.stringify({
      languages: { [language.id]: { files: [language.file('Sum')] } },
    });
    expectScore(
      await gradeCases({ ...files, ...others }, [call('Sum.one', [], 1)], { exercise }),
      '1/1',
    );
  });
});

describe('Python on Windows', () => {
  needs('python');

  it("is found as py, and where it cannot be opened, as the Store's cannot", async () => {
    const { executable } = await findInterpreter();
    const environment = folderWith();
    execFileSync(executable, ['-m', 'venv', '--without-pip', environment]);
    const [PATH, py] = [join(environment, 'Scripts'), join(environment, 'Scripts', 'py.exe')];
    renameSync(join(PATH, 'python.exe'), py);

    const fs = require('node:fs');
    const { statSync } = fs;
    fs.statSync = (path: string, options: object) => {
      if (path !== py) return statSync(path, options);
      throw Object.assign(new Error('permission denied'), { code: 'EACCES' });
    };
    const found = await withEnvironment({ PATH }, findInterpreter).finally(
      () => (fs.statSync = statSync),
    );
    expect(found).to.include({ launcher: py, executable });
  });

  it('is stopped in one long operation, which keeps its meter silent', async () => {
    const files = { 'power.py': 'def big(n):\n    return (7 ** n) % 2\n' };
    const result = await gradeCases(files, [
      call('Power.big', [90_000_000], 1, { limits: { seconds: 0.5 } }),
    ]);
    expectScore(result, '0/1', ['timeout']);
    expect(partsOf(result)[0]!.message).to.match(/processor time/);
  });

  it("has a child's memory counted", async () => {
    const child = "import time; block = b'x' * (300 << 20); time.sleep(20)";
    const files = {
      'big.py': `import subprocess, sys\ndef run():\n    return subprocess.call([sys.executable, '-c', "${child}"])\n`,
    };
    const limits = { memoryMB: 48, seconds: 20 };
    expectScore(await gradeCases(files, [call('Big.run', [], 0, { limits })]), '0/1', ['memory']);
  });

  it('is left ungraded where it reads a file that Windows cannot name', async () => {
    const files = {
      'log.py': "def read():\n    return open('at 10:30.txt').read()\n",
      'at 10:30.txt': 'a',
    };
    const { status, reason } = await gradeCases(files, [call('Log.read', [], 'a')]);
    expect(status).to.equal('ungraded');
    expect(reason).to.include('Windows cannot hold a file named at 10:30.txt');
  });

  it('writes files with CRLF, which count as lines', async () => {
    const files = {
      'save.py': "with open('out.txt', 'w') as file:\n    file.write('é\\nb\\n')\nprint('ü')\n",
    };
    const cases = [{ run: 'Save', stdout: 'ü\n', writes: { 'out.txt': 'é\nb\n' } }];
    expectScore(await gradeCases(files, cases), '1/1');
  });
});
