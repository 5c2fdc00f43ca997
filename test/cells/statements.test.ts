import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { codeCells, parseNotebook } from '../../graders/notebook/format';
import { REPOSITORY } from '../support/files';
import { assignment } from '../support/grade';

// `verify` runs the cells. These tests keep the statements in step with their rubrics.
describe('The bundled statements', () => {
  for (const id of readdirSync(join(REPOSITORY, 'exercises'))) {
    const text = (): string =>
      readFileSync(join(REPOSITORY, 'exercises', id, `${id}.kata.md`), 'utf8');

    it(`${id} checks each case in one step, and then all of them`, async () => {
      const cells = codeCells(parseNotebook(text()));
      const named = cells
        .filter(({ fence }) => fence === 'check')
        .flatMap((cell) => cell.text.split('\n').filter(Boolean));
      expect(named).to.have.members((await assignment(id)).cases.map(({ name }) => name));
      expect([cells.at(-1)?.fence, cells.at(-1)?.text.trim()]).to.deep.equal(['check', '']);
    });

    it(`${id} gives each step a cell to try and ends it with a check`, () => {
      const steps = text()
        .split(/^## /m)
        .filter((section) => section.startsWith('Step'));
      expect(steps).to.have.length.above(2);
      for (const step of steps) {
        const fences = codeCells(parseNotebook(step)).map(({ fence }) => fence);
        expect(fences, step.split('\n')[0]).to.include('ts');
        expect(fences.at(-1), step.split('\n')[0]).to.equal('check');
      }
    });
  }
});
