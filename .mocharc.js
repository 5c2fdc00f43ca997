const { availableParallelism } = require('node:os');

module.exports = {
  require: ['ts-node/register', 'test/support/hooks.ts'],
  extension: ['ts'],
  timeout: 120_000,
  // For --parallel. Mocha's default leaves a core idle, which on two cores is half of them.
  jobs: Math.min(availableParallelism(), 6),
};
