import { expect } from 'chai';
import { Cache } from '../../graders/classwork/cache';
import { OutFolder } from '../../graders/classwork/out-folder';
import { SourceStore } from '../../graders/classwork/source-store';
import { hashOfSubmission } from '../../graders/engine/results';
import type { Exercise } from '../../graders/model/exercise';
import { resultOf } from '../reports/samples';
import { folderWith } from '../support/files';

const setup = { files: ['A.ts'], optional: [], starter: [], support: [], libraries: [] };
const exercise = {
  id: 'a',
  languages: { typescript: setup },
  main: [],
  cases: [],
} as unknown as Exercise;

describe('the store of sources', () => {
  const open = (folder: string, write = true) =>
    new SourceStore(exercise, new Cache(new OutFolder(folder), { read: true, write }));

  async function handIn(store: SourceStore, text: string, ...ids: string[]) {
    const files = [{ path: 'A.ts', bytes: Buffer.from(text) }];
    const submission = { student: { id: ids[0], name: '' }, files, notes: [] };
    await store.add(submission, ids, ids);
    const provenance = { ...resultOf([]).provenance, submission: hashOfSubmission(submission) };
    return ids.map((id) => resultOf([], { student: { id, name: id }, provenance }));
  }

  it("has a group's work once, so that its members are never a pair, also in a later run", async () => {
    const folder = folderWith();
    const store = open(folder);
    const text = 'export class A {}';
    const results = [...(await handIn(store, text, 'b', 'a')), ...(await handIn(store, text, 'c'))];
    expect(store.worksOf(results).map(({ ids }) => ids)).to.deep.equal([['a', 'b'], ['c']]);
    expect(open(folder).worksOf(results)).to.deep.equal(store.worksOf(results));
  });

  it('keeps only the start of a very long file, and says so', async () => {
    const store = open(folderWith());
    const [result] = await handIn(store, `export class A {}\n${'// Long.\n'.repeat(30_000)}`, 'a');
    const [{ text, cut }] = store.sourcesOf(result);
    expect([text.length, cut]).to.deep.equal([200_000, true]);
  });

  it('compares in a dry run, and writes nothing', async () => {
    const folder = folderWith();
    const store = open(folder, false);
    const results = await handIn(store, 'export class A {}', 'a');
    expect([store.worksOf(results).length, new OutFolder(folder).names()]).to.deep.equal([1, []]);
  });
});
