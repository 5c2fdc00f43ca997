import { cpSync, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { katabook } from '../support/cli';
import { folderWith, REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import { blocksIn, commandsIn, follow, page } from './support';

const DOCS = readdirSync(join(REPOSITORY, 'docs'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

describe('the manual', () => {
  it('has a README whose commands run, in all three languages', async function () {
    needs('java', 'python', 'bubblewrap');
    this.timeout(300_000);
    const home = folderWith();
    await follow(page('README.md'), home, {
      ignoresOutput: true,
      // The tests cannot run themselves. The others install from the registry, so the slow
      // tests of test/install/ run npm start, and pack and install, in a fresh clone.
      except: ['npm start', 'npm test', 'npm pack', 'npm install --global katabook-0.1.0.tgz'],
    });
    for (const path of ['chess/Rook.java', 'results/gradebook.csv', 'results/report.html'])
      expect(existsSync(join(home, 'my-course', path)), path).to.equal(true);
  });

  it('has a README that shows what check prints for a Java rook that never captures', async () => {
    needs('java');
    const work = folderWith();
    for (const source of ['java', 'wrong/never-captures'])
      cpSync(join(REPOSITORY, 'solutions/chess', source), work, { recursive: true });
    const [shown] = blocksIn(page('README.md')).filter(({ language }) => language === 'text');
    expect((await katabook(['check', 'chess', work])).stdout).to.include(shown.content);
  });

  it('has a test that follows each page with commands', () => {
    const tests = readdirSync(join(REPOSITORY, 'test'), { recursive: true, encoding: 'utf8' })
      .filter((path) => /\.(test|slow)\.ts$/.test(path))
      .map((path) => page(join('test', path)));
    const isRead = (path: string) => tests.some((text) => text.includes(`page('${path}')`));
    const withCommands = DOCS.filter((path) => commandsIn(page(path)).length > 0);
    expect(withCommands).to.include('docs/students.md');
    expect(withCommands.filter((path) => !isRead(path))).to.eql([]);
  });

  it('names only real commands and options in its running text', () => {
    const options = page('test/cli/promised/options.txt');
    const common = ['--course', '--json', '--help'];
    const commands = new Set(options.match(/^[\w-]+/gm));
    let checked = 0;
    for (const path of ['README.md', ...DOCS]) {
      for (const [span, katabook, name, rest] of page(path).matchAll(
        /`(katabook )?([a-z][\w-]*)([^`\n]*)`/g,
      )) {
        if (katabook) expect([...commands], `${path}: ${span}`).to.include(name);
        if (!commands.has(name)) continue;
        for (const option of rest.match(/--[\w-]+/g) ?? []) {
          if (common.includes(option)) continue;
          expect(options, `${path}: ${span}`).to.include(`\n${name} ${option}:`);
          checked++;
        }
      }
    }
    expect(checked).to.be.above(10);
  });

  it('lists every page in the README, or in that of the reference', () => {
    const [, contents] = page('README.md').split('## The manual');
    const reference = page('docs/reference/README.md').replaceAll('](', '](docs/reference/');
    for (const path of DOCS) expect(contents + reference).to.include(`](${path})`);
  });

  it('links only to pages and headings that exist', () => {
    for (const from of ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...DOCS]) {
      for (const [, path, anchor] of page(from).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
        const target = path === '' ? from : join(dirname(from), path);
        expect(existsSync(join(REPOSITORY, target)), `${from} links to ${target}`).to.equal(true);
        if (!anchor) continue;
        const headings = [...page(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
          title
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-'),
        );
        expect(headings, `${from} links to ${target}`).to.include(anchor);
      }
    }
  });

  it('has each page that the engine names in a message or a comment', () => {
    const named = readdirSync(join(REPOSITORY, 'graders'), { recursive: true, encoding: 'utf8' })
      .filter((path) => /\.tsx?$/.test(path))
      .flatMap((path) => page(join('graders', path)).match(/\bdocs\/[\w/-]+\.md/g) ?? []);
    expect(named).to.include('docs/isolation.md');
    expect(DOCS).to.include.members(named);
  });
});
