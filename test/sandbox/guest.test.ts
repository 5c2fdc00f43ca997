import { expect } from 'chai';
import { existsSync, closeSync, openSync, readdirSync, realpathSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { GraderFault } from '../../graders/model/errors';
import type { Sandbox } from '../../graders/sandbox/sandbox';
import { startGrader } from './grader-process';
import { findOnPath } from '../../graders/system/programs';
import { needs } from '../support/needs';
import { BUBBLEWRAP, LANDLOCK, needOf, NONE, open } from './support';
import { command, finish, LIMITS, markedSleep, python, run, said } from './support';
import { scope, shell, until } from './support';

for (const kind of [BUBBLEWRAP, LANDLOCK, NONE]) {
  describe(`a guest of ${kind.title}`, () => {
    needs(needOf(kind));
    const own = scope();
    let sandbox: Sandbox;
    before(async () => (sandbox = await open(kind)));

    it('has its streams, its arguments as they are, and its own exit status', async () => {
      const args = ['-c', 'read a; echo "$a $0"; echo oops >&2; exit 127', '$(é) "*"\n'];
      const guest = await own.start(sandbox, command('/bin/sh', args));
      guest.stdin.end('hello\n');
      expect(await finish(guest)).to.eql({
        stdout: 'hello $(é) "*"\n\n',
        stderr: 'oops\n',
        code: 127,
      });
      expect(await guest.usage()).to.equal(undefined);
    });

    it('has a pinned environment and nothing of ours', async () => {
      own.setEnv('SECRET', 'answers');
      own.setEnv('TZ', 'Asia/Tokyo');
      const guest = await own.start(sandbox, { ...shell('env'), env: { ADDED: 'a=b' } });
      const lines = (await finish(guest)).stdout.trim().split('\n');
      const folder = guest.folder.guestPath;
      // Some shells set these two for themselves.
      expect(lines.filter((line) => !/^(_|SHLVL)=/.test(line))).to.have.members([
        ...['HOME', 'TMPDIR', 'PWD'].map((name) => `${name}=${folder}`),
        ...['LANG=C.UTF-8', 'LC_ALL=C.UTF-8', 'TZ=UTC', 'USER=katabook', 'PATH=/usr/bin:/bin'],
        'ADDED=a=b',
      ]);
    });

    it('keeps output for a reader who comes after its death', async () => {
      const guest = await own.start(sandbox, shell('head -c 100000 /dev/zero'));
      await guest.exited;
      expect(await text(guest.stdout)).to.have.length(100_000);
    });

    it('has delivered all of its output when it is said to have exited', async () => {
      const guest = await own.start(sandbox, shell('head -c 5000000 /dev/zero'));
      let bytes = 0;
      guest.stdout.on('data', (chunk) => (bytes += chunk.length));
      await guest.exited;
      expect(bytes).to.equal(5_000_000);
    });

    it('is held back, and can be closed, while nobody reads its output', async () => {
      const guest = await own.start(sandbox, shell('head -c 50000000 /dev/zero'));
      await until(() => guest.stdout.readableLength > 0);
      await guest.close();
      expect((await guest.exited).signal).to.equal('SIGKILL');
      expect(guest.stdout.readableLength).to.be.below(5_000_000);
    });

    it('does not crash the grader by refusing input', async () => {
      const guest = await own.start(sandbox, shell('exec <&-; sleep 0.1; exit 3'));
      guest.stdin.write(Buffer.alloc(5_000_000));
      await guest.exited;
      guest.stdin.write('late');
      expect(await guest.exited).to.eql({ code: 3 });
    });

    it('reports a death by signal, and leaves no core dump', async () => {
      const guest = await own.start(sandbox, shell('ulimit -Hc; kill -SEGV $$'));
      expect(await finish(guest)).to.include({ stdout: '0\n', code: 139, signal: 'SIGSEGV' });
      expect(guest.folder.read('core')).to.equal(undefined);
    });

    it('tells a program that cannot start from one that fails', async () => {
      const folder = own.folder({ broken: '#!/no/such/interpreter\n' });
      for (const name of ['absent', 'broken', '']) {
        const executable = join(folder, name);
        const error = await sandbox.start({ ...shell(''), executable }, LIMITS).catch((e) => e);
        expect(error).to.be.instanceOf(GraderFault);
        expect(error.message).to.include(`Cannot start ${executable}`);
      }
      const invalid = await sandbox.start(shell('\0'), LIMITS).catch((error) => error);
      expect(invalid).to.be.instanceOf(GraderFault);
    });

    it('yields the processor to the grader', async () => {
      const { stdout } = await run(sandbox, shell('nice'));
      expect(Number(stdout)).to.equal(Math.min(19, getPriority() + 5));
    });

    it('cannot take memory far past its limit', async () => {
      needs('python');
      // Never touched, so it would cost nothing if the cap failed.
      const script = 'import mmap; mmap.mmap(-1, 4 << 30, flags=mmap.MAP_PRIVATE)';
      expect((await run(sandbox, python(script))).stderr).to.include('Cannot allocate memory');
    });

    it('has room for its threads and for a big stack', async () => {
      needs('python');
      const script = `import threading
go = threading.Event()
for _ in range(7): threading.Thread(target=go.wait, args=[30]).start()
threading.stack_size(1 << 30)
threading.Thread(target=lambda: (print('deep'), go.set())).start()`;
      expect(await run(sandbox, python(script))).to.include({ stdout: 'deep\n', code: 0 });
    });

    it('runs Node, with a worker and a child', async () => {
      const script = `new (require('worker_threads').Worker)('console.log(6 * 7)', { eval: true });
        require('child_process').execSync('echo > file')`;
      const node = command(process.execPath, ['-e', script], [join(process.execPath, '../..')]);
      const overhead = { memoryMB: 64, threads: 12 };
      expect(await run(sandbox, { ...node, overhead })).to.include({ stdout: '42\n', code: 0 });
    });

    describe('with Java', () => {
      needs('java');

      it('compiles and runs a program with a big stack', async () => {
        const folder = own.folder({
          'Deep.java': `class Deep { public static void main(String[] args) {
            new Thread(null, () -> System.out.println("deep"), "deep", 1 << 30).start(); } }`,
        });
        const java = realpathSync(findOnPath('java')[0]);
        const settings = readdirSync('/etc').filter((name) => name.startsWith('java'));
        const readable = [folder, join(java, '../..'), ...settings.map((s) => `/etc/${s}`)];
        const args = ['-Xmx64m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];
        const jvm = command(java, [...args, join(folder, 'Deep.java')], readable);
        const result = await run(sandbox, { ...jvm, overhead: { memoryMB: 128, threads: 24 } });
        expect(result).to.include({ stdout: 'deep\n', code: 0 });
      });
    });

    const family = (line: string) => `${line} & setsid ${line} & (setsid ${line} &); pwd; read a`;

    for (const ending of ['is closed', 'exits']) {
      it(`leaves no descendant when it ${ending}`, async () => {
        const sleeper = markedSleep();
        const guest = await own.start(sandbox, shell(family(sleeper.line)));
        await until(() => sleeper.running() === 3);
        if (ending === 'exits') {
          guest.stdin.write('\n');
          expect(await guest.exited).to.eql({ code: 0 });
        }
        await Promise.all([guest.close(), guest.close()]);
        expect(sleeper.running()).to.equal(0);
        expect(existsSync(guest.folder.guestPath)).to.equal(false);
      });
    }

    for (const signal of ['SIGINT', 'SIGKILL'] as const) {
      it(`leaves nothing behind when the grader gets ${signal}`, async () => {
        const sleeper = markedSleep();
        const grader = startGrader(kind, shell(family(sleeper.line)));
        own.later(() => grader.kill('SIGKILL'));
        const folder = await said({ stdout: grader.stdout! });
        await until(() => sleeper.running() === 3);
        process.kill(-grader.pid!, signal);
        await until(() => sleeper.running() === 0 && !existsSync(folder));
      });
    }

    it('gets no file that the grader inherited', async () => {
      const descriptor = openSync(join(own.folder({ answers: 'secret' }), 'answers'), 'r');
      own.later(() => closeSync(descriptor));
      const stdio = ['ignore', 'pipe', ...Array(98).fill('ignore'), descriptor];
      const grader = startGrader(kind, shell('cat /dev/fd/100; echo done'), stdio);
      expect(await text(grader.stdout!)).to.equal('done\n');
    });

    it('leaves no descriptor open in the grader', async () => {
      const count = () => readdirSync('/proc/self/fd').length;
      const before = count();
      for (let round = 0; round < 10; round++) await run(sandbox, shell('mkdir a'));
      await until(() => count() <= before);
    });
  });
}
