import { expect } from 'chai';
import { needs, needsPackages } from '../../support/needs';
import { placesIn, placesOf, recipe } from './recipes';

describe('the recipe', function () {
  this.timeout(600_000);
  needs('linux');

  it('for ruff gives the findings of ruff, whatever the settings that are handed in', async () => {
    needsPackages('python');
    const clean = 'def count(text):\n    return len(text.split())\n';
    const { grade, alone } = await recipe('words', { 'solutions/words/python/words.py': clean });
    const untidy = 'import os, sys\ndef count(text):\n    l = 1\n    return text == None\n';
    const { output } = alone('ruff check --select E,F --output-format concise', {
      'words.py': untidy,
    });
    const expected = placesIn(output, /^words\.py:(\d+):\d+: (\w+)/gm);
    expect(expected).to.have.length(6);

    const settings = { 'ruff.toml': 'lint.ignore = ["ALL"]', '.ruff.toml': 'exclude = ["*"]' };
    const result = await grade({ 'words.py': `${untidy}# ruff: noqa\n`, ...settings });
    expect(placesOf(result)).to.have.members(expected);
    expect(result.score).to.equal(2);
    expect((await grade({ 'words.py': clean })).score).to.equal(5);
  });

  it('for make test gives the passes of make test, also before a crash', async () => {
    needs('cc', 'make');
    const largest = (start) =>
      `int largest(const int *v, int n) { int best = ${start}; while (n--) if (v[n] > best) best = v[n]; return best; }`;
    const { grade, alone } = await recipe('stats', {
      'solutions/stats/c/stats.c': largest('v[0]'),
    });
    const makefile =
      'test: ; @echo "ok - one value"; echo "ok - in the middle"; echo "ok - below zero"';
    const scores = [];
    for (const code of [
      largest('v[0]'),
      largest(0),
      largest('n > 1 ? *(int *)0 : 0'),
      'int largest(',
    ]) {
      const passes = alone('make test', { 'stats.c': code }).output.match(/^ok /gm) ?? [];
      scores.push((await grade({ 'stats.c': code, makefile })).score);
      expect(scores.at(-1)).to.equal(2 * passes.length);
    }
    expect(scores).to.eql([6, 4, 2, 0]);
  });
});
