import { expect } from 'chai';
import fc from 'fast-check';
import { parseResults, renderResults } from '../../graders/classwork/results-file';

describe('results.json in pieces', () => {
  it('is what one JSON text would be, and is read back whole or a student at a time', () => {
    const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constant('\n    }\n    {\n'));
    const result = fc.record(
      { student: fc.record({ id: text }), cases: fc.array(fc.record({ parts: fc.array(text) })) },
      { noNullPrototype: true },
    );
    const property = fc.property(text, fc.array(result), (exercise, submissions) => {
      const whole = JSON.stringify({ format: 1, exercise, submissions }, null, 2);
      const written = [...renderResults(exercise, submissions)].join('');
      expect(written).to.equal(`${whole}\n`);
      for (const longestWhole of [0, Infinity])
        expect(parseResults(Buffer.from(written), longestWhole)).to.deep.equal(JSON.parse(whole));
    });
    fc.assert(property, { seed: 8 });
  });

  it('holds one copy of a part for a whole class, and never one twice in a result', () => {
    const part = { name: 'Twice', status: 'failed', actual: '3' };
    const cases = [{ parts: [part, part] }, { parts: [part] }];
    const submissions = Array.from({ length: 120 }, (_, id) => ({ student: { id }, cases }));
    const written = [...renderResults('sample', submissions)].join('');
    const read = parseResults(Buffer.from(written), 0).submissions;
    expect(read).to.deep.equal(submissions);
    const partsOf = (result) => result.cases.flatMap(({ parts }) => parts);
    expect(new Set(partsOf(read[0])).size).to.equal(3);
    expect(new Set(read.flatMap(partsOf)).size).to.equal(3);
  });

  it('is refused when it is cut short', () => {
    const written = [...renderResults('sample', [{ a: 1 }, { a: 2 }, { a: 3 }])].join('');
    for (let length = 0; length < written.trimEnd().length; length++)
      expect(() => parseResults(Buffer.from(written.slice(0, length)), 0)).to.throw(SyntaxError);
  });
});
