import { variants } from './word-scramble.variants';
import { testVariants } from './variant';

describe('the word-scramble assignment, on every variant', function () {
  // The variant that is too slow uses up a generous limit, twice on a busy machine.
  this.timeout(300_000);

  testVariants('word-scramble', variants);
});
