import { variants } from './solitaire.variants';
import { testVariants } from './variant';

describe('the solitaire assignment, on every variant', () => {
  testVariants('solitaire', variants);
});
