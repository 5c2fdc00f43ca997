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

  it('is refused when it is cut short', () => {
    const written = [...renderResults('sample', [{ a: 1 }, { a: 2 }, { a: 3 }])].join('');
    for (let length = 0; length < written.trimEnd().length; length++)
      expect(() => parseResults(Buffer.from(written.slice(0, length)), 0)).to.throw(SyntaxError);
  });
});
