// The main job and the commands around it, run by an installed copy in all three languages.
import { spawn, type SpawnOptions } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { pageAt, whenServing } from '../marking/support';
import { canvasDownload, zipOf } from '../support/downloads';
import { writeFiles } from '../support/files';
import { run } from './support';

const FILES = { java: 'Adder.java', python: 'adder.py', typescript: 'Adder.ts' };

/** `cwd` is an empty folder. */
export async function expectCommandsWork(command: string, options: SpawnOptions & { cwd: string }) {
  const words = (line: string) => [...line.split(' '), '--json'];
  const katabook = (line: string) => JSON.parse(run(command, words(line), options));
  const read = (path: string) => readFileSync(join(options.cwd, path));
  katabook('init');
  katabook('new adder --language java --language python --language typescript');

  const works = Object.entries(FILES).map(([language, file], index) => {
    const { steps } = katabook(`trace adder solutions/adder/${language}`);
    expect(steps.at(-1), language).to.include({ file, function: 'add', returned: '5' });
    const files = { [file]: read(`solutions/adder/${language}/${file}`) };
    return { id: `410${index}`, name: `Student ${language}`, files };
  });
  katabook('hand-in adder solutions/adder/typescript --out adder.zip');
  expect(unzipSync(read('adder.zip'))).to.include.keys(FILES.typescript);

  writeFiles(options.cwd, {
    'submissions.zip': zipOf(canvasDownload(works)),
    'export.csv': [
      'Student,ID,SIS User ID,SIS Login ID,Section,Adder (5501)',
      '    Points Possible,,,,,10.00',
      ...works.map(({ id, name }) => `${name},${id},S${id},login${id},A,`),
    ].join('\n'),
  });
  const uploaded = () => `${read('results/gradebook.csv')}`.match(/(?<=,A,)[\d.]+/g).map(Number);
  katabook('grade adder submissions.zip --gradebook export.csv --out results');
  expect(uploaded()).to.deep.equal([10, 10, 10]);

  const args = words('mark adder --results results --by ann');
  const { child, ended, url } = await whenServing(spawn(command, args, options));
  try {
    const page = pageAt(url);
    expect(await (await fetch(page.url)).text()).to.include('Next unmarked');
    expect((await page.groups()).order).to.have.length(3);
    await page.mark('4101', { case: 'Prints the sum', adjust: -1, comment: 'Say what it is.' });
  } finally {
    child.kill('SIGINT');
  }
  expect(await ended).to.deep.equal([0, null]);
  expect(uploaded()).to.deep.equal([10, 9, 10]);
  expect(`${read('results/feedback/4101.html')}`).to.include('Say what it is.');
}
