import { expect } from 'chai';
import { once } from 'node:events';
import { chmodSync, copyFileSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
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

  it('has no way to a listener of ours', async () => {
    needs('python');
    const listener = createServer((socket) => socket.destroy());
    own.later(() => listener.close());
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    const connect = python(`import socket
print(socket.socket().connect_ex(('127.0.0.1', ${(listener.address() as AddressInfo).port})))`);
    expect((await run(await openSandbox({ isolate: false }), connect)).stdout).to.equal('0\n');
    for (const output of await inEachWay(connect)) expect(output).to.equal('111\n');
  });

  it("shows nothing of another guest's", async () => {
    const other = await own.start(sandbox, shell('echo mine >a; echo ready; read a'));
    await said(other);
    const { stdout } = await run(sandbox, shell('ls -A; echo /proc/[0-9]*'));
    expect(stdout).to.equal('/proc/1 /proc/2\n');
  });

  it('refuses user namespaces and memory that no reading would show', async () => {
    needs('python');
    const script = `import ctypes
libc = ctypes.CDLL(None)
print(libc.unshare(0x10000000), libc.memfd_create(b'a', 0), libc.shmget(0, 4096, 0o1600))`;
    for (const output of await inEachWay(python(script))) expect(output).to.equal('-1 -1 -1\n');
  });

  it("runs Python's pools of processes", async () => {
    needs('python');
    const script = 'import multiprocessing as m; print(m.Pool(2).map(abs, [-1, -2]))';
    expect((await run(sandbox, python(script))).stdout).to.equal('[1, 2]\n');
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

  it('hides a course inside a runtime, but not a runtime inside the course', async () => {
    const folder = own.folder({
      a: '',
      'class.zip': 'secret',
      'course/answers': '',
      'course/tools/jdk/b': '',
    });
    symlinkSync('course', join(folder, 'alias'));
    const box = await openSandbox({ hide: ['alias', 'class.zip'].map((n) => join(folder, n)) });
    const readable = [folder, join(folder, 'course'), join(folder, 'course/tools/jdk')];
    expect(await filesSeen(box, folder, readable)).to.eql(['./a', './course/tools/jdk/b']);
    const script = `cat ${folder}/class.zip; touch ${folder}/course/new`;
    expect(await run(box, shell(script, readable))).to.include({ stdout: '', code: 1 });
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

  it('runs a runtime that only the grader may read', async () => {
    const folder = own.folder({ 'private/lib/a': '' });
    chmodSync(join(folder, 'private'), 0o700);
    const readable = [folder, join(folder, 'private/lib')];
    expect(await filesSeen(sandbox, folder, readable)).to.eql(['./private/lib/a']);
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
