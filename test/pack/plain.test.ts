import { expect } from 'chai';
import fc from 'fast-check';
import { yamlValueOf } from '../../graders/authoring/pack/student/plain';
import { Verbatim, writeYaml } from '../../graders/authoring/write-yaml';
import { readYaml } from '../../graders/system/yaml';

describe('the YAML of a pack', () => {
  it('reads back as the same values, each spelled as it was', () => {
    const pieces = [
      ...' \n\t\r:#-"\'\\&*,[{|é\ufeff\u0085\u2028\0',
      '007',
      'true',
      'null',
      'word',
      '\n---\n',
    ];
    const text = fc
      .array(fc.constantFrom(...pieces), { maxLength: 8 })
      .map((each) => each.join(''));
    const spelled = fc
      .constantFrom(
        '007',
        '1.10',
        '1e3',
        '-0.0',
        '0x1F',
        'True',
        '~',
        '',
        '.nan',
        '9007199254740993',
      )
      .map((source) => new Verbatim(source));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        text,
        spelled,
        fc.array(tie('value'), { maxLength: 3 }),
        fc.array(fc.tuple(text, tie('value')), { maxLength: 3 }).map((pairs) => new Map(pairs)),
      ),
    }));
    fc.assert(
      fc.property(value, (each) => {
        const cases = [new Map([['key', each]])];
        const read = readYaml(writeYaml(cases), 'cases.yaml', ({ message }) =>
          expect.fail(message),
        );
        expect(yamlValueOf(read!)).to.deep.equal(cases);
      }),
      { seed: 1, numRuns: 1500 },
    );
  });
});
