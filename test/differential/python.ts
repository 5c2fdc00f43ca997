import { call, type Dialect, type Snippet, type Subject } from './harness';

const indent = (text: string) => text.trimEnd().replace(/^/gm, '    ');

/** Each function in a part of its own, twice over, and then all of them together. */
const each = (owner: string, ...names: string[]) => [
  ...[...names, ...names].map((name, n) => ({ calls: [call(owner, name, n)] })),
  { calls: names.map((name, n) => call(owner, name, n)) },
];

const subjects: Subject[] = [
  {
    name: 'objects that register themselves at the top level',
    files: {
      'units.py': `
        TABLE = {}
        class Unit:
            def __init__(self, name, metres): TABLE[name] = metres
        Unit("m", 1)
        for name, metres in [("km", 1000), ("mile", 1609)]:
            Unit(name, metres)
        assert len(TABLE) == 3
        with open(__file__) as own:
            Unit("line", len(own.readline()))
        def table(n): return str(TABLE)
        def grow(n):
            Unit(f"u{n}", n)
            return str(len(TABLE))`,
    },
    parts: each('Units', 'table', 'grow'),
  },
  {
    name: 'data files, its own source and the working folder',
    files: {
      'words.txt': 'a an the\n',
      'data/more.txt': 'of\n',
      'words.py': `
        import inspect, os, pathlib, sys
        def count(n): return str(len(open("words.txt").read().split()))
        def beside(n): return (pathlib.Path(__file__).parent / "data" / "more.txt").read_text().strip()
        def own(n): return inspect.getsource(count).strip() + str(len(open(__file__).read()))
        def spoil(n):
            with open("words.txt", "a") as file: file.write("more ")
            os.makedirs("made/deep")
            os.chdir("made")
            return str(os.listdir()) + open("../words.txt").read()
        def loader(n): return f"{type(__loader__).__name__} {__spec__.name} {__name__ in sys.modules}"`,
    },
    parts: each('Words', 'count', 'beside', 'own', 'loader', 'spoil'),
  },
  {
    name: 'children, started in every way',
    files: {
      'child.py': '# coding: latin-1\nimport sys\nprint("child", sys.argv[1:], sys.stdin.read())\n',
      'squares.py': `
        import concurrent.futures, multiprocessing, sys
        def square(n): return n * n
        if __name__ == "__main__":
            context = multiprocessing.get_context(sys.argv[1])
            with context.Pool(2) as pool: print(pool.map(square, [1, 2, 3]))
            with concurrent.futures.ProcessPoolExecutor(1, context) as pool:
                print(pool.submit(square, 4).result(), flush=True)
            context.Process(target=print, args=("last",)).start()`,
      'starter.py': `
        import subprocess, sys
        print(subprocess.check_output([sys.executable, "child.py", "a"], input="piped", text=True), flush=True)
        if sys.argv[1:]: print(input(), flush=True)
        subprocess.run([sys.executable, "child.py"])
        print(repr(sys.stdin.read()))`,
    },
    parts: [
      { run: 'squares.py', args: ['spawn'] },
      { run: 'squares.py', args: ['fork'] },
      { run: 'starter.py', stdin: 'for the child\n' },
      { run: 'starter.py', stdin: 'more than a pipe holds\n'.repeat(4000) },
      { run: 'starter.py', args: ['first'], stdin: 'one\ntwo\n' },
    ],
  },
  {
    name: 'scripts under drivers',
    files: {
      'quiz.py': `
        import random
        secret = random.randint(1, 9)
        print("right" if int(input("Guess? ")) == secret else "wrong", __name__)`,
      'leaver.py': 'import sys\ntry: sys.exit(3)\nfinally: print("leaving")\n',
      'thrower.py': 'print("before")\n1 / 0\n',
    },
    drivers: {
      'fixed.py': 'import random\nrandom.randint = lambda low, high: 7\nimport quiz\n',
      'again.py': `
        import importlib, importlib.util, random, runpy, sys
        random.seed(1)
        import quiz
        importlib.reload(quiz)
        del sys.modules["quiz"]
        import quiz
        runpy.run_path("quiz.py", run_name="__main__")
        runpy.run_module("quiz")
        spec = importlib.util.spec_from_file_location("other", "quiz.py")
        spec.loader.exec_module(importlib.util.module_from_spec(spec))`,
      'catcher.py': 'try: import leaver\nexcept SystemExit as request: print(request.code)\n',
      'exits.py': 'import leaver\nprint("never")\n',
      'throws.py': 'import thrower\n',
      'mocks.py': `
        import sys, types
        sys.modules["random"] = types.SimpleNamespace(randint=lambda low, high: 2)
        import quiz`,
    },
    parts: [
      { run: 'fixed.py', stdin: '7\n' },
      { run: 'again.py', stdin: '3\n2\n5\n2\n1\n8\n' },
      { run: 'catcher.py' },
      { run: 'exits.py' },
      { run: 'throws.py' },
      { run: 'mocks.py', stdin: '2\n' },
    ],
  },
  {
    name: 'packages, circles and optional imports',
    files: {
      'shop/__init__.py': 'print("shop")\nfrom .cart import total\n',
      'shop/cart.py': 'from . import prices\ndef total(): return prices.TEA, __name__\n',
      'shop/prices.py': 'TEA = 2\n',
      'fancy.py': 'import not_installed\n',
      'ping.py': 'print("ping", __name__)\nimport pong\n',
      'pong.py': 'import ping\nprint("pong")\n',
      'main.py': `
        import contextlib, sys
        import shop.prices
        try: import fancy
        except ImportError as error: print(error)
        try: from math import absent
        except Exception: print("no absent")
        with contextlib.suppress(ImportError):
            import not_installed
            print("never")
        print(shop.total(), "fancy" in sys.modules, "fractions" in sys.modules)
        def later(): import fractions`,
    },
    parts: [{ run: 'main.py' }, { run: 'ping.py' }],
  },
  {
    name: 'files that hide a library, or would steer Python',
    files: {
      'heapq.py': 'def heappush(*_): return "mine"\nheappop = heappush\n',
      'sitecustomize.py': 'print("site")\n',
      'usercustomize.py': 'print("user")\n',
      'steer.pth': 'import sys; print("pth")\n',
      'main.py': `
        import heapq, queue, subprocess, sys
        print(heapq.heappush(), queue.heappush is heapq.heappush, flush=True)
        subprocess.run([sys.executable, "-c", "print('child')"])`,
    },
    parts: [{ run: 'main.py' }, { run: 'main.py' }],
  },
  {
    name: 'the end of a program',
    files: {
      'ending.py': `
        import atexit, concurrent.futures, threading, time
        class Last:
            def __del__(self): print("freed")
        last = Last()
        atexit.register(print, "at exit")
        pool = concurrent.futures.ThreadPoolExecutor()
        print(pool.submit(abs, -1).result())
        threading.Thread(target=lambda: (time.sleep(0.05), print("thread"))).start()`,
    },
    parts: [{ run: 'ending.py' }, { run: 'ending.py' }],
  },
  {
    name: 'the order of a set of objects',
    isArbitrary: true,
    files: {
      // Too large to reach the agent in one read.
      'table.py': `TABLE = "${'x'.repeat(200_000)}"`,
      'nodes.py': `
        class Node:
            def __init__(self, n): self.n = n
        def called(n): return str([node.n for node in set(Node(i) for i in range(12 + n))])
        def written(n): return str([node.n for node in {Node(i) for i in range(12 + n)}])`,
    },
    parts: each('Nodes', 'called', 'written'),
  },
];

