export const mochaHooks = {
  async afterAll() {
    // Only if some test loaded it: the engine is slow to load for a test that does not need it.
    await require.cache[require.resolve('./grade')]?.exports.closeSharedGrader();
  },
};
