import { expect } from 'chai';
import fc from 'fast-check';
import { answerCells } from '../../graders/authoring/record/csv-edits';
import { applyEdits, original } from '../../graders/authoring/record/edits';
import { asYaml } from '../../graders/authoring/record/literals';
import { setKey } from '../../graders/authoring/record/yaml-edits';
import { readLiteral, toValue } from '../../graders/cases/call/literal';
import { readTable } from '../../graders/cases/call/table';
import { compareValues } from '../../graders/compare/values';
import { decodeText } from '../../graders/system/decode';
import { readYaml } from '../../graders/system/yaml';

const SETTINGS = { seed: 7, numRuns: 300 };

const refuse = ({ message }) => expect.fail(message);
const yaml = (text: string) => readYaml(text, 'cases.yaml', refuse);
const valueOf = (literal) => toValue(literal, 'expected', (code) => eval(code));

const texts = fc.string({
  unit: fc.constantFrom(
    ...'ab  \n\n\n\t\r#:-|"\'\\,;{[0é😀\0\x1b\x85\xa0\u2028\ufeff',
    '---',
    'true',
  ),
});
const jsonScalars = fc.oneof(
  texts,
  fc.constantFrom(null, true, false, 'null', 'TRUE', '1', '1,5', '=A1'),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.integer(),
  fc.bigInt({ min: 2n ** 53n, max: 2n ** 70n }),
);
const mapsOf = (keys, values) =>
  fc.array(fc.tuple(keys, values), { maxLength: 3 }).map((pairs) => new Map(pairs));

/** Each has the map to edit at the top, with comments that must stay. */
const LAYOUTS = [
  '- name: a # one\n# two\n- name: b\n',
  '- name: a\n  stdout: # one\n  points: 2 # two\n',
  '- name: a\n  stdout:',
  '- stdout: old # one\n      # two\n  name: a\n',
  '- name: a\n  stdout: >- # one\n    old\n    # text\n\n\n  # two\n  points: 2\n',
  '- name: a\n  stdout: |+\n    old\n\n- name: b # one\n',
  '- name: a\n  stdout: # one\n    "old\n    text" # two\n   \n- name: b\n',
  '- name: a\n  stdout: &shared\n  points: 2\n',
  '-   name: a\n    stdin: |\n      typed\n# one\n',
  '- name: a\n  stdin: |+\n    typed\n\n\n- name: b\n',
  '- name: a\n  args:\n  - 1\n  - 2 # one\n',
  '- name: a\n  stdin:\n',
  '- { name: a, stdout } # one\n',
  '- {name: a, stdout:, points: 2}\n',
  '- { name: a, stdin: }\n',
  '- {}\n',
  '[\n  {\n    "name": "a", # one\n  },\n]\n',
];

describe("record's edits", () => {
  it('put any text in any layout of YAML, and change nothing else', () => {
    const property = fc.property(fc.constantFrom(...LAYOUTS), texts, (layout, text) => {
      const root = yaml(layout);
      const edits = setKey(original('file', Buffer.from(layout)), root.items()[0], 'stdout', {
        text,
      });
      const edited = decodeText(applyEdits(edits).get('file')).text;

      const [first, ...rest] = root.data as object[];
      expect(yaml(edited).data, edited).to.deep.equal([{ ...first, stdout: text }, ...rest]);
      const comments = (source: string) => source.match(/# (one|two)/g)?.sort();
      expect(comments(edited), edited).to.deep.equal(comments(layout));
    });
    fc.assert(property, { ...SETTINGS, numRuns: 1500 });
  });

  it('write any value so that a row reads it back', () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        jsonScalars,
        fc.double(),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.array(jsonScalars, { maxLength: 3 }).map((items) => new Set(items)),
        mapsOf(fc.oneof(texts, fc.nat(), fc.constant('expr')), tie('value')),
      ),
    }));
    const property = fc.property(value, (wanted) => {
      const row = yaml(`{ returns: ${asYaml(wanted)} }`);
      expect(compareValues(valueOf(readLiteral(row.get('returns'))), wanted, {})).to.equal(
        undefined,
      );
    });
    fc.assert(property, SETTINGS);
  });

  it('write any JSON value so that a table reads it back', () => {
    const tables = fc.constantFrom(
      'x,returns\n"a,\n""b",\n2,old\n',
      'Title\r\n\r\nx;returns;;\r\n1;"old";;\r\n\r\n2;old;;',
      'x\treturns\n1\n2\told\n',
      'x, returns\n1, 5\n2,old\n',
    );
    const values = fc.oneof(jsonScalars, fc.array(jsonScalars), mapsOf(texts, jsonScalars));
    const property = fc.property(tables, values, (table, wanted) => {
      const [cell] = answerCells(original('file', Buffer.from(table)));
      const bytes = applyEdits([cell.write(wanted)]).get('file');
      const [row, other] = readTable(
        { path: '', shownAs: '', bytes, text: () => decodeText(bytes).text },
        { report: refuse } as never,
      );
      expect(compareValues(valueOf(row.returns), wanted, {})).to.equal(undefined);
      expect(other).to.deep.equal({ args: [2], returns: 'old' });
    });
    fc.assert(property, SETTINGS);
  });

  it("keep a file's encoding and line endings", () => {
    const [before, after] = [
      '# é\r\n- name: a\r\n',
      '# é\r\n- name: a\r\n  stdout: |\r\n    ü\r\n',
    ];
    const savers = [
      (text: string) => Buffer.from(`\ufeff${text}`),
      (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
      (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
      (text: string) => Buffer.from(text, 'latin1'),
    ];
    for (const save of savers) {
      const file = original('file', save(before));
      const edits = setKey(file, yaml(file.text).items()[0], 'stdout', { text: 'ü\n' });
      expect(applyEdits(edits).get('file')).to.deep.equal(save(after));
    }
  });
});
