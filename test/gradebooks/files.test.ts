import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { encode } from 'iconv-lite';
import { UsageError } from '../../graders/model/errors';
import { CANVAS, filled, lines, read, refusalOf, ROSTER, SAMPLES, utf16 } from './support';

const resaved = (text: string, options: object, change = (cell: string) => cell) =>
  stringify(
    parse(text).map((row) => row.map(change)),
    options,
  );
const facts = ({ system, column, max, roster }) => ({ system, column, max, roster });

describe("choosing the exercise's column", () => {
  const canvasWith = (...titles: string[]) =>
    stringify([
      ['Student', 'ID', 'Section', ...titles.map((title, index) => `${title} (${index + 1})`)],
      ['Points Possible', '', '', ...titles.map(() => '10')],
      ['Al', '1', 'A', ...titles.map(() => '')],
    ]);
  const choose = (titles: string[], wanted = {}) =>
    read(canvasWith(...titles), { title: 'Chess', id: 'chess-pieces', ...wanted });

  it('takes the one with its title or id, or with a number before that', () => {
    for (const title of ['Chess', ' CHESS ', 'Chess Pieces', 'Lab 3: Chess', 'HW3 - chess'])
      expect(choose(['Essay', title]).column).to.equal(`${title} (2)`);
  });

  it('takes the whole header or the title that it is given', () => {
    const titles = ['Chess 2', 'Chess', 'Chess', 'CHESS'];
    expect(
      ['chess 2', 'Chess (3)', 'CHESS'].map((column) => choose(titles, { column }).column),
    ).to.deep.equal(['Chess 2 (1)', 'Chess (3)', 'CHESS (4)']);
  });

  it('says which it took when another starts the same way', () => {
    const gradebook = choose(['Chess 2', 'Chess']);
    expect(gradebook.column).to.equal('Chess (2)');
    expect(filled(gradebook, [1]).concerns.join()).to.include('such as "Chess 2 (1)"');
  });

  it('never guesses', () => {
    for (const titles of [
      ['Chess 2'],
      ['Chess 1', 'Chess 2'],
      ['Chess', 'Chess'],
      ['Chess', 'Chess pieces'],
      ['Quiz 3: Chess'],
      ['Lab 3: Chess', 'Lab 4: Chess 2'],
      ['Essay'],
    ]) {
      const message = refusalOf(() => choose(titles));
      expect(message).to.match(/^export.csv: .*Give --column/);
      titles.forEach((title, index) => expect(message).to.include(`\n  ${title} (${index + 1})`));
    }
    expect(refusalOf(() => choose(['Chess 2'], { column: 'Chess' }))).to.include('Chess 2 (1)');
    expect(refusalOf(() => choose(['Lab 1.1'], { title: 'Lab 11' }))).to.include('--column');
  });
});

describe('an export that was saved again', () => {
  const WAYS = {
    'with a byte-order mark and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    'with CR': (text) => text.replaceAll('\n', '\r'),
    'in Windows-1252': (text) => encode(text, 'windows-1252'),
    'in NFD': (text) => text.replace(/Exä/g, 'Exa\u0308'),
    'as Unicode text': (text) => utf16(resaved(text, { delimiter: '\t' })),
    'with semicolons and decimal commas': (text) =>
      resaved(text, { delimiter: ';' }, (cell) => cell.replace(/^(\d+)\.(\d+)$/, '$1,$2')),
    'with a title and empty rows and columns': (text) =>
      `sep=,\nMy class,,\n\n${text.replaceAll('\n', ',,\n')},,,\n`,
    'twice over': (text) => text + text.replace(/^(,| {4}Points).*\n/gm, ''),
  };
  for (const [way, save] of Object.entries(WAYS)) {
    it(`reads the same ${way}`, () => {
      for (const [name, text] of Object.entries(SAMPLES))
        expect(facts(read(save(text))), name).to.deep.equal(facts(read(text)));
    });
  }

  it('is written in the encoding that it came in', () => {
    const expected = filled(read(ROSTER), [1, 2, 3]).text;
    for (const [encoding, addBOM] of [
      ['windows-1252', false],
      ['utf16be', true],
      ['utf16le', false],
      ['utf8', true],
    ] as const) {
      const { bytes } = filled(read(encode(ROSTER, encoding, { addBOM })), [1, 2, 3]);
      expect(bytes, encoding).to.deep.equal(encode(expected, encoding, { addBOM }));
    }
  });

  it('is doubted where its importer may not take it back', () => {
    const { concerns } = filled(
      read(encode(resaved(CANVAS, { delimiter: '\t' }), 'windows-1252')),
      [1],
    );
    expect(concerns.join()).to.include('keeps its separator and encoding');
  });

  it('is refused, by line, when an id was spoiled', () => {
    for (const id of ['1.2E+11', '"1,23457E+11"', '"4,101"', '4101.0'])
      expect(refusalOf(() => read(CANVAS.replace('4101', id)))).to.match(
        /^export.csv:4: The id .* spreadsheet\. Export it again/,
      );
    expect(read(CANVAS.replace('S0001', '1.2E+11')).roster[0].person.aliases).to.deep.equal([
      'aplace',
    ]);
  });
});

describe('a file that is no gradebook', () => {
  const FILES = {
    'a workbook': [Buffer.from('504b03041400', 'hex'), 'workbook'],
    'an old workbook': [Buffer.from('d0cf11e0a1b1', 'hex'), 'workbook'],
    'a login page': ['<!DOCTYPE html><p>Sign in', 'web page'],
    'an empty file': ['\uFEFF\n', 'empty'],
    'another table': ['colour,size\nred,1\n', 'No header'],
    'a header alone': ['id,name\n', 'no students'],
    'an open quote': ['id,name\n1,"Al\n2,Bo\n', 'line 2'],
    'a long row': ['id,name\n1,Sample, Bo\n', ':2: This row has more cells'],
    'a row with no id': ['id,name\n1,Al\n,Bo\n', ':3: This row has no id'],
    'two rows with one id': [lines('id,name', '1,Al', '1,Bo'), ':3: The id "1" is also on line 2'],
    'too many bytes': [Buffer.alloc(20 * 2 ** 20 + 1), 'at most 20 MB'],
    'too many lines': [`id\n${'1\n'.repeat(100_000)}`, 'at most 100000 lines'],
  };
  for (const [name, [content, cause]] of Object.entries(FILES)) {
    it(`is refused by name: ${name}`, () => {
      expect(refusalOf(() => read(content)))
        .to.match(/^export.csv:/)
        .and.include(cause);
    });
  }

  it('is read or refused, however an export is damaged', () => {
    const damage = fc.tuple(
      fc.nat(),
      fc.nat(30),
      fc.constantFrom('', ',', '"', '\n', ';', '\0', '(', '|1'),
    );
    fc.assert(
      fc.property(
        fc.constantFrom(...Object.values(SAMPLES)),
        fc.array(damage, { maxLength: 3 }),
        (sample, cuts) => {
          const text = cuts.reduce(
            (whole, [at, length, patch]) =>
              whole.slice(0, at % whole.length) + patch + whole.slice((at % whole.length) + length),
            sample,
          );
          let gradebook;
          try {
            gradebook = read(text);
          } catch (error) {
            return void expect(error).to.be.instanceOf(UsageError);
          }
          expect(
            filled(
              gradebook,
              gradebook.roster.map(() => 7.25),
              'Score',
              { replaceText: true },
            ).text,
          ).to.match(/7[.,]25/);
        },
      ),
      { seed: 1, numRuns: 400 },
    );
  });
});