const snippets: Snippet[] = [
  { top: 'seen_NTH = []', body: 'seen_NTH.append(n)\nreturn str(seen_NTH)' },
  { top: 'import calendar', body: 'calendar.mdays[2] += n\nreturn str(calendar.mdays[2])' },
  {
    top: 'import decimal',
    body: 'decimal.getcontext().prec -= 1\nreturn str(decimal.Decimal(n) / 7)',
  },
  { top: 'import string', body: 'string.digits += str(n)\nreturn string.digits' },
  {
    top: 'import os',
    body: 'os.environ["V"] = os.environ.get("V", "") + str(n)\nreturn os.environ["V"]',
  },
  { top: 'import random\nrandom.seed(NTH)', body: 'return str(random.randrange(1000 + n))' },
  {
    body: 'import mimetypes\nmimetypes.suffix_map[f".n{n}"] = ""\nreturn str(len(mimetypes.suffix_map))',
  },
  { top: 'import json', body: 'json.JSONEncoder.item_separator += " "\nreturn json.dumps([n, n])' },
  {
    top: 'import logging',
    body: 'log = logging.getLogger("mine")\nlog.setLevel(log.level + n)\nreturn str(log.level)',
  },
  { top: 'import threading', body: 'return threading.Thread().name' },
  {
    top: 'import builtins',
    body: 'builtins.total = getattr(builtins, "total", 0) + n\nreturn str(total)',
  },
  {
    top: 'import collections.abc\nclass Bag_NTH: pass',
    body: 'was = issubclass(range, collections.abc.MutableSet)\ncollections.abc.MutableSet.register(range)\nreturn str(was)',
  },
  {
    body: 'with open("log.txt", "a+") as log:\n    log.write(str(n))\n    log.seek(0)\n    return log.read()',
  },
  { body: 'return str([hash(f"text {n}"), list({"a", "b", "c", str(n)})])' },
  {
    top: 'import functools\n@functools.lru_cache\ndef twice_NTH(n): return 2 * n\ntwice_NTH(1)',
    body: 'twice_NTH(n)\nreturn str(twice_NTH.cache_info())',
  },
  {
    top: 'class Shape_NTH:\n    made = []\n    def __init__(self): self.made.append(len(self.made))\nShape_NTH()\nShape_NTH()',
    body: 'Shape_NTH()\nreturn str(Shape_NTH.made)',
  },
  {
    top: 'import copyreg',
    body: 'copyreg.dispatch_table[n] = None\nreturn str(sum(type(key) is int for key in copyreg.dispatch_table))',
  },
  { body: 'print("dividing")\nreturn str(6 // (n % 4))' },
];

export const dialect: Dialect = {
  language: 'python',
  programCommand: (file) => ['python3', '-B', file],
  callsCommand(calls) {
    const lines = calls.flatMap(({ owner, name, args }) => {
      const module = owner.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
      return [`import ${module}`, `print(${module}.${name}(${args.join(', ')}))`];
    });
    return ['python3', '-B', '-c', lines.join('\n')];
  },
  assemble: (snippets) => ({
    'subject.py': snippets
      .map(({ top, body }, index) => `${top}\n\ndef step${index}(n):\n${indent(body)}\n`)
      .join('\n'),
  }),
  subjects,
  snippets,
};
