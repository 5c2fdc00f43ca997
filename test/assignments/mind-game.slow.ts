import { variants } from './mind-game.variants';
import { testVariants } from './variant';

describe('the mind-game rubric, on every variant,', () => testVariants('mind-game', variants));
