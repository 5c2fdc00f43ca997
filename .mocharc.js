const { availableParallelism } = require('node:os');

module.exports = {
  require: ['ts-node/register', 'test/support/hooks.ts'],
  extension: ['ts'],
  // Most tests use a POSIX shell or a sandbox. These folders are the ones that run under Wine too.
  ...(process.platform === 'win32' &&
    process.env.npm_lifecycle_event === 'test' && { ignore: ['test/!(windows|conformance)/**'] }),
  timeout: 120_000,
  // For --parallel. Mocha's default leaves a core idle, which on two cores is half of them.
  jobs: Math.min(availableParallelism(), 6),
};
