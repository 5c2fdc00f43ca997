import { expect } from 'chai';
import { python } from '../../graders/languages/python';
import { needs } from '../support/needs';
import { BUSY_PROGRAM } from './python-samples';
import { support, useToolchain } from './scripting-support';

describe('Coverage of Python', () => {
  needs('python');
  const { plain, measured } = useToolchain(python);

  it("counts lines, branches and functions on the student's lines", async () => {
    const student = await measured({
      'shapes.py': `
        """A docstring is no statement."""
        from __future__ import annotations
        class Shapes:
            @staticmethod
            def sign(n: int):
                """Nor is this."""
                if n < 0:
                    return "negative"
                elif n > 99:
                    return "large"
                return "small" if n > 0 and n < 9 else "other"

            def unused(self):
                global count
                print(self)`,
    });
    expect(await student.call('Shapes', 'sign', 0)).to.include({ value: 'other' });
    expect(student.coverage('shapes.py')).to.deep.equal({
      covered: [2, 3, 4, 5, 7, 9, 11, 13],
      missed: [8, 10, 15],
      functions: { 'Shapes.sign': true, 'Shapes.unused': false },
      branches: [
        { type: 'if', line: 7, arms: [false, true] },
        { type: 'if', line: 9, arms: [false, true] },
        { type: 'cond-expr', line: 11, arms: [false, true] },
        { type: 'binary-expr', line: 11, arms: [true, false] },
      ],
    });
  });

  it('leaves out an abstract method, an overload and a protocol, unless there is code in them', async () => {
    const student = await measured({
      'shapes.py': `
        import abc, typing
        class Sized(typing.Protocol):
            def size(self): ...
        class Shapes(abc.ABC):
            @abc.abstractmethod
            def area(self):
                """In square metres."""
                raise NotImplementedError("area")
            @abc.abstractmethod
            def name(self):
                return "shape"
            def unwritten(self):
                pass
            @typing.overload
            def one():
                pass
            @staticmethod
            def one():
                return 1`,
    });
    expect(await student.call('Shapes', 'one')).to.include({ value: 1 });
    expect(student.coverage('shapes.py')).to.deep.include({
      missed: [11, 13],
      functions: { 'Shapes.name': false, 'Shapes.unwritten': false, 'Shapes.one': true },
    });
  });

  it('counts a file that nothing loads, and no supplied code', async () => {
    const student = await measured({
      'idle.py': 'x = 1  # pragma: no cover',
      'given.py': support('n = 1'),
      'used.py': 'from given import n\ndef f():\n    return n',
    });
    await student.call('Used', 'f');
    expect(student.build.measured.map(({ path }) => path)).to.deep.equal(['idle.py', 'used.py']);
    expect(student.coverage('idle.py')).to.deep.include({ covered: [], missed: [1] });
    expect(student.coverage('used.py')).to.deep.include({ covered: [1, 2, 3], missed: [] });
  });

  it('counts what does not compile as uncovered, be it a function or a file', async () => {
    const student = await measured({
      'broken.py': '"""A\nremark"""\nclass (:\n    x = 1',
      'half.py': `
        def bad():
            a = = 1
            # A remark.
            return a
        def good():
            return 1`,
    });
    await student.call('Half', 'good');
    expect((await student.call('Half', 'bad')).fault.status).to.equal('not-compiled');
    expect(student.coverage('half.py')).to.deep.include({
      covered: [1, 5, 6],
      missed: [2, 4],
      functions: { good: true, bad: false },
    });
    expect(student.coverage('broken.py')).to.deep.include({ covered: [], missed: [3, 4] });
  });

  it('counts the top level of an imported file, up to where a statement is abandoned', async () => {
    const student = await measured({
      'demo.py': 'def twice(n):\n    return 2 * n\nif input():\n    print(1)\nprint(3)',
    });
    await student.call('Demo', 'twice', 1);
    expect(student.coverage('demo.py').missed).to.deep.equal([4]);
    await student.run('demo', 'yes\n');
    expect(student.coverage('demo.py').missed).to.deep.equal([]);
  });

  it('has reported all that was reached when the process crashes', async () => {
    const student = await measured({
      'crash.py': 'import posix\nx = 1\nposix._exit(9)\nprint("over")',
    });
    await student.run('crash');
    expect(student.coverage('crash.py')).to.deep.include({ covered: [1, 2, 3], missed: [4] });
  });

  it('gives columns as an editor counts them', async () => {
    const { build } = await measured({ 'wide.py': 'a = "é😀"; b = 2' });
    expect(build.measured[0].map.statementMap[1].start).to.deep.equal({ line: 1, column: 11 });
  });

  it('behaves as the original', async () => {
    const files = { 'busy.py': BUSY_PROGRAM };
    const seen = async (student) => [await student.run('busy', 'abc\n'), student.printed];
    const original = await seen(await plain(files));
    expect(original[0].thrown.message).to.equal('the end');
    const student = await measured(files);
    expect(await seen(student)).to.deep.equal(original);
    expect(student.coverage('busy.py').missed).to.deep.equal([]);
  });
});
