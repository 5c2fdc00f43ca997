import { expect } from 'chai';
import fc from 'fast-check';
import {
  type Cell,
  codeCells,
  type CodeCell,
  type Notebook,
  parseNotebook,
  serializeNotebook,
  strayGoldens,
  withGolden,
} from '../../graders/notebook/format';

const cellsOf = (source: string) =>
  codeCells(parseNotebook(source)).map(({ fence, text, golden }) =>
    golden === undefined ? [fence, text] : [fence, text, golden],
  );

/** As an editor does it: through JSON. */
function edited(source: string, edit: (cells: Cell[]) => Cell[]) {
  const notebook: Notebook = JSON.parse(JSON.stringify(parseNotebook(source)));
  return serializeNotebook({ ...notebook, cells: edit(notebook.cells) });
}

const changed = (source: string, index: number, change: Partial<CodeCell>) =>
  edited(source, (cells) => cells.with(index, { ...cells[index], ...change } as Cell));

const line = fc.constantFrom(
  ...['', '', ' ', '\t', '# Title', 'Some é text 🙂', 'x = 1;  ', '    indented', '\0', '\ufeff'],
  ...['```', '````', '~~~', '  ```', '```ts', '```output', '~~~ output ', '> ```', '>', '> a'],
  ...[
    '```ts kata',
    '````java kata',
    '~~~check kata',
    ' ```python kata x',
    '```kata',
    '> ```output',
  ],
  ...['- item', '- ```ts kata', '> ```ts kata', '  ```output', '<!--', '-->', '[a]: b', '\u2028'],
);
const documents = fc
  .tuple(
    fc.constantFrom('', '\ufeff'),
    fc.array(fc.tuple(line, fc.constantFrom('\n', '\n', '\n', '\r\n', '\r')), { size: 'medium' }),
    line,
  )
  .map(([mark, lines, last]) => mark + lines.flat().join('') + last);
const texts = fc.array(line).map((lines) => lines.join('\n').replace(/[\0\t]/g, '?'));
const SEEDED = { seed: 5, numRuns: 1000 };

