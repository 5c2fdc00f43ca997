import { expect } from 'chai';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { conceal } from '../../graders/model/conceal';
import { cacheFolder } from '../../graders/system/cache-folder';
import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import {
  call,
  casesFile,
  everyReport,
  expectScore,
  gradeCases,
  inEachLanguage,
  onDisk,
  onScreen,
  withEnvironment,
} from './support';

const SECRET = 'swordfish';
const hidden = true;

inEachLanguage('Hidden cases', (language) => {
  const snoop = language.sample('Snoop');

  it('show no input that is echoed, returned or thrown', async () => {
    const cases = [
      call('Snoop.echo', [SECRET], 'other', { hidden, hint: 'Think again.' }),
      call('Snoop.complain', [SECRET], null, { hidden }),
      { script: `Snoop.echo('${SECRET}'); Snoop.${SECRET}();`, stdout: SECRET, hidden },
      {
        call: 'Snoop.echo',
        rows: [
          { args: [SECRET], returns: 'other', hidden },
          { args: ['open'], returns: 'open' },
        ],
      },
    ];
    const { check, work } = onDisk(language, snoop, cases);
    const files = [join(work, 'junit.xml'), join(work, 'report.tap')];
    const { json, stdout, stderr } = await check([
      '--json',
      '--junit',
      files[0],
      '--tap',
      files[1],
    ]);
    expectScore(json(), '0.5/4');
    const seen = [stdout, stderr, onScreen(json())];
    expect([...seen, ...files.map((path) => readFileSync(path))].join()).not.to.include(SECRET);
    expect(onScreen(json())).to.include('Think again.');
    expect(onScreen(await gradeCases(snoop, cases))).to.include(SECRET);
  });

  it('leave nothing in a global or a file for a later visible part', async () => {
    needs('bubblewrap');
    const result = await gradeCases(snoop, [
      call('Snoop.keep', [SECRET], true, {
        name: 'Keeps',
        hidden,
        inputs: { 'input.txt': SECRET },
      }),
      call('Snoop.recall', [], '', { requires: 'Keeps' }),
      {
        setup: 'const both = (text) => (text ? Snoop.keep(text) : Snoop.recall());',
        call: 'both',
        rows: [
          { args: [SECRET], returns: true, hidden },
          { args: [''], returns: '' },
        ],
      },
    ]);
    expectScore(result, '3/3');
  });

  it('keep their drivers out of the reach of visible parts', async () => {
    const { file, pick } = language;
    const driver = (text: string) =>
      pick({
        java: `public class NAME { public static void main(String[] args) { System.out.println("${text}"); } }`,
        typescript: `export class NAME {}\nconsole.log('${text}');`,
        python: `print("${text}")`,
      });
    const runs = (name: string, stdout: string) => ({ run: { file: file(name) }, stdout });
    const reaches = (name: string) => `console.log('${name}' in student)`;
    const result = await gradeCases(
      snoop,
      [
        { ...runs('Secret', SECRET), hidden },
        { ...runs('Shared', 'open'), hidden },
        runs('Shared', 'open'),
        { script: reaches('Secret'), stdout: 'false' },
        { script: reaches('Shared'), stdout: 'true' },
      ],
      {
        fixtures: {
          [file('Secret')]: driver(SECRET).replace('NAME', 'Secret'),
          [file('Shared')]: driver('open').replace('NAME', 'Shared'),
        },
      },
    );
    expectScore(result, '5/5');
  });

  it('are not given away by the reason for being ungraded', async () => {
    const script = `Snoop.echo(new (class ${SECRET} {})())`;
    const result = await gradeCases(snoop, [{ script, stdout: '', hidden }]);
    expect(result).to.include({ status: 'ungraded', score: null });
    expect(result.reason).to.include(SECRET);
    expect(everyReport(conceal(result)).join()).not.to.include(SECRET);
  });

  it('are told apart when every visible case passes', async () => {
    const result = await gradeCases(snoop, [
      call('Snoop.echo', ['a'], 'a', { points: 3 }),
      call('Snoop.echo', ['a'], 'b', { points: 7, hidden }),
    ]);
    expectScore(result, '3/10');
    const screen = onScreen(conceal(result)).replace(/\s+/g, ' ');
    expect(screen)
      .to.match(/visible[^.]*3 of 3/i)
      .and.match(/hidden[^.]*0 of 7/i);
    expect(screen).not.to.match(/all (cases |tests )?passed/i);
  });
});

inEachLanguage('Code that goes looking', (language) => {
  needs('bubblewrap');
  it('finds no course, home folder, other hand-in or listener, as it does without', async () => {
    const listener = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    await once(listener, 'listening');
    const home = folderWith({ 'diary.txt': SECRET });
    const { check, course } = onDisk(language, language.sample('Snoop'), []);
    const places = [
      join(course, 'answers.txt'),
      join(home, 'diary.txt'),
      join(folderWith(), 'other.txt'),
    ];
    for (const place of places) writeFileSync(place, SECRET);
    const cases = [
      ...places.map((place) => call('Snoop.read', [place], SECRET)),
      call('Snoop.connect', [(listener.address() as AddressInfo).port], true),
    ];
    writeFileSync(join(course, 'fixtures', 'sample', 'cases.yaml'), casesFile(cases));
    try {
      await withEnvironment({ HOME: home, KATABOOK_CACHE: cacheFolder('') }, async () => {
        const isolated = (await check(['--json'])).json();
        expect(isolated.sandbox).to.equal('bubblewrap');
        expectScore(isolated, '0/4', Array(4).fill('failed'));
        expectScore((await check(['--json', '--no-sandbox'])).json(), '4/4');
      });
    } finally {
      listener.close();
    }
  });
});
