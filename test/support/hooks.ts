import { setRunningTest } from './needs';

// In a parallel run, these go around each file.
export const mochaHooks = {
  beforeEach(this: Mocha.Context) {
    setRunningTest(this.currentTest);
  },

  afterEach() {
    setRunningTest(undefined);
  },

  async afterAll() {
    // Only if some test loaded it: the engine is slow to load for a test that does not need it.
    await require.cache[require.resolve('./grade')]?.exports.closeSharedGrader();
  },
};
