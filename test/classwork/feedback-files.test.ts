import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { Cache } from '../../graders/classwork/cache';
import { writeFeedback } from '../../graders/classwork/feedback-files';
import { OutputWriter } from '../../graders/classwork/output-writer';
import { OutFolder } from '../../graders/classwork/out-folder';
import { folderWith } from '../support/files';

describe('the feedback that goes back', () => {
  it('takes a second zip past 65,000 texts, which a smaller run then removes', () => {
    const out = new OutFolder(folderWith({ 'feedback-notes.zip': 'mine' }));
    const write = (count: number) => {
      const returned = Array.from({ length: count }, (_, id) => ({ path: `${id}.txt`, text: '.' }));
      const writer = new OutputWriter(out, new Cache(out, { read: false, write: false }));
      return writeFeedback({ out, writer }, 'Title', { all: [], returned, earlier: [] });
    };
    const namesIn = (zip: string) => Object.keys(unzipSync(readFileSync(out.path(zip))));

    expect(write(65_002)).to.deep.equal(['feedback.zip', 'feedback-2.zip']);
    expect(namesIn('feedback.zip')).to.have.length(65_000);
    expect(namesIn('feedback-2.zip')).to.deep.equal(['65000.txt', '65001.txt']);

    write(1);
    expect(out.names()).to.have.members(['feedback.zip', 'feedback-notes.zip']);
  });
});
