import { expect } from 'chai';
import { judge, statusOf } from './rule-support';

const java = (body, imports = '') => ({ 'A.java': `${imports}\nclass A { ${body} }` });
const inMethod = (code, imports = '') => java(`void f(int[] a, int top) { ${code} }`, imports);
const ts = (text) => ({ 'A.ts': text });
const py = (text) => ({ 'a.py': text });
const UTIL = 'import java.util.*;';

// yes: satisfies `uses` and breaks `forbids`. no: neither. maybe: satisfies `uses` and breaks nothing.
const TABLE: [string, 'yes' | 'no' | 'maybe', Record<string, string>][] = [
  ['java.util.Stack', 'yes', inMethod('new Stack<>();', UTIL)],
  ['java.util.Stack', 'yes', inMethod('var s = new Stack<String>();', 'import java.util.Stack;')],
  ['java.util.Stack', 'yes', inMethod('new java.util.Stack<>();')],
  ['java.util.Stack', 'yes', inMethod('make(Stack::new);', UTIL)],
  ['java.util.Stack', 'yes', inMethod('new Stack<>();', 'import module java.base;')],
  ['java.util.Stack', 'yes', java('static class Mine extends Stack<String> {}', UTIL)],
  ['java.util.Stack', 'no', inMethod('', 'import java.util.Stack;')],
  ['java.util.Stack', 'no', inMethod('String s = "new Stack()"; /* Stack */ // Stack\n', UTIL)],
  ['java.util.Stack', 'no', inMethod('int Stack = 0; Stack++;', UTIL)],
  ['java.util.Stack', 'no', java('class Stack {} Stack s = new Stack();', UTIL)],
  ['java.util.Stack', 'no', { ...inMethod('new Stack();', UTIL), 'Stack.java': 'class Stack {}' }],
  [
    'java.util.Stack',
    'yes',
    { ...inMethod('new Stack();', 'import java.util.Stack;'), 'Stack.java': 'class Stack {}' },
  ],
  ['java.util.*', 'no', inMethod('String s = null; File file;', `${UTIL} import java.io.*;`)],
  ['java.util.*', 'no', java('<T> T f(T t) { return t; }', UTIL)],
  ['java.util.*', 'yes', inMethod('Map.Entry<A, A> e;', UTIL)],
  ['java.time.*', 'yes', inMethod('Instant.now();', `${UTIL} import java.time.*;`)],
  ['java.time.*', 'maybe', inMethod('new JFrame();', 'import javax.swing.*; import java.time.*;')],
  ['Math.max', 'yes', inMethod('max(1, 2);', 'import static java.lang.Math.max;')],
  ['Math.max', 'yes', inMethod('max(1, 2);', 'import static java.lang.Math.*;')],
  ['Math.max', 'yes', inMethod('reduce(Math::max);')],
  ['System.out', 'yes', inMethod('System.out.println();')],
  ['System.out', 'yes', inMethod('out.println();', 'import static java.lang.System.*;')],
  ['StringBuilder.reverse', 'yes', inMethod('new StringBuilder("a").reverse();')],
  ['String.split', 'yes', inMethod('"a".split("");')],
  ['Stack.push', 'yes', java('void f() { this.s.push(1); } Stack<Integer> s;', UTIL)],
  ['push', 'yes', inMethod('inherited.push(1);')],
  ['push', 'no', java('void push() {}')],
  ['sort', 'maybe', java('void sort() {} void f() { sort(); this.sort(); A.sort(); }')],
  ['sort', 'yes', java('void sort(int[] a) { Arrays.sort(a); }', UTIL)],
  ['sort', 'yes', java('static List<A> all; void f() { A.all.sort(null); }', UTIL)],
  [
    'sort',
    'yes',
    { ...inMethod('B.all.sort(null);'), 'B.java': 'class B { static List<A> all; }' },
  ],
  ['recursion', 'yes', java('int f(int n) { return f(n - 1); }')],
  ['recursion', 'yes', java('void f() { g(); } void g() { run(() -> A.f()); }')],
  ['recursion', 'yes', java('A next; int size() { return 1 + next.size(); }')],
  ['recursion', 'no', java('int f(int n) { return f(n, 0); } int f(int n, int m) { return 0; }')],
  ['recursion', 'no', java('List<A> all; int size() { return all.size() + super.size(); }', UTIL)],
  ['recursion', 'no', java('void recursion() {} void f() { recursion(); }')],
  ['recursion', 'maybe', java('int size() { return next().size(); }')],
  ['while', 'yes', inMethod('out: do { break out; } while (true);')],
  ['for', 'no', inMethod('while (true) {}')],
  ['loop', 'yes', inMethod('for (int n : a) {}')],
  ['switch', 'yes', inMethod('int n = switch (o) { case P p when p.big() -> 1; default -> 2; };')],
  ['lambda', 'yes', inMethod('run((int x) -> x, (x, y) -> x, x -> x);')],
  ['try', 'yes', inMethod('try (var r = open()) {} catch (E e) {}')],
  ['assert', 'yes', inMethod('assert top > 0;')],
  ['index-push', 'yes', inMethod('a[top++] = 1;')],
  ['index-pop', 'yes', inMethod('return a[--top];')],
  ['index-pop', 'no', inMethod('top--; a[0] = 1;')],

  ['push', 'yes', ts('const s = []; s?.push!(1);')],
  ['push', 'no', ts('const push = 1; function f() { return "s.push(1)"; } // s.push(1)')],
  ['push', 'yes', ts('const text = `${s.push(1)}`;')],
  ['max', 'maybe', ts('function f(range) { return range.max; }')],
  ['Math.max', 'yes', ts('globalThis.Math.max(1);')],
  ['Math.max', 'no', ts('function f({ Math = 1 }, ...rest) { Math.max(); }')],
  ['Map', 'maybe', ts('class Map {} new Map();')],
  ['Map.set', 'yes', ts('const m = new Map<string, number>(); m.set("a", 1);')],
  ['fs.readFileSync', 'yes', ts('import { readFileSync as read } from "node:fs"; read(0);')],
  ['fs.readFileSync', 'yes', ts('import * as files from "fs"; files.readFileSync(0);')],
  ['fs.readFileSync', 'yes', ts('import files = require("fs"); files.readFileSync(0);')],
  ['fs.readFileSync', 'yes', ts('const { readFileSync: read } = require("fs"); read(0);')],
  ['fs.readFileSync', 'yes', ts('require("fs").readFileSync(0);')],
  ['fs', 'no', ts('import fs from "fs"; const { a } = require("fs");')],
  ['recursion', 'yes', ts('const f = (n) => [n].map((m) => f(m));')],
  ['recursion', 'yes', ts('const f = function again() { again(); };')],
  ['recursion', 'yes', ts('class A { static #f() { A.#f(); } }')],
  ['recursion', 'no', ts('function f(f) { f(); }')],
  ['recursion', 'no', ts('function max(a) { return Math.max(...a); }')],
  ['recursion', 'no', ts('function join(a) { return a.join(""); }')],
  ['for', 'yes', ts('for (var key in {}) try {} catch (error) {}')],
  ['index-push', 'yes', ts('a = [...a, 1];')],
  ['index-push', 'no', ts('x = a[0]; x += a[1] == 2;')],
  ['index-pop', 'yes', ts('this.a.length -= 1;')],
  ['index-pop', 'yes', ts('a = a.slice(0, -1);')],
  [
    'index-pop',
    'yes',
    ts('class S { peek() { return this.a[this.n - 1]; } drop() { this.n--; } }'),
  ],

  ['collections.deque', 'yes', py('from collections import deque as d\nd()')],
  ['collections.deque', 'yes', py('import collections as c\nc.deque()')],
  ['collections.deque', 'yes', py('from collections import *\ndeque()')],
  ['collections.deque', 'no', py('from collections import deque\n"""deque()"""\n# deque()')],
  ['collections.deque', 'no', py('from collections import deque\ndef f(deque):\n  deque()')],
  ['os.path.join', 'yes', py('import os.path\nos.path.join("a")')],
  ['math.*', 'no', py('from math import *\nprint(len([]))')],
  ['append', 'yes', py('def f(s):\n  s.append(1)')],
  ['append', 'maybe', py('def f(s):\n  push = s.append')],
  ['sorted', 'yes', py('class A:\n  def sorted(self):\n    return f"{sorted(self.a)}"')],
  ['sum', 'no', py('def f(a):\n  sum = 0\n  g(sum=sum)\n  return [max for max in a]')],
  ['max', 'no', py('def f(a):\n  match a:\n    case P(x=max):\n      return max')],
  ['max', 'no', py('def f(a):\n  with a as max:\n    return max, (min := 1)')],
  [
    'helperName',
    'maybe',
    { 'a.py': 'from b import helper_name\nhelper_name()', 'b.py': 'def helper_name(): pass' },
  ],
  ['recursion', 'yes', py('def f():\n  def g():\n    nonlocal f\n    g()')],
  ['recursion', 'yes', py('class A:\n  def f(self):\n    self.f()')],
  ['recursion', 'no', py('class A(B):\n  def __init__(self):\n    super().__init__()')],
  ['recursion', 'no', py('class A(B):\n  def __init__(self):\n    B.__init__(self)')],
  ['loop', 'yes', py('a = sum(x for x in b)')],
  ['lambda', 'yes', py('f = lambda x=1: x')],
  ['while', 'yes', py('def f():\n    x = (1 + # a (\n  2, ")")\n    while x: pass')],
  ['sorted', 'yes', py('a = f"{b["#"]}", sorted(c)')],
  ['index-push', 'yes', py('a += [x]')],
  ['index-pop', 'yes', py('del a[-3:]')],
  ['index-pop', 'yes', py('*a, x = a')],
  ['index-push', 'no', py('del a[-1]')],
];

