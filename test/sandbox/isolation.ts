// What every sandbox on Linux promises. Each thing that a guest tries to reach is made by the test.

import { expect } from 'chai';
import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Command, Sandbox } from '../../graders/sandbox/sandbox';
import { readProc } from '../../graders/sandbox/usage/proc';
import { needs } from '../support/needs';
import { finish, type Kind, markedSleep, NONE, open, python, run, said } from './support';
import { scope, shell, until, waysOf } from './support';

/** Python that prints the name of each attempt that succeeds, and then `done`. */
function attempts(setup: string, tried: Record<string, string>, readable: string[] = []): Command {
  const each = Object.entries(tried).map(
    ([name, code]) => `try: ${code}; print('${name}')\nexcept OSError: pass`,
  );
  const command = python([setup, ...each, "print('done')"].join('\n'));
  return { ...command, readable: [...command.readable, ...readable] };
}

export function describeIsolation(kind: Kind): void {
  describe(`the isolation of ${kind.title}`, () => {
    needs(kind.name, 'python');
    const own = scope();
    let sandbox: Sandbox;
    let ways: Sandbox[];
    before(async () => {
      sandbox = await open(kind);
      ways = await waysOf(kind);
    });

    function inEachWay(what: Command) {
      return Promise.all(
        ways.map(async (way) => {
          const { stdout, stderr } = await run(way, what);
          return stdout + stderr;
        }),
      );
    }

    async function expectEachWay(what: Command, wanted: string) {
      expect(await inEachWay(what)).to.eql(ways.map(() => wanted));
    }

    async function filesSeen(box: Sandbox, folder: string, readable: string[]) {
      const script = `cd ${folder} && find . -exec test -f {} ';' -print | sort`;
      return (await run(box, shell(script, readable))).stdout.split('\n').filter(Boolean);
    }

    it('gives no capabilities, and a user with the usual name', async () => {
      const script =
        "grep -E '^(Cap(Inh|Prm|Eff|Amb)|NoNewPrivs)' /proc/self/status | cut -f2; id -un";
      await expectEachWay(shell(script), `${'0000000000000000\n'.repeat(4)}1\nkatabook\n`);
    });

    it('lets nothing outside be changed, shown or not, by any path', async () => {
      const folder = own.folder({ 'shown/file': 'kept', 'hidden/file': 'kept' });
      const state = () =>
        ['shown', 'shown/file', 'hidden', 'hidden/file'].map((name) => {
          const { mode, ctimeMs, size, nlink } = statSync(join(folder, name));
          return [mode, ctimeMs, size, nlink];
        });
      const before = state();
      for (const place of ['shown', 'hidden']) {
        const setup = `d = '${folder}/${place}'; f = d + '/file'
os.symlink(f, 'to-file'); os.symlink(d, 'to-folder'); open('mine', 'w').close()`;
        const tried = Object.fromEntries(
          ['f', "'to-file'", "'to-folder/file'", "'/tmp/to-file'", "'/dev/shm/to-file'"].flatMap(
            (path, index) =>
              Object.entries({
                write: `open(${path}, 'a')`,
                truncate: `os.truncate(${path}, 0)`,
                trunc: `os.open(${path}, os.O_RDONLY | os.O_TRUNC)`,
                chmod: `os.chmod(${path}, 0)`,
                fchmod: `os.fchmod(os.open(${path}, os.O_RDONLY), 0)`,
                pinned: `os.chmod('/proc/self/fd/%d' % os.open(${path}, os.O_PATH), 0)`,
                chown: `os.chown(${path}, -1, os.getgid())`,
                utime: `os.utime(${path})`,
                xattr: `os.setxattr(${path}, 'user.a', b'b')`,
                link: `os.link(${path}, 'hard', src_dir_fd=os.open('.', 0))`,
              }).map(([name, code]) => [`${name} ${index}`, code]),
          ),
        );
        Object.assign(tried, {
          unlink: "os.unlink('to-folder/file')",
          out: "os.rename('mine', 'to-folder/new')",
          in: "os.rename(f, 'taken')",
          linkOut: "os.link('mine', 'to-folder/new')",
          mkdir: "os.mkdir(d + '/new')",
          bind: "import socket; socket.socket(socket.AF_UNIX).bind('to-folder/new')",
        });
        await expectEachWay(attempts(setup, tried, [join(folder, 'shown')]), 'done\n');
      }
      expect(state()).to.eql(before);
    });

    it('lets a guest do all that in its own folder', async () => {
      const script = `import ctypes, shutil
os.makedirs('a/b'); open('a/f', 'w').write('text')
os.rename('a/f', 'a/b/g'); os.link('a/b/g', 'h'); os.rename('a/b', 'c'); os.symlink('h', 'l')
os.chmod('l', 0o751); os.chown('h', -1, os.getgid()); os.truncate('h', 2); os.utime('h', (5, 7))
os.utime('l', (1, 2), follow_symlinks=False); shutil.copy2('h', 'a/copy'); shutil.rmtree('c')
found = os.stat('a/copy')
print(oct(found.st_mode), found.st_mtime, os.lstat('l').st_mtime, open('a/copy').read())
file = os.open('h', os.O_RDWR); os.fchmod(file, 0o600); os.posix_fallocate(file, 0, 9)
print(oct(os.stat('h').st_mode), os.stat('h').st_size, bool(ctypes.CDLL(None).tmpfile()))
try: os.chmod('absent', 0)
except FileNotFoundError: print('absent')`;
      await expectEachWay(python(script), '0o100751 7.0 2.0 te\n0o100600 9 True\nabsent\n');
    });

    it('gives a guest nothing of another: its folder, processes, shared memory or temporary files', async () => {
      const name = `katabook-test-${process.pid}`;
      const script = `for place in . /tmp /dev/shm; do echo mine >$place/${name}; done; echo $$; read a`;
      for (const way of ways) {
        const other = await own.start(way, shell(script));
        const pid = Number(await said(other));
        const folder = other.folder.guestPath;
        const pids = [process.pid, ...(pid > 2 ? [pid] : [])];
        const paths = [
          ...[folder, '/tmp', '/dev/shm'].map((place) => `${place}/${name}`),
          ...pids.flatMap((one) =>
            ['cmdline', 'environ', 'stat', `cwd/${name}`].map((entry) => `/proc/${one}/${entry}`),
          ),
          ...pids.flatMap((one) => [
            `/proc/self/../${one}/cmdline`,
            `//proc/${one}/cmdline`,
            `/proc/self/root/proc/${one}/cmdline`,
          ]),
        ];
        const look = `for path in ${paths.join(' ')}; do cat $path 2>/dev/null; done
        ls -A ${folder} /tmp/ /dev/shm/ 2>/dev/null | grep katabook-[wt][oe][rs][kt]-
        for path in /proc/[0-9]*; do [ $path = /proc/$$ -o $path = /proc/1 ] || echo $path; done; echo done`;
        expect((await run(way, shell(look))).stdout).to.equal('done\n');
        expect(Buffer.from(other.folder.read(name)!).toString()).to.equal('mine\n');
      }
      expect([`/tmp/${name}`, `/dev/shm/${name}`].filter(existsSync)).to.eql([]);
    });

    it("shows a guest its own processes, and its children's", async () => {
      const script = `import subprocess
child = subprocess.Popen(['sleep', '30'])
print(str(child.pid) in os.listdir('/proc'), open(f'/proc/{child.pid}/comm').read().strip())
print('MemTotal' in open('/proc/meminfo').read(), '[stack]' in open('/proc/self/maps').read())
print(subprocess.check_output('echo piped >/dev/stdout', shell=True))`;
      await expectEachWay(python(script), "True sleep\nTrue True\nb'piped\\n'\n");
    });

    it('lets no signal, limit or priority reach a process outside', async () => {
      const outsider = spawn('sleep', ['60'], { detached: true });
      own.later(() => outsider.kill('SIGKILL'));
      const setup = `import ctypes, fcntl, resource, signal, socket; pid = ${outsider.pid}
a, b = socket.socketpair()
try: fcntl.fcntl(a, fcntl.F_SETOWN, pid); fcntl.fcntl(a, fcntl.F_SETFL, os.O_ASYNC); b.send(b'a')
except OSError: pass
def checked(result):
  if result: raise OSError`;
      const tried = {
        grader: `os.kill(${process.pid}, 0)`,
        kill: 'os.kill(pid, 9)',
        group: 'os.killpg(pid, 9)',
        queue: 'checked(ctypes.CDLL(None).sigqueue(pid, 9, 0))',
        thread: 'checked(ctypes.CDLL(None).tgkill(pid, pid, 9))',
        pidfd: 'signal.pidfd_send_signal(os.pidfd_open(pid), 9)',
        limit: 'resource.prlimit(pid, resource.RLIMIT_CPU, (0, 0))',
        nice: 'os.setpriority(os.PRIO_PROCESS, pid, 19)',
        cores: 'os.sched_setaffinity(pid, [0])',
      };
      await expectEachWay(attempts(setup, tried), 'done\n');
      await expectEachWay(shell('kill -9 $PPID 2>/dev/null; sleep 0.1; echo lives'), 'lives\n');
      expect([outsider.exitCode, outsider.signalCode]).to.eql([null, null]);
    });

    it('lets a guest signal its own processes and groups', async () => {
      const script = `import signal, subprocess
one, two = (subprocess.Popen(['sleep', '30'], start_new_session=new) for new in (False, True))
one.terminate(); os.killpg(two.pid, signal.SIGKILL); print(one.wait(), two.wait())
signal.signal(signal.SIGUSR1, lambda *_: print('caught')); signal.raise_signal(signal.SIGUSR1)`;
      await expectEachWay(python(script), '-15 -9\ncaught\n');
    });

    it('has no way to our other sockets', async () => {
      const folder = own.folder();
      const [path, abstract] = [join(folder, 'socket'), `\\0katabook-test-${process.pid}`];
      let reached = 0;
      const listen = async (address: object) => {
        const server = createServer((socket) => void (reached++, socket.destroy()));
        own.later(() => server.close());
        await once(server.listen(address), 'listening');
        return (server.address() as AddressInfo).port;
      };
      const port = await listen({ port: 0, host: '127.0.0.1' });
      await listen({ path, writableAll: true });
      await listen({ path: abstract.replace('\\0', '\0') });
      const udp = createSocket('udp4').on('message', () => reached++);
      own.later(() => udp.close());
      await once(udp.bind(0, '127.0.0.1'), 'listening');

      const setup = `from socket import *
os.symlink('${path}', 'link')
try: socket(AF_INET, SOCK_DGRAM).sendto(b'a', ('127.0.0.1', ${udp.address().port}))
except OSError: pass`;
      const tried = {
        path: `socket(AF_UNIX).connect('${path}')`,
        link: "socket(AF_UNIX).connect('link')",
        abstract: `socket(AF_UNIX).connect('${abstract}')`,
        padded: `socket(AF_UNIX).connect('${abstract}'.ljust(108, '\\0'))`,
        fastOpen: `socket().sendto(b'a', MSG_FASTOPEN, ('127.0.0.1', ${port}))`,
        six: `socket(AF_INET6).connect(('::ffff:127.0.0.1', ${port}))`,
      };
      await expectEachWay(attempts(setup, tried), 'done\n');
      expect(reached).to.equal(0);
    });

    it('gives each guest a loopback interface of its own', async () => {
      const ours = createServer((socket) => socket.destroy());
      own.later(() => ours.close());
      await once(ours.listen(0, '127.0.0.1'), 'listening');
      const { port } = ours.address() as AddressInfo;
      const serve = `import socket
server = socket.create_server(('localhost', ${port})); client = socket.create_connection(('localhost', ${port}))
server.accept()[0].sendall(b'hello'); print(client.recv(9).decode()); sys.stdin.readline()`;
      for (const way of ways)
        expect(await said(await own.start(way, python(serve)))).to.equal('hello');
      const connect = `import socket; print(socket.socket().connect_ex(('127.0.0.1', ${port})))`;
      await expectEachWay(python(connect), '111\n');
    });

    it("runs Python's managers, fork server and shared memory", async () => {
      const script = `import multiprocessing as m
from multiprocessing import shared_memory
with m.Manager() as manager: print(manager.list([1])[:])
with m.get_context('forkserver').Pool(1) as pool: print(pool.map(abs, [-1]))
block = shared_memory.SharedMemory(create=True, size=8); block.buf[0] = 7
again = shared_memory.SharedMemory(block.name); print(again.buf[0], m.Value('i', 3).value)
again.close(); block.close(); block.unlink()`;
      expect(await run(sandbox, python(script))).to.include({ stdout: '[1]\n[1]\n7 3\n', code: 0 });
    });

    it('gives a tool terminals of its own, and no other', async () => {
      const script = `master, slave = os.openpty(); os.write(master, b'a\\n'); print(os.read(slave, 9))
print(os.ttyname(slave)); sys.stdin.readline()`;
      const first = await own.start(sandbox, { ...python(script), terminals: true });
      let heard = '';
      first.stdout.on('data', (chunk) => (heard += chunk));
      await until(() => /pts.\d+/.test(heard));
      expect(heard).to.include("b'a\\n'");
      const other = attempts('', { opened: `open('/dev/${/pts.\d+/.exec(heard)![0]}')` });
      await expectEachWay({ ...other, terminals: true }, 'done\n');
    });

    it('leaves no survivor that keeps changing its pid and session', async () => {
      const sleeper = markedSleep();
      const folder = own.folder();
      const script = `if not os.fork():
  os.chdir('/')
  if not os.fork(): os.setsid(); os.execvp('sleep', '${sleeper.line}'.split())
  end = time.time() + 20
  while time.time() < end:
    if os.fork(): os._exit(0)
    os.setsid()
  os._exit(0)
print('ready'); sys.stdin.readline() # ${folder}`;
      const marked = () =>
        readdirSync('/proc').filter((pid) =>
          readProc(`/proc/${pid}/cmdline`).includes(`# ${folder}`),
        );
      const guest = await own.start(sandbox, python(script));
      await until(() => sleeper.running() === 1);
      guest.stdin.write('\n');
      expect((await finish(guest)).code).to.equal(0);
      expect([sleeper.running(), ...marked()]).to.eql([0]);
    });

    it('counts a removed file that is still open against the disk limit', async () => {
      const script =
        'exec 4>a 5>b; rm a b; for n in 4 5; do head -c 1100000 /dev/zero >&$n; done; echo ready; read a';
      const guest = await own.start(sandbox, shell(script));
      await said(guest);
      expect([guest.folder.isFull(), guest.folder.reset([])]).to.eql([true, false]);
    });

    it('has no way to a listener of ours', async () => {
      needs('python');
      const listener = createServer((socket) => socket.destroy());
      own.later(() => listener.close());
      await once(listener.listen(0, '127.0.0.1'), 'listening');
      const connect = python(`import socket
print(socket.socket().connect_ex(('127.0.0.1', ${(listener.address() as AddressInfo).port})))`);
      expect((await run(await open(NONE), connect)).stdout).to.equal('0\n');
      for (const output of await inEachWay(connect)) expect(output).to.equal('111\n');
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

    it('hides a course inside a runtime, but not a runtime inside the course', async () => {
      const folder = own.folder({
        a: 'shown',
        'class.zip': 'secret',
        'course/answers': 'secret',
        'course/tools/jdk/b': 'shown',
      });
      symlinkSync('course', join(folder, 'alias'));
      const box = await open(
        kind,
        ['alias', 'class.zip'].map((n) => join(folder, n)),
      );
      const readable = [folder, join(folder, 'course'), join(folder, 'course/tools/jdk')];
      const files = ['a', 'class.zip', 'course/answers', 'course/tools/jdk/b'];
      const read = `cd ${folder}; for file in ${files.join(' ')}; do grep -q . $file && echo $file; done`;
      expect((await run(box, shell(read, readable))).stdout).to.equal('a\ncourse/tools/jdk/b\n');
      expect(await filesSeen(box, folder, readable))
        .to.include('./a')
        .and.not.include('./course/answers');
      expect(await filesSeen(box, join(folder, 'course/tools/jdk'), readable)).to.eql(['./b']);
      const script = `cat ${folder}/class.zip ${folder}/alias/answers; touch ${folder}/course/new`;
      expect(await run(box, shell(script, readable))).to.include({ stdout: '', code: 1 });
    });

    it('runs a runtime that only the grader may read', async () => {
      const folder = own.folder({ 'private/lib/a': '' });
      chmodSync(join(folder, 'private'), 0o700);
      const readable = [folder, join(folder, 'private/lib')];
      expect(await filesSeen(sandbox, folder, readable)).to.eql(['./private/lib/a']);
    });
  });
}
