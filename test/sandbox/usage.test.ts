import { expect } from 'chai';
import type { Sandbox } from '../../graders/sandbox/sandbox';
import { needs } from '../support/needs';
import { BUBBLEWRAP, LANDLOCK, needOf, NONE, open } from './support';
import { python, said, scope, shell, usageWhen } from './support';

const BURN = `def burn(seconds):
  while time.process_time() < seconds: pass`;
const PAUSE = "print('ready'); sys.stdin.readline()";

for (const kind of [BUBBLEWRAP, LANDLOCK, NONE]) {
  describe(`readings of a guest of ${kind.title}`, () => {
    needs('python', needOf(kind));
    const own = scope();
    let sandbox: Sandbox;
    before(async () => (sandbox = await open(kind)));

    async function paused(script: string) {
      const guest = await own.start(sandbox, python(`${BURN}\n${script}\n${PAUSE}`));
      expect(await said(guest)).to.equal('ready');
      return guest;
    }

    it('show a waiting guest as one idle process', async () => {
      const guest = await own.start(sandbox, shell('echo ready; read a'));
      await said(guest);
      const usage = await usageWhen(guest, ({ runnable }) => runnable === false);
      expect(usage).to.include({ processes: 1, threads: 1 });
      expect(usage.memoryMB).to.be.within(0.1, 10);
      expect(usage.cpuSeconds).to.be.below(0.1);
    });

    it('count once the time of a child that has ended', async () => {
      const guest = await paused('if not os.fork(): burn(0.3); os._exit(0)\nos.wait()');
      expect((await guest.usage())!.cpuSeconds).to.be.within(0.27, 0.55);
    });

    it('keep the time of a child that nobody waits for', async () => {
      const guest = await paused(`import signal
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
if not os.fork(): burn(0.2); sys.stdin.readline(); os._exit(0)
print('ready'); time.sleep(60)`);
      await usageWhen(guest, ({ cpuSeconds }) => cpuSeconds >= 0.18);
      guest.stdin.write('\n');
      const usage = await usageWhen(guest, ({ processes }) => processes === 1);
      expect(usage.cpuSeconds).to.be.within(0.18, 0.4);
    });

    it('count threads and orphans, whatever they call themselves, but no zombie', async () => {
      const guest = await paused(`import threading
open('/proc/self/comm', 'w').write('a) Z 1 (\\n')
if not os.fork():
  os.setsid()
  if not os.fork(): time.sleep(60)
  os._exit(0)
os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT)
for _ in range(3): threading.Thread(target=time.sleep, args=[60]).start()`);
      expect(await guest.usage()).to.include({ processes: 2, threads: 5 });
    });

    it('see a busy thread behind a waiting one', async () => {
      const guest = await paused(
        'import threading; threading.Thread(target=burn, args=[20]).start()',
      );
      await usageWhen(guest, ({ cpuSeconds }) => cpuSeconds > 0.1);
      expect((await guest.usage())!.runnable).to.equal(true);
    });

    it('show time spent waiting for a core', async () => {
      const guest = await paused(`os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
if not os.fork(): burn(20); os._exit(0)
print('ready'); burn(20)`);
      const usage = await usageWhen(guest, ({ cpuSeconds }) => cpuSeconds > 0.4);
      expect(usage.starvedSeconds).to.be.above(0.15);
    });

    it('remember a peak between two readings', async () => {
      const usage = (await (await paused("b'x' * (100 << 20)")).usage())!;
      expect(usage.memoryMB).to.be.below(40);
      expect(usage.peakMemoryMB).to.be.within(100, 140);
    });

    it('add up the memory of children', async () => {
      const guest = await paused(`for _ in range(3):
  if not os.fork(): data = b'x' * (30 << 20); time.sleep(60); os._exit(0)`);
      const usage = await usageWhen(guest, ({ memoryMB }) => memoryMB > 90);
      expect(usage.memoryMB).to.be.below(130);
    });

    it('count once the memory that forked children share', async () => {
      const guest = await paused(`data = b'x' * (40 << 20)
for _ in range(4):
  if not os.fork(): time.sleep(60); os._exit(0)`);
      expect((await guest.usage())!.peakMemoryMB).to.be.within(40, 64);
    });

    it('count once the memory that a starting child borrows', async () => {
      // Opening the FIFO holds the child between its birth and its program.
      const guest = await paused(`data = b'x' * (40 << 20)
os.mkfifo('gate'); print('ready')
os.posix_spawn('/bin/true', ['true'], {}, file_actions=[(os.POSIX_SPAWN_OPEN, 9, 'gate', 0, 0)])`);
      const usage = await usageWhen(guest, (now) => now.processes === 2 && !now.runnable);
      expect(usage.peakMemoryMB).to.be.within(40, 64);
    });

    it('see a process whose first thread has ended', async () => {
      const guest = await paused(`import ctypes, threading
def later():
  while open('/proc/self/stat').read().split()[2] != 'Z': time.sleep(0.01)
  data = b'x' * (50 << 20); print('ready'); time.sleep(60)
threading.Thread(target=later).start()
ctypes.CDLL(None).pthread_exit(0)`);
      const usage = (await guest.usage())!;
      expect(usage.processes).to.equal(1);
      expect(usage.memoryMB).to.be.above(50);
    });
  });
}
