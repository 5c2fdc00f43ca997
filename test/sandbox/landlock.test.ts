import { expect } from 'chai';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { grantsOf } from '../../graders/sandbox/landlock/grants';
import { nodeProber, probe } from '../../graders/sandbox/probe';
import type { Sandbox } from '../../graders/sandbox/sandbox';
import { processorOf } from '../../graders/sandbox/syscalls';
import { viewOf } from '../../graders/sandbox/view';
import { needs } from '../support/needs';
import { finish, LANDLOCK, LIMITS, markedSleep, open, python, run, said } from './support';
import { scope, shell, until, waysOf } from './support';

describe('Landlock', () => {
  needs('landlock', 'python');
  const own = scope();
  let sandbox: Sandbox;
  before(async () => (sandbox = await open(LANDLOCK)));

  it('passes the probe in each way, from bash and from Node', async () => {
    for (const way of await waysOf(LANDLOCK))
      expect([await probe(way), await probe(way, nodeProber())]).to.eql([undefined, undefined]);
  });

  it('stops a flood of files', async () => {
    const flood = 'for a in 1 2 3 4 5 6; do head -c 1000000 /dev/zero >$a; done; chmod 0 .; read a';
    const guest = await own.start(sandbox, shell(flood));
    await until(async () => !(await guest.usage()));
    expect((await guest.exited).signal).to.equal('SIGXFSZ');
  });

  it("caps a guest's processes, on their own where it has a user of its own", async () => {
    const script =
      'import resource; print(resource.getrlimit(resource.RLIMIT_NPROC)[1], os.getuid())';
    const shown = { ...python(script), executable: '/usr/bin/python3', readable: [] };
    const [cap, uid] = (await run(sandbox, shown)).stdout.split(' ').map(Number);
    const machine = Number(/\/(\d+)/.exec(readFileSync('/proc/loadavg', 'utf8'))![1]);
    if (process.getuid!() === 0)
      expect([cap, uid > 0]).to.eql([2 * (LIMITS.processes + 4) + 16, true]);
    else expect(cap).to.be.within(2048, machine + 4096);
  });

  it('shows a file that is not granted as absent, as a runtime expects', async () => {
    const file = join(own.folder({ settings: '' }), 'settings');
    expect((await run(sandbox, python(`open('${file}')`))).stderr).to.include('FileNotFoundError');
  });

  it("waits for room in a socket's queue, and serves other calls meanwhile", async () => {
    const script = `from socket import *
import threading
server = socket(AF_UNIX); server.bind('s'); server.listen(0)
clients = [threading.Thread(target=lambda: (c := socket(AF_UNIX), c.connect('s'), c.send(b'a'))) for _ in range(3)]
for client in clients: client.start()
time.sleep(0.1); open('file', 'w')
print(b''.join(server.accept()[0].recv(1) for _ in clients))`;
    expect(await run(sandbox, python(script))).to.include({ stdout: "b'aaa'\n", stderr: '' });
  });

  it('never listens on the network, even with no address', async () => {
    const script = `from socket import *
bare, any = socket(), socket(); bare.listen(); any.bind(('', 0))
print(bare.getsockname()[0][:4], any.getsockname()[0][:4])`;
    expect((await run(sandbox, python(script))).stdout).to.equal('127. 127.\n');
  });

  it('takes the guest with it when the broker is killed', async () => {
    const sleeper = markedSleep();
    const guest = await own.start(sandbox, shell(`setsid ${sleeper.line} & echo $PPID; wait`));
    const broker = Number(await said(guest));
    await until(() => sleeper.running() === 1);
    process.kill(broker, 'SIGKILL');
    expect((await guest.exited).signal).to.equal('SIGKILL');
    expect(sleeper.running()).to.equal(0);
  });

  it('leaves nothing in the temporary folder', async () => {
    const guest = await own.start(sandbox, shell('ls /proc'));
    expect((await finish(guest)).stdout).to.match(/^(\d+\n)+$/);
    await guest.close();
    const { guestPath } = guest.folder;
    expect(
      readdirSync(dirname(guestPath)).filter((name) => name.startsWith(basename(guestPath))),
    ).to.eql([]);
  });

  it('grants what lies beside a hidden folder, and no link', () => {
    const root = own.folder({
      'lib/a': '',
      'src/other/b': '',
      'src/course/c': '',
      'src/course/jdk/d': '',
    });
    symlinkSync('src/course', join(root, 'alias'));
    const at = (...names: string[]) => names.map((name) => join(root, name));
    const { whole, split } = grantsOf(viewOf(at('', 'src/course/jdk'), at('src/course')));
    expect(whole).to.have.members(at('lib', 'src/other', 'src/course/jdk'));
    expect(split).to.eql(at('', 'src'));
  });
});

describe('the numbers of system calls', () => {
  needs('linux', 'cc');
  // ARM64 uses the generic table, which every processor's headers have.
  const HEADERS = {
    arm64: '/usr/include/asm-generic/unistd.h',
    x64: '/usr/include/x86_64-linux-gnu/asm/unistd_64.h',
  };

  for (const [arch, header] of Object.entries(HEADERS).filter(([, path]) => existsSync(path))) {
    it(`are the kernel's on ${arch}`, () => {
      const defined = readFileSync(header, 'utf8').matchAll(
        /^#define __NR(?:3264)?_(\w+)\s+(\d+)/gm,
      );
      const kernel = Object.fromEntries(
        [...defined].map(([, name, number]) => [name, Number(number)]),
      );
      const names = Object.keys(processorOf('x64')!.numbers).filter((name) => name in kernel);
      expect(processorOf(arch)!.numbers).to.eql(
        Object.fromEntries(names.map((name) => [name, kernel[name]])),
      );
    });
  }
});
