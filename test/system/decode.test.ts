import { expect } from 'chai';
import fc from 'fast-check';
import { decodeText } from '../../graders/system/decode';

describe('decodeText', () => {
  it('reads back what editors save', () => {
    const property = fc.property(fc.string({ unit: 'grapheme', maxLength: 8 }), (word) => {
      const text = `class Sample { String word = "${word}"; }\r\n`;
      const little = (content) => Buffer.from(content, 'utf16le');
      const saved: [Buffer, string?][] = [
        [Buffer.from(text)],
        [Buffer.from(`\uFEFF${text}`), 'UTF-8 with a byte-order mark'],
        [little(text), 'UTF-16LE'],
        [little(`\uFEFF${text}`), 'UTF-16LE'],
        [little(text).swap16(), 'UTF-16BE'],
        [little(`\uFEFF${text}`).swap16(), 'UTF-16BE'],
      ];
      for (const [bytes, encoding] of saved) {
        const before = Buffer.from(bytes);
        expect(decodeText(bytes)).to.deep.equal({ text, ...(encoding && { encoding }) });
        expect(bytes).to.deep.equal(before);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  it('falls back on Windows-1252', () => {
    const bytes = Uint8Array.of(0x93, 0xe9, 0x80, 0x94);
    expect(decodeText(bytes)).to.deep.equal({ text: '“é€”', encoding: 'Windows-1252' });
  });

  it('names the stray byte in a file that is otherwise UTF-8, wherever it is', () => {
    const saved = (...pieces: (string | number)[]) =>
      Buffer.concat(
        pieces.map((one) => (typeof one === 'string' ? Buffer.from(one) : Buffer.of(one))),
      );
    expect(decodeText(saved('a', 0x92, '\ncafé')).problem).to.include('0x92 on line 1');
    expect(decodeText(saved('café\r\n\r\né', 0xa0)).problem).to.include('0xA0 on line 3');
    expect(decodeText(saved('\uFEFFcaf', 0xe9)).problem).to.include('0xE9 on line 1');
  });

  it('does not take a stray NUL for UTF-16', () => {
    for (const text of ['', 'a\0', 'one\0two\0and some more text']) {
      expect(decodeText(Buffer.from(text))).to.deep.equal({ text });
    }
  });
});
