import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { katabook } from '../support/cli';
import { folderWith, REPOSITORY } from '../support/files';
import { commandsIn, filesIn, page } from './support';

describe('the manual', () => {
  it('has a worked exercise, in Java and Python, that verifies as written', async () => {
    const text = page('docs/exercises.md');
    const cwd = folderWith(filesIn(text));
    const [verify, check] = commandsIn(text);
    expect(await katabook([...verify, '--strict'], { cwd })).to.include({ status: 0 });
    expect((await katabook(check, { cwd })).stdout).to.include('8 / 10');
  });

  it('has a README whose commands run, in all three languages and under bubblewrap', async () => {
    const commands = commandsIn(page('README.md'));
    expect(commands.map(([name]) => name)).to.include.members(['check', 'grade']);
    for (const words of commands) {
      const { status, stderr } = await katabook(
        words.map((word) => (word === 'results' ? folderWith() : word)),
      );
      expect(status, `${words.join(' ')}: ${stderr}`).to.equal(0);
    }
  });

  it('links only to pages and headings that exist', () => {
    const pages = [
      'README.md',
      'CONTRIBUTING.md',
      ...readdirSync(join(REPOSITORY, 'docs'))
        .filter((name) => name.endsWith('.md'))
        .map((name) => `docs/${name}`),
    ];
    for (const from of pages) {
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
});
