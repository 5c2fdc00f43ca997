import { stripVTControlCharacters } from 'node:util';
import { expect } from 'chai';
import fc from 'fast-check';
import { renderJUnit } from '../../graders/reports/junit';
import { renderTap } from '../../graders/reports/tap';
import { printable, renderResult } from '../../graders/reports/terminal';
import { expectHarmless, hostile, pieces, resultFullOf } from './samples';

const runs = { seed: 20, numRuns: 150 };

describe('printable', () => {
  it('spells out what would act or hide', () => {
    expect(printable('\x1b[31m\u202ea\u200b\t\n  ::error::x ##[group] ##vso[x] a::b')).to.equal(
      '<ESC>[31m<U+202E>a<U+200B><TAB>\n  \\::error::x ##\\[group] ##vso\\[x] a::b',
    );
    expect(printable(`a${'\u0301'.repeat(5)}`)).to.match(/^a\u0301{4}<U\+0301>$/);
  });

  it('leaves names and emoji as they are', () => {
    const text = 'É "D" 👩🏽‍💻 ❤️ 1️⃣ हिन्दी علی\u200cرضا <b>';
    expect(printable(text)).to.equal(text);
  });

  it('is harmless, and changes nothing the second time', () => {
    fc.assert(
      fc.property(hostile, (text) => {
        expectHarmless(printable(text));
        expect(printable(printable(text))).to.equal(printable(text));
      }),
      runs,
    );
  });
});

describe('a result full of hostile text', () => {
  const columns = (line: string) => [...line.replace(/[日本語😀]/gu, '..')].length;

  it('is drawn as text, within the width, with straight borders', () => {
    fc.assert(
      fc.property(hostile, fc.integer({ min: 30, max: 120 }), (text, width) => {
        const plain = renderResult(resultFullOf(text), { width, color: false });
        expectHarmless(plain);
        const lines = plain.split('\n');
        expect(lines.filter((line) => columns(line) > width)).to.deep.equal([]);
        expect(new Set(lines.filter((line) => /^[┌│├└]/.test(line)).map(columns)).size).to.equal(1);
      }),
      runs,
    );
  });

  it('differs in colour by colour alone', () => {
    const result = resultFullOf(pieces.join(''));
    const painted = renderResult(result, { width: 80, color: true });
    expect(painted).to.include('\x1b[31m');
    expect(stripVTControlCharacters(painted)).to.equal(
      renderResult(result, { width: 80, color: false }),
    );
  });

  it('is harmless as JUnit and TAP', () => {
    fc.assert(
      fc.property(hostile, (text) => {
        expectHarmless(renderJUnit(resultFullOf(text)));
        expectHarmless(renderTap(resultFullOf(text)));
      }),
      runs,
    );
  });

  it('stays short when the text is megabytes long', () => {
    const text = renderResult(resultFullOf('é😀 '.repeat(300_000)), { width: 80, color: false });
    expect(text.length).to.be.below(100_000);
  });
});
