import { expect } from 'chai';
import fc from 'fast-check';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GraderFault } from '../../graders/model/errors';
import { openSandbox } from '../../graders/sandbox';
import { Child } from '../../graders/sandbox/child';
import { parsePs, PsTree } from '../../graders/sandbox/host/ps-tree';
import { profile, sandboxExecSandboxes } from '../../graders/sandbox/host/sandbox-exec';
import { probe } from '../../graders/sandbox/probe';
import { viewOf } from '../../graders/sandbox/view';
import { needs } from '../support/needs';
import { finish, LIMITS, markedSleep, scope, shell, until } from './support';

describe('limits alone', () => {
  needs('linux');
  const own = scope();
  const open = () => openSandbox({ isolate: false });

  it('stop a flood of files', async () => {
    const flood = 'for a in 1 2 3 4 5 6; do head -c 1000000 /dev/zero >$a; done; read a';
    const guest = await own.start(await open(), shell(flood));
    await until(async () => !(await guest.usage()));
    expect((await guest.exited).signal).to.equal('SIGXFSZ');
  });

  it('do not wait on a pipe that an escaped child holds', async () => {
    const folder = own.folder();
    const escape = `(cd ${folder}; setsid sh -c 'echo $$ >pid; exec sleep 60' &)
      until [ -s ${folder}/pid ]; do sleep 0.01; done; echo last`;
    const result = await finish(await own.start(await open(), shell(escape)));
    // This throws unless the child is still there.
    process.kill(Number(readFileSync(join(folder, 'pid'), 'utf8')), 'SIGKILL');
    expect(result).to.eql({ stdout: 'last\n', stderr: '', code: 0 });
  });

  it('ask for a new guest when one has removed its folder', async () => {
    const guest = await own.start(await open(), shell('rmdir "$PWD"'));
    await guest.exited;
    expect(guest.folder.reset([])).to.equal(false);
  });

  it('name a temporary folder that cannot be used', async () => {
    const absent = join(own.folder(), 'absent');
    own.setEnv('TMPDIR', absent);
    const error = await (await open()).start(shell(''), LIMITS).catch((reason) => reason);
    expect(error).to.be.instanceOf(GraderFault);
    expect(error.message).to.include(absent);
  });
});

// These run the code for macOS on Linux, as far as it goes there.
describe('other systems', () => {
  needs('linux');
  const own = scope();

  async function spawnShell(script: string) {
    const child = await Child.spawn(['/bin/sh', '-c', script], { cwd: '/', env: {}, pipes: 3 });
    own.later(() => child.kill());
    return child;
  }

  it("read both spellings of ps's time", () => {
    const rows = parsePs(
      '  501     1   501  20480   1:02.50 S+  Mon Jan  5 10:00:00 2026\n' +
        '7 501 501 512 1-02:03:04 R Mon Jan  5 10:00:01 2026\n',
    );
    expect(rows.map((row) => [row.pid, row.memoryMB, row.cpuSeconds])).to.eql([
      [501, 20, 62.5],
      [7, 0.5, 93784],
    ]);
  });

  it('measure and kill a process tree through ps', async () => {
    needs('ps');
    const sleeper = markedSleep();
    const child = await spawnShell(`(${sleeper.line} &); setsid ${sleeper.line} & read a`);
    const tree = new PsTree(child.pid);
    await until(() => sleeper.running() === 2);
    await until(async () => (await tree.usage())!.processes === 3);
    expect((await tree.usage())!.memoryMB).to.be.within(0.5, 30);
    await tree.kill();
    expect(sleeper.running()).to.equal(0);
    expect(await tree.usage()).to.equal(undefined);
  });

  it('hand sandbox-exec its profile, and refuse one that confines nothing', async () => {
    const folder = own.folder({ fake: '#!/bin/sh\necho "$1 $2" >"$0.log"; shift 2; exec "$@"\n' });
    const [way] = sandboxExecSandboxes([], join(folder, 'fake'));
    expect(await probe(way!)).to.include('read a file outside');
    const log = readFileSync(join(folder, 'fake.log'), 'utf8');
    expect(log).to.match(/^-p \(version 1\)\n\(deny default\)\n/);
    const work = /file-write\* \(require-all \(subpath "(.*?)"/.exec(log)![1]!;
    expect(work).to.include('katabook-work-');
    expect(existsSync(work)).to.equal(false);
  });

  it('write a profile that cuts hidden folders out of what is shown', () => {
    const root = own.folder({ 'home/.nvm/node': '', 'home/diary': '' });
    const [home, nvm] = [join(root, 'home'), join(root, 'home/.nvm')];
    const text = profile(viewOf([root, home, nvm], [home]), '/w', true);
    expect(
      text.split('\n').filter((line) => line.includes('file-read* file-map-executable')),
    ).to.eql([
      `(allow file-read* file-map-executable (require-all (subpath "${root}") (require-not (subpath "${home}"))))`,
      `(allow file-read* file-map-executable (subpath "${nvm}"))`,
    ]);
    expect(text)
      .to.include('SYS_setsid')
      .and.include('"kern.proc.pid."')
      .and.not.include('pseudo-tty');
    // The last rule that matches wins.
    expect(text.match(/^.*process-info.*$/gm)).to.eql([
      '(deny process-info* nvram*)',
      '(allow signal process-info* mach-priv-task-port (target same-sandbox))',
    ]);
    for (const line of text.split('\n').filter((one) => one.includes('network')))
      expect(line).to.match(/ unix-socket \(subpath "\/w"\)\)\)$/);
    expect(profile(viewOf([], []), '/w', true, true)).to.include('(allow pseudo-tty)');
    expect(profile(viewOf([], []), '/w', false)).not.to.include('SYS_setsid');
  });

  it('write a profile whose shape no path can change', () => {
    const STRING = /"(?:[^"\\]|\\.)*"/gs;
    const profileFor = (name: string) =>
      profile({ rules: [{ path: `/${name}`, shown: true }], links: [] }, '/w', true);
    const piece = fc.constantFrom('"', '\\', ')', '(allow default)', ';', '\n', 'é', ' ', '$&');
    fc.assert(
      fc.property(fc.string({ unit: piece, minLength: 1 }), (name) => {
        const text = profileFor(name);
        expect(text.replace(STRING, 'S')).to.equal(profileFor('a').replace(STRING, 'S'));
        const strings = text.match(STRING)!.map((s) => s.slice(1, -1).replace(/\\(.)/gs, '$1'));
        expect(strings).to.include(`/${name}`);
      }),
      { seed: 1 },
    );
  });
});
