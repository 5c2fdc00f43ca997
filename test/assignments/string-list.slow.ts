import { variants } from './string-list.variants';
import { testVariants } from './variant';

describe('the string-list rubric, on every variant,', () => testVariants('string-list', variants));
