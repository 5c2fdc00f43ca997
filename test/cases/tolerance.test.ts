import { expect } from 'chai';
import { grade, statuses } from '../support/grade';

describe('A tolerance in a table', () => {
  it('lets no other whole number match a written integer', async () => {
    const rows = [
      ['1000001', '1000000', 'failed'],
      ['[1000001, 0.5]', '[1000000, 0.5]', 'failed'],
      ['{ a: 1000001 }', '{ a: 1000000 }', 'failed'],
      ['1000000', '1000000', 'passed'],
      ['4.9999999', '5', 'passed'],
      ['1000001', '1000000.0', 'passed'],
      ['1000001', '1e6', 'passed'],
    ];
    const result = await grade(
      { 'Echo.ts': 'export const echo = (value) => value;' },
      {
        cases: `- name: Echo\n  call: Echo.echo\n  compare: { tolerance: { relative: 0.0001 } }\n  rows:\n${rows
          .map(([given, expected]) => `    - { args: [${given}], returns: ${expected} }`)
          .join('\n')}`,
      },
    );
    expect(statuses(result)).to.eql(rows.map((row) => row[2]));
    expect(result.cases[0].parts[0].message).to.equal('Expected 1000000 but got 1000001.');
  });
});