describe('uses and forbids', () => {
  for (const [name, answer, files] of TABLE) {
    it(`${name}: ${answer} for ${JSON.stringify(Object.values(files).join(' | '))}`, async () => {
      expect({
        uses: await statusOf({ uses: name }, files),
        forbids: await statusOf({ forbids: name }, files),
      }).to.deep.equal({
        uses: answer === 'no' ? 'failed' : 'passed',
        forbids: answer === 'yes' ? 'failed' : 'passed',
      });
    });
  }

  it('needs every name, and one of each anyOf', async () => {
    const files = ts('s.push(1); s.shift();');
    expect(await statusOf({ uses: ['push', { anyOf: ['pop', 'shift'] }] }, files)).to.equal(
      'passed',
    );
    expect((await judge({ uses: ['push', { anyOf: ['pop', 'while'] }] }, files)).message).to.equal(
      'Your code must use pop or a while loop, but does not.',
    );
  });

  it('names the file and line of what is forbidden, past the exceptions', async () => {
    const rule = { forbids: 'java.util.*', except: 'Scanner' };
    const reads = 'Scanner in = new Scanner(System.in); in.nextInt();';
    expect(await statusOf(rule, inMethod(reads, UTIL))).to.equal('passed');
    expect(await judge(rule, inMethod(`${reads}\nnew ArrayList<>();`, UTIL))).to.deep.equal({
      status: 'failed',
      message: 'src/A.java uses java.util.ArrayList, which is not allowed here.',
      trace: [{ file: 'A.java', line: 3 }],
    });
  });

  it("can forbid the exercise's own classes", async () => {
    const files = { ...inMethod('new B().reset();'), 'B.java': 'class B { void reset() {} }' };
    expect(await statusOf({ forbids: 'B.reset', in: 'A' }, files)).to.equal('failed');
  });

  it('judges the helpers that the files lead to, and no runner or course code', async () => {
    const stack = (name) => `class ${name} { Object s = new java.util.Stack<>(); A a; }`;
    const files = {
      'Runner.java': stack('Runner'),
      'Given.java': stack('Given'),
      'Far.java': stack('Far'),
      'Near.java': 'class Near { Far far; }',
    };
    const options = { helpers: ['Runner.java', 'Near.java', 'Far.java'], course: ['Given.java'] };
    const alone = { ...inMethod('new Given();'), ...files };
    expect(await statusOf({ uses: 'Stack' }, alone, options)).to.equal('failed');
    expect(await statusOf({ forbids: 'Stack' }, alone, options)).to.equal('passed');
    const joined = { ...inMethod('new Near();'), ...files };
    for (const scope of [undefined, 'A', 'A.f', 'A.java']) {
      expect(await statusOf({ uses: 'Stack', in: scope }, joined, options), scope).to.equal(
        'passed',
      );
    }
    const imported = {
      'A.ts': 'import "./util.js"; export * from "./more";',
      'util.ts': 's.push(1);',
      'more.ts': 's.pop();',
    };
    expect(
      await statusOf({ uses: ['push', 'pop'] }, imported, { helpers: ['util.ts', 'more.ts'] }),
    ).to.equal('passed');
  });

  it('follows a method into its own helpers only', async () => {
    const files = {
      'word_list.py':
        'def count_all(a):\n  return walk(a)\ndef walk(a):\n  return walk(a[1:])\ndef main():\n  while True: pass',
    };
    const scope = 'WordList.countAll';
    expect(await statusOf({ uses: 'recursion', forbids: 'loop', in: scope }, files)).to.equal(
      'passed',
    );
    expect(await statusOf({ forbids: 'loop', in: 'main' }, files)).to.equal('failed');
    expect(await statusOf({ forbids: 'loop', in: 'WordList' }, files)).to.equal('failed');
    expect(await judge({ forbids: 'loop', in: 'WordList.sumAll' }, files)).to.include({
      status: 'not-found',
      message: 'WordList has no method sum_all.',
    });
  });

  it('follows a method into its helpers in a class that is exported without a name', async () => {
    const files = ts('export default class { f() { this.g(); } g() { for (;;) {} } }');
    expect(await statusOf({ uses: 'loop', in: 'A.f' }, files)).to.equal('passed');
    expect(await statusOf({ forbids: 'loop', in: 'A.f' }, files)).to.equal('failed');
  });

  it('keeps apart methods of one name in different classes', async () => {
    const files = java('void f() { g(); } void g() {} } class B { void g() { for (;;) {} }');
    expect(await statusOf({ forbids: 'loop', in: 'A.f' }, files)).to.equal('passed');
  });

  it('fails on an absent or unparsable file only where that matters', async () => {
    const files = { 'A.ts': 's.push(1);', 'B.ts': 'class B {\n f( { s.pop(); }' };
    const options = { rejected: ['B.ts'] };
    expect(await statusOf({ uses: 'push' }, files, options)).to.equal('passed');
    expect(await statusOf({ forbids: 'sort', in: 'A.js' }, files, options)).to.equal('passed');
    expect(await statusOf({ uses: 'pop' }, files, options)).to.equal('not-compiled');
    expect(await judge({ forbids: 'sort' }, files, options)).to.deep.equal({
      status: 'not-compiled',
      message: 'This rule cannot be checked until src/B.ts compiles: it is wrong',
      trace: [{ file: 'B.ts', line: 2 }],
    });
    expect(await statusOf({ forbids: 'sort' }, files, { ...options, helpers: ['B.ts'] })).to.equal(
      'passed',
    );
    for (const scope of [undefined, 'C', 'C.ts', 'C.f']) {
      expect(
        await statusOf({ forbids: 'sort', in: scope }, ts(''), { missing: ['C.ts'] }),
      ).to.equal('not-found');
    }
  });

  it('reads a file whose compile error is not one of syntax', async () => {
    const files = inMethod('int n = "a"; while (true) {}');
    expect(await statusOf({ uses: 'while' }, files, { rejected: ['A.java'] })).to.equal('passed');
  });

  it("believes Python's compiler where the grammar is lenient", async () => {
    const files = py('while x:\n  print "a"');
    expect(await statusOf({ uses: 'while' }, files, { rejected: ['a.py'] })).to.equal(
      'not-compiled',
    );
  });

  it('does not fail code that compiles for a gap in the grammar', async () => {
    const files = inMethod('switch (o) { case a.B.C(int max) -> use(max); }\nwhile (true) {}');
    const rule = { uses: ['while', 'use', 'switch'], forbids: 'max', declares: 'A.f' };
    expect(await statusOf(rule, files)).to.equal('passed');
    expect(await statusOf({ uses: 'Stack' }, files)).to.equal('failed');
    expect(await statusOf({ forbids: 'while' }, files)).to.equal('failed');
  });

  it('leaves a file past the bound to a person', async () => {
    const error = await judge({ forbids: 'sort' }, py('x = 1\n'.repeat(400_000))).catch(
      (thrown) => thrown,
    );
    expect(error).to.include({ name: 'GraderFault' });
  });
});
