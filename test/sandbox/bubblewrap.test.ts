import { expect } from 'chai';
import { chmodSync, copyFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { GraderFault } from '../../graders/model/errors';
import { openSandbox } from '../../graders/sandbox';
import { bubblewrapSandboxes } from '../../graders/sandbox/bubblewrap/bubblewrap';
import type { Sandbox } from '../../graders/sandbox/sandbox';
import { needs } from '../support/needs';
import { bwrap, command, finish, LIMITS, markedSleep, python } from './support';
import { run, said, scope, shell, until } from './support';

describe('bubblewrap', () => {
  needs('bubblewrap');
  const own = scope();
  let sandbox: Sandbox;
  before(async () => (sandbox = await openSandbox()));

  // As root there are two ways, and each must keep these promises.
  async function inEachWay(what: Parameters<typeof run>[1]) {
    const ways = await bubblewrapSandboxes(bwrap!, []);
    return Promise.all(ways.map(async (way) => (await run(way, what)).stdout));
  }

  async function filesSeen(box: Sandbox, folder: string, readable: string[]) {
    const script = `cd ${folder} && find . -exec test -f {} ';' -print | sort`;
    return (await run(box, shell(script, readable))).stdout.split('\n').filter(Boolean);
  }

  it('gives no capabilities and a fixed host name', async () => {
    const script =
      "grep -E '^(Cap(Inh|Prm|Eff|Amb)|NoNewPrivs)' /proc/self/status | cut -f2; uname -n";
    for (const output of await inEachWay(shell(script))) {
      expect(output).to.equal(`${'0000000000000000\n'.repeat(4)}1\nkatabook\n`);
    }
  });

  it('lets a guest write in its working folder alone', async () => {
    const runtime = own.folder({ 'lib/file': '' });
    const script = `for path in / /* /usr/* /etc/* /dev/* /proc/sys/vm/* ${runtime}/*; do
      if [ -w $path ] && [ ! -c $path ] && [ ! -L $path ]; then echo $path; fi; done`;
    for (const output of await inEachWay(shell(script, [runtime]))) {
      expect(output).to.equal('/katabook-work\n');
    }
  });

  it('leads /tmp and /dev/shm into the working folder, under one cap', async () => {
    const script = 'head -c 1500000 /dev/zero >/tmp/a; head -c 1500000 /dev/zero >/dev/shm/b';
    const guest = await own.start(sandbox, shell(script));
    expect((await finish(guest)).stderr).to.include('No space left');
    const sizes = ['a', 'b'].map((name) => guest.folder.read(name)!.length);
    expect(sizes[0]! + sizes[1]!).to.be.within(2_000_000, LIMITS.diskMB * 2 ** 20);
  });

  it('says which input does not fit', async () => {
    const guest = await own.start(sandbox, shell(''));
    const big = { path: 'big.bin', bytes: Buffer.alloc(3_000_000) };
    expect(() => guest.folder.write([big])).to.throw(GraderFault, /big\.bin.*2 MB.*diskMB/);
  });

  it('asks for a new guest when a removed file still takes up room', async () => {
    const script = 'exec 4>a; head -c 1000000 /dev/zero >&4; echo ready; read a';
    const guest = await own.start(sandbox, shell(script));
    await said(guest);
    expect(guest.folder.reset([])).to.equal(false);
  });

  it("shows nothing of another guest's", async () => {
    const other = await own.start(sandbox, shell('echo mine >a; echo ready; read a'));
    await said(other);
    const { stdout } = await run(sandbox, shell('ls -A; echo /proc/[0-9]*'));
    expect(stdout).to.equal('/proc/1 /proc/2\n');
  });

  it('caps the processes of each guest on its own, above the limit', async () => {
    needs('python');
    const script = `made = 0
try:
  for _ in range(100):
    if not os.fork(): time.sleep(30); os._exit(0)
    made += 1
except OSError: pass
print(made); sys.stdin.readline()`;
    const first = Number(await said(await own.start(sandbox, python(script))));
    const second = Number(await said(await own.start(sandbox, python(script))));
    expect(first).to.be.within(2 * LIMITS.processes, 50);
    expect(second).to.equal(first);
  });

  it('reports a kill of the wrapper as a signal, and takes the guest with it', async () => {
    const folder = own.folder({ bwrap: `#!/bin/sh\necho $$ >"$0.pid"\nexec ${bwrap} "$@"\n` });
    const [way] = await bubblewrapSandboxes(join(folder, 'bwrap'), []);
    const sleeper = markedSleep();
    const guest = await own.start(way!, shell(sleeper.line));
    await until(() => sleeper.running() === 1);
    process.kill(Number(readFileSync(join(folder, 'bwrap.pid'), 'utf8')), 'SIGTERM');
    expect(await guest.exited).to.eql({ code: 143, signal: 'SIGTERM' });
    await until(() => sleeper.running() === 0);
  });

  it('shows only what is readable', async () => {
    const folder = own.folder({ 'runtime/a': '', 'one.jar': '', 'course/b': '' });
    const readable = ['runtime', 'one.jar', 'absent'].map((name) => join(folder, name));
    expect(await filesSeen(sandbox, folder, [...readable, '/'])).to.eql([
      './one.jar',
      './runtime/a',
    ]);
  });

  it('hides a folder of the system', async () => {
    const list = shell('ls -A /usr/share');
    expect((await run(sandbox, list)).stdout).not.to.equal('');
    expect((await run(await openSandbox({ hide: ['/usr/share'] }), list)).stdout).to.equal('');
  });

  it('runs a runtime from a private home, through a link, and hides the rest', async () => {
    const homes = own.folder({ 'me/diary': '', 'me/.sdk/17/lib': 'library', shared: '' });
    const home = join(homes, 'me');
    const cat = join(home, '.sdk/17/cat');
    copyFileSync('/bin/cat', cat);
    symlinkSync('17', join(home, '.sdk/current'));
    chmodSync(home, 0o700);
    own.setEnv('HOME', home);
    const box = await openSandbox();

    const current = join(home, '.sdk/current');
    const result = await run(box, command(cat, [join(current, 'lib')], [current]));
    expect(result.stdout).to.equal('library');
    expect(await filesSeen(box, homes, [home])).to.eql([]);
    expect(await filesSeen(box, homes, [homes])).to.eql(['./shared']);
    expect((await run(box, shell('id -u', [current]))).stdout).not.to.equal('0\n');
  });

  it('gives each guest of root a user of its own', async () => {
    const ask = async () => (await run(sandbox, shell('id -un; id -u'))).stdout.split('\n');
    const [[name, first], [, second]] = [await ask(), await ask()];
    expect(name).to.equal('katabook');
    expect(new Set([first, second, `${process.getuid!()}`]).size).to.equal(
      process.getuid!() === 0 ? 3 : 1,
    );
  });
});
