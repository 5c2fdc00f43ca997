import { expect } from 'chai';
import fc from 'fast-check';
import { FrameSplitter } from '../../graders/runtime/protocol/frames';
import { MAX_REPLY_BYTES } from '../../graders/runtime/protocol/messages';
import { parseMessage } from '../../graders/runtime/protocol/replies';
import { copyBack, decode, encode } from '../../graders/runtime/worker/values';

const MARKER = '\x1eabc';

function split(chunks: Buffer[]) {
  const seen = { text: '', oversized: false };
  const splitter = new FrameSplitter(MARKER, {
    printed: (bytes) => (seen.text += bytes.toString('latin1')),
    frame: (json) => (seen.text += `<${json}>`),
    oversized: () => (seen.oversized = true),
  });
  for (const chunk of chunks) splitter.push(chunk);
  return seen;
}

describe("an agent's output", () => {
  it('splits the same way wherever the chunks are cut', () => {
    const printed = fc
      .array(fc.constantFrom('x', '\n', '\x1e', '\x1eab', '\xff'))
      .map((pieces) => pieces.join(''));
    const same = (texts, size) => {
      const stream = Buffer.from(
        texts.map((text, index) => `${text}${MARKER}${index}\n`).join(''),
        'latin1',
      );
      const chunks = Array.from({ length: Math.ceil(stream.length / size) }, (_, index) =>
        stream.subarray(index * size, (index + 1) * size),
      );
      expect(split(chunks).text).to.equal(texts.map((text, index) => `${text}<${index}>`).join(''));
    };
    fc.assert(fc.property(fc.array(printed), fc.integer({ min: 1, max: 12 }), same), { seed: 1 });
  });

  it('stops keeping a reply that is too large', () => {
    expect(
      split([Buffer.from(MARKER), Buffer.alloc(MAX_REPLY_BYTES + 1, 'x'), Buffer.from('\n')]),
    ).to.deep.equal({ text: '', oversized: true });
  });
});

describe("an agent's reply", () => {
  for (const json of [
    '{"value":1.5}',
    '{"value":{"int":"1e9"}}',
    '{"value":{"map":[[1]]}}',
    '{"value":{"class":"Rook"}}',
    '{"value":1,"exited":0}',
    '{"fault":{"status":"passed","message":""}}',
    `{"value":${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
    '{"value":',
  ]) {
    it(`is refused when it is ${json.slice(0, 45)}`, () =>
      expect(parseMessage(json)).to.equal(undefined));
  }
});

describe('values', () => {
  const none = () => undefined;
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        fc.constant(null),
        fc.boolean(),
        fc.string({ unit: 'binary' }),
        fc.double(),
        fc.bigInt({ min: 2n ** 53n }),
      ),
      fc.array(tie('value')),
      fc.array(fc.integer()).map((items) => new Set(items)),
      fc.array(fc.tuple(fc.string(), tie('value'))).map((entries) => new Map(entries)),
    ),
  }));

  it('cross and come back the same', () => {
    const same = (sent) =>
      expect(
        decode(parseMessage(JSON.stringify({ value: encode(sent, none) })).value, none),
      ).to.deep.equal(sent);
    fc.assert(
      fc.property(value, (sent) => void same(sent)),
      { seed: 1 },
    );
  });

  it('are copied back into the same rows, and rows that were one array come apart', () => {
    const row = [0];
    const grid = [row, row, { a: 1, b: 2 }, new Set([1])];
    copyBack(grid, [[1], [2], new Map([['a', 3]]), new Set([2])], () => false);
    expect(grid).to.deep.equal([[1], [2], { a: 3 }, new Set([2])]);
    expect(grid[0]).to.equal(row);
  });
});
