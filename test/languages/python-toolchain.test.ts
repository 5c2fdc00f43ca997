import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect } from 'chai';
import { python } from '../../graders/languages/python';
import { findInterpreter, runPython } from '../../graders/languages/python/interpreter';
import { GraderFault, RuntimeMissing } from '../../graders/model/errors';
import { openSandbox } from '../../graders/sandbox';
import type { Guest, Sandbox } from '../../graders/sandbox/sandbox';
import { needs } from '../support/needs';
import { SETUP, sourcesOf, withEnvironment } from './python-agent';

describe('Python: finding the interpreter', () => {
  needs('python');
  let folder: string;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'katabook-python-'))));
  afterEach(() => rmSync(folder, { recursive: true, force: true }));

  function script(name: string, body: string) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    return join(folder, name);
  }
  const tooOld = (name: string) => script(name, `echo '{"version": "3.8.1"}'`);
  const find = (KATABOOK_PYTHON: string, PATH = folder) =>
    withEnvironment({ KATABOOK_PYTHON, PATH }, findInterpreter).catch((error) => error);

  it('passes over a broken and an old one, and sees through a shim', async () => {
    const real = await findInterpreter();
    script('python3', 'exit 127');
    tooOld('python');
    script('py', `exec '${real.executable}' "$@"`);
    expect(await find('')).to.eql({ ...real, launcher: join(folder, 'py') });
  });

  it('sees through a link and a virtual environment', async () => {
    const real = await findInterpreter();
    await runPython(real.executable, ['-m', 'venv', '--without-pip', join(folder, 'venv')]);
    symlinkSync(join(folder, 'venv', 'bin', 'python'), join(folder, 'python3'));
    expect(await find('')).to.eql({ ...real, launcher: join(folder, 'python3') });
  });

  it('gives the install line when there is none, or only an old one', async () => {
    expect(await find('')).to.be.instanceOf(RuntimeMissing);
    expect((await find('')).message).to.match(/none was found.*install/);
    tooOld('python3');
    expect((await find('')).message).to.match(/3\.9 or later.*only Python 3\.8\.1.*install/);
  });

  it('tries nothing else when KATABOOK_PYTHON is set', async () => {
    const absent = await find(join(folder, 'absent'), process.env.PATH);
    expect(absent).to.be.instanceOf(RuntimeMissing);
    expect(absent.message).to.match(/KATABOOK_PYTHON.*not a Python.*install/);
    expect((await find(tooOld('old'), process.env.PATH)).message).to.contain('is Python 3.8.1');
  });
});

describe('Python: the checker', () => {
  needs('python');
  const broken = (line: number) => sourcesOf({ 'a.py': `${'\n'.repeat(line - 1)}x = = 1\n` });

  async function watched(onStart: (guest: Guest) => unknown) {
    const real = await openSandbox();
    const start: Sandbox['start'] = async (command, limits) => {
      const guest = await real.start(command, limits);
      await onStart(guest);
      return guest;
    };
    return python.open({ name: real.name, start });
  }

  it('keeps nothing of the builds that it has made', async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    setFlagsFromString('--no-expose-gc');
    const toolchain = await watched(() => {});
    const heapAfter = async (builds: number) => {
      for (let count = 0; count < builds; count++)
        await toolchain.build(sourcesOf({ 'a.py': `x = '${'a'.repeat(200_000)}'\n` }), SETUP);
      collect();
      return process.memoryUsage().heapUsed;
    };
    try {
      const before = await heapAfter(3);
      expect((await heapAfter(30)) - before).to.be.below(30 * 200_000);
    } finally {
      await toolchain.close();
    }
  });

  it('stays warm for concurrent builds, and is restarted when killed', async () => {
    const guests: Guest[] = [];
    const toolchain = await watched((guest) => guests.push(guest));
    try {
      const builds = await Promise.all(
        [1, 2, 3].map((line) => toolchain.build(broken(line), SETUP)),
      );
      expect(builds.map(({ errors }) => errors[0].line)).to.eql([1, 2, 3]);
      expect(guests).to.have.length(1);
      await guests[0].close();
      expect((await toolchain.build(broken(4), SETUP)).errors[0].line).to.equal(4);
      expect(guests).to.have.length(2);
    } finally {
      await toolchain.close();
    }
  });

  it('is a fault of ours when it is killed every time', async () => {
    const toolchain = await watched((guest) => guest.close());
    expect(await toolchain.build(broken(1), SETUP).catch((error) => error)).to.be.instanceOf(
      GraderFault,
    );
    await toolchain.close();
  });
});

describe('Python: notation', () => {
  needs('python');
  const { notation } = python;

  it('writes calls as a Python student would', () => {
    expect(notation.code!.call('rook', 'isValidMove', ['1', '2'])).to.equal(
      'rook.is_valid_move(1, 2)',
    );
    expect(['parseHTMLText', 'MAX_SIZE', 'getÉtat'].map(notation.member)).to.eql([
      'parse_html_text',
      'MAX_SIZE',
      'get_état',
    ]);
    expect(notation.code!.call('a', 'toString', [])).to.equal('str(a)');
    expect(notation.code!.call('a', 'hashCode', [])).to.equal('hash(a)');
    expect(notation.code!.call('a', 'equals', ['None'])).to.equal('a == None');
    expect(notation.code!.declare('a', notation.code!.construct('Tile', ['1']))).to.equal(
      'a = Tile(1)',
    );
    expect(notation.run('MindGame', ['4', "it's"])).to.equal("python3 mind_game.py 4 'it'\\''s'");
  });

  it('names the class of a file', () => {
    expect(['src/word_scramble.py', 'MindGame.py'].map(python.classOfFile)).to.eql([
      'WordScramble',
      'MindGame',
    ]);
  });

  it('masks addresses, and no other number', () => {
    expect(python.steady('<A object at 0x7f3a9c2b1d50> at 0xFF')).to.equal(
      '<A object at 0x...> at 0xFF',
    );
  });
});
