import { expect } from 'chai';
import type { Request } from '../../graders/runtime/protocol/messages';
import { needs } from '../support/needs';
import { usePython } from './python-agent';

describe('Python: the process', () => {
  needs('python');
  const load = usePython();
  const runAlone = async (text: string, typed = '') =>
    (await load({ 'main.py': text })).run('Main', typed);

  it('gives input to every usual reader, a line at a time', async () => {
    const reply = await runAlone(
      `
      import fileinput, io, os, pathlib, sys
      print(os.read(0, 100), os.fdopen(0).readline().strip(), io.FileIO(0).readline())
      with open(0, "rb") as raw: print(raw.readline())
      os.close(0)
      print(os.read(os.open("/dev/stdin", os.O_RDONLY), 100), next(fileinput.input()).strip())
      print(ascii(pathlib.Path("/dev/stdin").read_text()))`,
      'a\nb\nc\nd\ne\nf\né\r\n',
    );
    expect(reply).to.eql({
      exited: 0,
      stdout: "b'a\\n' b b'c\\n'\nb'd\\n'\nb'e\\n' f\n'\\xe9\\n'\n",
    });
  });

  it('keeps output in order through every usual writer', async () => {
    const reply = await runAlone(`
      import io, os, sys
      print("a", end="")
      os.system("echo b")
      with open(1, "w") as out: out.write("c")
      for _ in range(5000): print(end="."); sys.stderr.write("!")
      os.write(1, b"d")
      sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
      print("e")`);
    expect(reply).to.eql({
      exited: 0,
      stdout: `ab\nc${'.'.repeat(5000)}de\n`,
      stderr: '!'.repeat(5000),
    });
  });

  const exits = {
    'exit()': 0,
    'quit(2)': 2,
    'sys.exit("text")': 1,
    'raise SystemExit(3)': 3,
    'os._exit(4)': 4,
    'os.abort()': 134,
    'os.kill(os.getpid(), signal.SIGTERM)': 143,
    'signal.raise_signal(signal.SIGKILL)': 137,
  };
  for (const [statement, exited] of Object.entries(exits)) {
    it(`announces ${statement}`, async () => {
      const { call, fresh } = await load({
        'main.py': `import os, signal, sys\ndef f():\n    ${statement}\n`,
      });
      expect(await call('Main', 'f')).to.eql({
        exited,
        trace: [{ file: 'main.py', line: 3, name: 'f' }],
      });
      expect(await fresh()).to.include({ ended: true });
    });
  }

  it('ends a program as Python does', async () => {
    const reply = await runAlone(`
      import atexit, os, signal, sys
      class Last:
          def __del__(self): print("freed")
      last = Last()
      atexit.register(print, "at exit")
      signal.signal(signal.SIGTERM, lambda *_: print("signal"))
      os.kill(os.getpid(), signal.SIGTERM)
      try: sys.exit("why")
      finally: print("finally")`);
    expect(reply).to.include({
      exited: 1,
      stdout: 'signal\nfinally\nat exit\nfreed\n',
      stderr: 'why\n',
    });
  });

  it('ends a part whose code would swallow any attempt to unwind it', async () => {
    const { ask, fresh } = await load({
      'main.py':
        'import contextlib\nwhile True:\n    with contextlib.suppress(BaseException): input("?")\n',
    });
    expect(await ask({ op: 'run', name: 'Main', args: [] })).to.eql({ waiting: true, stdout: '?' });
    expect(await fresh()).to.eql({ ended: true, reusable: true });
  });

  it('lets a thread read and recurse', async () => {
    const { ask } = await load({
      'main.py': `
        import threading
        def depth(n): return n and 1 + depth(n - 1)
        threading.Thread(target=lambda: print(depth(int(input())))).start()`,
    });
    expect(await ask({ op: 'run', name: 'Main', args: [] })).to.eql({ waiting: true });
    expect(await ask({ op: 'input', text: '5000\n', end: false })).to.eql({
      exited: 0,
      stdout: '5000\n',
    });
  });

  it('never lets a forked child answer', async () => {
    const { call } = await load({
      'main.py': `
        import multiprocessing, os, sys
        def split():
            child = os.fork()
            if child == 0:
                print("child", repr(sys.stdin.read()))
                return "from the child"
            os.waitpid(child, 0)
            return "from the parent"
        def square(n): return n * n
        def pooled():
            with multiprocessing.get_context("fork").Pool(2) as pool: return pool.map(square, [2, 3])`,
    });
    expect(await call('Main', 'split')).to.eql({ value: 'from the parent', stdout: "child ''\n" });
    expect(await call('Main', 'pooled')).to.eql({ value: [4, 9] });
  });

  it('reports a stack overflow through constructors, also with the limit raised', async () => {
    const { ask } = await load({
      'loop.py':
        'import sys\nsys.setrecursionlimit(10**9)\nclass Loop:\n    def __init__(self): Loop()\n',
    });
    const { fault } = await ask({ op: 'new', class: 'Loop', args: [] });
    expect(fault.message).to.contain('stack overflow');
    expect(fault.trace).to.have.length(200);
  });

  it('goes on after running out of memory', async () => {
    const { call, fresh } = await load({ 'main.py': 'def f(): return bytearray(2**60)\n' });
    expect((await call('Main', 'f')).fault.status).to.equal('memory');
    expect(await fresh()).to.eql({ ended: true, reusable: true });
  });

  it("leaves nothing of the library's state, and no finalizer, to the next part", async () => {
    const { call, fresh } = await load({
      'main.py': `
        import builtins, calendar, csv, logging, math, os, sys, warnings
        class Noisy:
            def __del__(self): print("stale")
        def look():
            logging.basicConfig(level=logging.INFO, format="%(message)s")
            logging.info("logged")
            return [math.pi > 3, hasattr(math, "mine"), len("ab"), os.getcwd(), len(sys.path),
                    calendar.firstweekday(), len(csv.list_dialects()), len(warnings.filters)]
        def disturb():
            global noisy
            noisy = Noisy()
            math.pi = math.mine = 3
            os.mkdir("inner")
            os.chdir("inner")
            sys.path.append(".")
            calendar.setfirstweekday(6)
            csv.register_dialect("mine")
            warnings.simplefilter("error")
            logging.disable()
            builtins.len = builtins.isinstance = builtins.type = None
            return [1]`,
    });
    const first = await call('Main', 'look');
    expect(first.stderr).to.equal('logged\n');
    expect(await call('Main', 'disturb')).to.eql({ value: [1] });
    expect(await fresh()).to.eql({ ended: true, reusable: true });
    expect(await call('Main', 'look')).to.eql(first);
  });

  it('reports the peak of a fork that held much memory, and of no later one', async () => {
    const { call, fresh, notices } = await load({
      'main.py': 'def f(mb): return len(b"x" * (mb << 20))\n',
    });
    for (const mb of [100, 1]) {
      await call('Main', 'f', mb);
      await fresh();
    }
    expect(notices).to.have.length(1);
    expect(notices[0]['peakMemoryMB']).to.be.within(100, 130);
  });

  for (const [statement, died] of Object.entries({
    'posix._exit(9)': { code: 9 },
    'posix.abort()': { code: 134, signal: 'SIGABRT' },
  })) {
    it(`dies as its fork does by ${statement}`, async () => {
      const { call, fresh } = await load({ 'main.py': `import posix\ndef f(): ${statement}\n` });
      await fresh();
      expect((await call('Main', 'f')).died).to.deep.include(
        died.signal ? { signal: died.signal } : died,
      );
    });
  }

  it('asks for a new process while a child of the code lives on', async () => {
    const { call, fresh } = await load({
      'main.py': `
        import subprocess, sys
        def start(wait):
            child = subprocess.Popen([sys.executable, "-c", "" if wait else "import time; time.sleep(60)"])
            return wait and child.wait()`,
    });
    await call('Main', 'start', true);
    expect(await fresh()).to.eql({ ended: true, reusable: true });
    await call('Main', 'start', false);
    expect(await fresh()).to.eql({ ended: true, reusable: false });
  });

  it('hands the unread requests of a batch on to the next fork', async () => {
    const { ask, sendAhead, printed } = await load({
      'main.py': 'seen = []\ndef add(text):\n    seen.append(len(text))\n    print(seen)\n',
    });
    await ask({ op: 'end' });
    const sizes = [1, 70_000, 2, 200_000, 3];
    const add = (size: number): Request => ({
      op: 'call',
      target: { class: 'Main' },
      name: 'add',
      args: ['x'.repeat(size)],
    });
    const turns = sizes.flatMap((size): Request[][] => [
      [{ op: 'reset', seed: 1 }, add(size)],
      [{ op: 'end' }],
    ]);
    expect(await sendAhead(turns)).to.equal(true);
    expect(printed().stdout).to.equal(sizes.map((size) => `[${size}]\n`).join(''));
  });

  it('puts objects at the same addresses in each fork, whatever ran before', async () => {
    const { call, fresh } = await load({
      'main.py': `
        class Node: pass
        def places():
            made = [make() for make in (Node, object, list, dict, set, lambda: bytearray(9000)) for _ in range(40)]
            return [id(each) for each in made]
        def churn(mb): return len([str(n) for n in range(mb * 20000)])`,
    });
    const first = await call('Main', 'places');
    for (const mb of [0, 1, 80, 0, 2, 0, 0, 0, 0, 0, 0, 0]) {
      await fresh();
      await call('Main', 'churn', mb);
      await fresh();
      expect(await call('Main', 'places'), `after ${mb}`).to.eql(first);
    }
  });

  it('draws and hashes the same for a seed, whatever ran before', async () => {
    const files = {
      'main.py': `
        import random, time, uuid
        def draw():
            first = random.random()
            random.seed(time.time())
            return [first, random.random(), str(uuid.uuid4()), hash("text"), list({"a", "b", "c", "d"})]`,
    };
    const [one, other] = [await load(files), await load(files)];
    const expected = await one.call('Main', 'draw');
    await other.fresh(2);
    expect(await other.call('Main', 'draw')).not.to.eql(expected);
    await other.fresh(1);
    expect(await other.call('Main', 'draw')).to.eql(expected);
  });

  it('starts without the slow modules or site-packages', async () => {
    const reply = await runAlone(`
      import sys
      print({"json", "re", "random", "traceback", "typing", "site"} & set(sys.modules))
      print([folder for folder in sys.path if "packages" in folder or "katabook" in folder][1:])`);
    expect(reply.stdout).to.equal('set()\n[]\n');
  });

  it("serves the library's tools that look at the main program", async () => {
    const reply = await runAlone(`
      import doctest, traceback, unittest
      def double(n):
          """Doubles.
          >>> double(2)
          4
          """
          return 2 * n
      class Tests(unittest.TestCase):
          def test_double(self): self.assertEqual(double(1), 2)
      print(doctest.testmod().attempted)
      help(double)
      try: double(None)
      except TypeError: traceback.print_exc()
      unittest.main()`);
    expect(reply.exited).to.equal(0);
    expect(reply.stdout).to.match(/^1\n.*Doubles/s);
    expect(reply.stderr).to.match(/return 2 \* n.*Ran 1 test/s);
  });

  it('exits when its input closes, even while the code waits', async () => {
    const { ask, guest } = await load({ 'main.py': 'input()\n' });
    await ask({ op: 'run', name: 'Main', args: [] });
    guest.stdin.end();
    expect((await guest.exited).code).to.equal(0);
  });
});
