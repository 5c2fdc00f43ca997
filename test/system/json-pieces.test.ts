import { expect } from 'chai';
import fc from 'fast-check';
import { jsonInPieces } from '../../graders/system/json-pieces';

describe('JSON in pieces', () => {
  it('joins to the one text', () => {
    const value = fc.jsonValue({ maxDepth: 2 });
    const field = fc.oneof(value, fc.constant(undefined), fc.array(value, { size: 'large' }));
    const data = fc.oneof(value, fc.dictionary(fc.string(), field, { noNullPrototype: true }));
    const property = fc.property(data, (each) => {
      expect([...jsonInPieces(each)].join('')).to.equal(`${JSON.stringify(each, null, 2)}\n`);
    });
    fc.assert(property, { seed: 3 });
  });

  it('has no long piece for a long list', () => {
    const pieces = [...jsonInPieces({ all: Array(10_000).fill('one') })];
    expect(Math.max(...pieces.map(({ length }) => length))).to.be.below(1000);
  });
});