describe('the notebook format', () => {
  it('takes only fences marked kata for cells', () => {
    const source = [
      '```ts\nplain\n```',
      '```ts kata\none\n```',
      '~~~~ java  kata\ntwo\n```\n~~~~',
      '````md\n```ts kata\nshown\n```\n````',
      '    ```ts kata\n    indented\n    ```',
      '<!--\n```ts kata\ncommented\n```\n-->',
      '```ts katas\nno\n```',
      '1. Step\n\n   ```check kata\n   Three\n   ```',
    ].join('\n\n');
    expect(cellsOf(source)).to.deep.equal([
      ['ts', 'one'],
      ['java', 'two\n```'],
      ['check', 'Three'],
    ]);
  });

  it('takes an output fence for a golden only right after a cell', () => {
    const cell = '```ts kata\n1\n```\n';
    expect(cellsOf(`${cell}\n\n\`\`\`output\n1\n\`\`\``)).to.deep.equal([['ts', '1', '1']]);
    expect(cellsOf(`${cell}~~~output\n~~~`)).to.deep.equal([['ts', '1', '']]);
    expect(cellsOf(`${cell}Gives\n\`\`\`output\n1\n\`\`\``)).to.deep.equal([['ts', '1']]);
    expect(cellsOf(`${cell}[a]: b\n\`\`\`output\n1\n\`\`\``)).to.deep.equal([['ts', '1']]);
  });

  it('reads CRLF, a byte-order mark and a fence left open', () => {
    const source = '\ufeff```ts kata\r\na\r\nb\r\n```\r\n\r\nText\r\n\r\n```ts kata\r\nc';
    expect(parseNotebook(source).cells.map(({ text, layout }) => [text, layout?.line])).to.eql([
      ['a\nb', 1],
      ['Text', 6],
      ['c', 8],
    ]);
  });

  it('changes no byte by opening and saving', () => {
    fc.assert(
      fc.property(documents, (source) => edited(source, (cells) => cells) === source),
      SEEDED,
    );
  });

  it('changes only the cell or golden that was edited', () => {
    const property = fc.property(
      documents,
      fc.nat(),
      texts,
      fc.boolean(),
      (source, n, text, isGolden) => {
        const { cells, layout } = parseNotebook(source);
        const code = codeCells({ cells });
        if (code.length === 0) return;
        const index = cells.indexOf(code[n % code.length]!);
        const saved = changed(source, index, isGolden ? { golden: text } : { text });

        const expected = cellsOf(source);
        expected[n % code.length]![isGolden ? 2 : 1] = text;
        expect(cellsOf(saved)).to.deep.equal(expected);
        const lines = source.match(/[^\r\n]*(\r\n?|\n|$)/g)!;
        const { line, nextLine } = cells[index]!.layout!;
        const before = line === 1 ? layout!.lead : lines.slice(0, line - 1).join('');
        expect(saved.startsWith(before)).to.equal(true);
        expect(saved.endsWith(nextLine ? lines.slice(nextLine - 1).join('') : '')).to.equal(true);
      },
    );
    fc.assert(property, SEEDED);
  });

  it('closes a fence or an HTML block that edited prose leaves open', () => {
    const cell = '```ts kata\n1\n```\n';
    const closers = {
      '```java\nint a;': '```\n',
      '~~~~\n~~~': '~~~~\n',
      '<!-- to do': '-->\n',
      '<PRE>': '</PRE>\n',
      '<?php': '?>\n',
      '<div>': '\n',
      '- ```\n  in a list': '',
      '```\nclosed\n```': '',
    };
    for (const [text, closer] of Object.entries(closers))
      expect(changed(`A\n${cell}`, 0, { text })).to.equal(`${text}\n${closer}${cell}`);
    const added = edited('```\nopen', (cells) => [
      ...cells,
      { kind: 'code', fence: 'ts', text: '1' },
    ]);
    expect(cellsOf(added)).to.deep.equal([['ts', '1']]);
  });

  it('loses no cell, whatever is typed into the prose before it', () => {
    const cells = '```ts kata\nfirst\n```\n\n```output\n1\n```\n\nB\n\n~~~check kata\n~~~\n';
    const property = fc.property(texts, fc.constantFrom('\n', '\n\n'), (text, gap) => {
      const saved = changed(`A${gap}${cells}`, 0, { text });
      expect(cellsOf(saved).slice(-2)).to.deep.equal(cellsOf(cells));
    });
    fc.assert(property, SEEDED);
  });

  it('keeps the line endings and the fence of an edited cell', () => {
    const source = 'A\r\n\r\n~~~ts kata\r\none\r\n~~~\r\n\r\nB';
    expect(changed(source, 1, { text: 'one\ntwo' })).to.equal(source.replace('one', 'one\r\ntwo'));
    expect(changed(source, 1, { fence: 'java' })).to.equal(source.replace('ts', 'java'));
    expect(changed(source, 2, { text: 'B\nC' })).to.equal(`${source}\r\nC`);
  });

  it('keeps an empty line where line endings are mixed', () => {
    const saved = changed('A\n```ts kata\r```', 1, { text: '\nb' });
    expect(cellsOf(saved)).to.deep.equal([['ts', '\nb']]);
  });

  it('lengthens the fence around a text that holds one', () => {
    expect(changed('```ts kata\n```\n', 0, { text: '/*\n````\n*/' })).to.equal(
      '`````ts kata\n/*\n````\n*/\n`````\n',
    );
  });

  it('adds, replaces and removes a golden', () => {
    const bare = '```ts kata\n1\n```\n\nText\n';
    const record = (source: string, output?: string) =>
      edited(source, ([cell, ...rest]) => [withGolden(cell as CodeCell, output), ...rest]);
    const recorded = record(bare, '1\n');
    expect(recorded).to.equal('```ts kata\n1\n```\n\n```output\n1\n```\n\nText\n');
    expect(record(recorded, '2\r\n')).to.equal(recorded.replace('output\n1', 'output\n2'));
    expect(record(recorded)).to.equal(bare);
  });

  it('keeps cells apart when they are moved, added and removed', () => {
    const source = 'A\n```ts kata\n1\n```\nB\n\n```ts kata\n2';
    expect(edited(source, (cells) => cells.toReversed())).to.equal(
      '```ts kata\n2\n```\n\nB\n\n```ts kata\n1\n```\n\nA\n',
    );
    expect(
      edited(source, ([a, , b]) => [a!, b!, { kind: 'code', fence: 'check', text: '' }]),
    ).to.equal('A\n\nB\n\n```check kata\n```\n');
    expect(serializeNotebook({ cells: [{ kind: 'prose', text: 'New' }] })).to.equal('New\n');
  });
});

describe('an output fence that follows no cell', () => {
  it('is found, with its line', () => {
    const golden = '```output\n1\n```\n';
    const source = `\`\`\`ts kata\n1\n\`\`\`\n${golden}\nIt prints:\n\n${golden}`;
    expect(strayGoldens(parseNotebook(source)).map(({ line }) => line)).to.deep.equal([10]);
  });
});
