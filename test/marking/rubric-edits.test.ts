import { expect } from 'chai';
import fc from 'fast-check';
import { CasesFile, withEdit } from '../../graders/marking/rubric-edits';
import type { RubricEdit } from '../../graders/model/marking';
import { courseWith } from '../support/grade';
import { refusalOf } from './support';

const LAYOUTS = [
  '- { name: Style, manual: true } # one\n# two\n',
  '# one\n- name: Style\n  manual: true # two\n  points: 5\n- { name: Other, manual: true }\n',
  '- name: Style\n  manual: { items: [] } # one\n# two',
  '- name: Style # one\n  manual: { items: [{ most: 1, name: A, points: -1 }] } # two\n',
  '- name: Style\n  manual:\n    items:\n    - name: A # one\n      says: |\n        Long\n        text\n      most: 2 # two\n      points: -1\n  points: 3\n',
  '- name: Style\r\n  manual:\r\n    items:\r\n      # one\r\n      - says: Hm\r\n        name: A\r\n        points: -1\r\n        most: 3\r\n# two\r\n',
];

function fileWith(cases: string) {
  const course = courseWith({ exercise: 'languages: { python: { files: [a.py] } }', cases });
  const file = new CasesFile({ course, id: 'sample', results: '' });
  const apply = async (bytes: Buffer, edit: RubricEdit) => {
    const before = await file.exerciseWith(bytes);
    const wanted = withEdit(before, edit);
    return wanted === before ? bytes : file.edited(bytes, 'Style', wanted);
  };
  return { file, apply };
}

describe("edits of a rubric's items", () => {
  const word = fc.oneof(
    fc.constantFrom(
      'Plain words',
      'a: b',
      'x, y',
      '# z',
      'true',
      '007',
      '[a]',
      "it's",
      'two\nlines',
      'é',
      '- x',
      '*a',
      'null',
    ),
    fc.string({ minLength: 1 }),
  );
  const item = fc.record({
    name: word,
    points: fc.constantFrom(-1, -0.25, 0),
    most: fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined }),
    says: fc.option(word, { nil: undefined }),
  });

  it('give the item that was asked for in any layout, and keep the comments', async () => {
    const files = LAYOUTS.map(fileWith);
    const steps = fc.array(fc.tuple(fc.boolean(), item), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(
      fc.constantFrom(...files),
      steps,
      async ({ file, apply }, all) => {
        let bytes = file.read();
        for (const [index, [isNew, written]] of all.entries()) {
          const [first] = (await file.exerciseWith(bytes)).cases[0].items ?? [];
          const to = {
            ...written,
            name: `${written.name}${'!'.repeat(index)}`.replace(/\s+/g, ' ').trim(),
          };
          fc.pre(!/^(a|!*)$/i.test(to.name));
          const edit: RubricEdit =
            isNew || !first
              ? { type: 'add-item', case: 'Style', item: to }
              : { type: 'edit-item', case: 'Style', name: first.name, to };
          bytes = await apply(bytes, edit);
          const { name, points, most, says } = (await file.exerciseWith(bytes)).cases[0].items.at(
            edit.type === 'add-item' ? -1 : 0,
          );
          expect({ name, points, most, says }).to.deep.equal({
            ...to,
            says: to.says?.trim() || undefined,
          });
          expect(bytes.toString()).to.include('# one').and.include('# two');
        }
      },
    );
    await fc.assert(property, { seed: 18, numRuns: 120 });
  });

  it('start a list under a manual case that has none', async () => {
    const { file, apply } = fileWith(LAYOUTS[1]);
    const bytes = await apply(file.read(), {
      type: 'add-item',
      case: 'Style',
      item: { name: 'Long method', points: -2 },
    });
    expect(bytes.toString()).to.include(
      '  manual: # two\n    items:\n      - { name: Long method, points: -2 }\n  points: 5\n',
    );
  });

  it('are refused where they would change another case too', async () => {
    const { file, apply } = fileWith(
      '- { name: Style, manual: &same { items: [{ name: A, points: -1 }] } }\n- { name: Other, manual: *same }\n',
    );
    const edit = apply(file.read(), {
      type: 'edit-item',
      case: 'Style',
      name: 'A',
      to: { name: 'A', points: -2 },
    });
    expect(await refusalOf(edit)).to.include('Edit fixtures/sample/cases.yaml');
  });
});
