import { expect } from 'chai';
import fc from 'fast-check';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { joinCells } from '../../graders/model/cells';
import { highlight } from '../../graders/reports/html/highlight';
import { Listing } from '../../graders/reports/html/listing';
import { expectHarmless, hostile } from './samples';

const wordsOf = (props) =>
  renderToString(h(Listing, props))
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

describe('a listing', () => {
  it('colours a comment on each of its lines', () => {
    expect(highlight('A.java', '/* a\n<b> */ return')).to.deep.equal([
      [{ text: '/* a', scope: 'hljs-comment' }],
      [
        { text: '<b> */', scope: 'hljs-comment' },
        { text: ' ', scope: undefined },
        { text: 'return', scope: 'hljs-keyword' },
      ],
    ]);
  });

  it('keeps every character, in any type of file', () => {
    const pieces = [...'"\'`<>&\n{}# a', '/*', '*/', '${', '&amp;', '<span class="x">', 'class '];
    const files = ['a.java', 'a.py', 'a.ts', 'a.cpp', 'a.constructor', 'README'];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' });
    fc.assert(
      fc.property(fc.constantFrom(...files), texts, (file, all) => {
        const lines = highlight(file, all.join(''));
        const joined = lines.map((tokens) => tokens.map(({ text }) => text).join(''));
        expect(joined.join('\n')).to.equal(all.join(''));
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  it('keeps any source harmless', () => {
    fc.assert(
      fc.property(hostile, (text) =>
        expectHarmless(renderToString(h(Listing, { file: 'a.py', text }))),
      ),
      { seed: 2, numRuns: 100 },
    );
  });

  it('puts a note under its last line, and above the code if the line is gone', () => {
    const notes = [
      { line: 1, endLine: 2, content: 'Both' },
      { line: 9, content: 'Gone' },
    ];
    expect(wordsOf({ file: 'a.txt', text: 'a\r\nb\r\nc\r\n', notes })).to.equal(
      'Gone 1 a 2 b Both 3 c',
    );
  });

  it("counts a notebook's lines within each cell", () => {
    const text = joinCells([1, 2].map((number) => ({ number, kind: 'code', lines: ['a', 'b'] })));
    const notes = [{ cell: 2, line: 1, content: 'Here' }];
    expect(wordsOf({ file: 'a.ipynb', text, notes })).to.match(/cell 2, code\] 1 a Here 2 b$/);
  });
});
