import type { Lms } from '../lms';
import { download } from './download';
import { gradebook, translatedGradebook } from './gradebook';

export const moodle: Lms = {
  id: 'moodle',
  name: 'Moodle',
  download,
  gradebooks: [gradebook, translatedGradebook],
  ownNumbers: true,
  numbersGroups: true,
};
