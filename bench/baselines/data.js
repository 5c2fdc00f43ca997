// The files that the baselines' tests read: the rubric's sample outputs, and the steps that its two
// properties draw from their seeds.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const fc = require('fast-check');
const { seedFrom } = require('../../graders/runtime/protocol/seeds');
const { ROOT } = require('../tools/places');

/** As in the checks files. */
const GAME = fc.record({ player: fc.nat(3), won: fc.boolean() });
const STEP = fc.record({
  action: fc.constantFrom('move', 'move', 'move', 'win', 'lose'),
  club: fc.nat(1),
  player: fc.nat(5),
});

function drawn(caseName, step, length, write) {
  const seed = seedFrom('solitaire', caseName);
  const steps = fc.noBias(fc.array(step, { minLength: length, maxLength: length }));
  const [run] = fc.sample(steps, { seed, numRuns: 1 });
  return run.map((one) => `${write(one)}\n`).join('');
}

function dataFiles() {
  const samples = ['person', 'player', 'club']
    .map((name) => `${name}-driver.out`)
    .map((name) => [name, readFileSync(join(ROOT, 'fixtures', 'solitaire', name))]);
  const game = ({ won, player }) => `${won ? 'win' : 'lose'} ${player}`;
  const step = ({ action, player, club }) => `${action} ${player} ${club}`;
  return {
    ...Object.fromEntries(samples),
    'season.txt': drawn('A season of games', GAME, 32, game),
    'club-life.txt': drawn('Club life', STEP, 50, step),
  };
}

module.exports = { dataFiles };
