import type { Lms } from '../lms';
import { download } from './download';
import { gradebook } from './gradebook';

export const blackboard: Lms = {
  id: 'blackboard',
  name: 'Blackboard',
  download,
  gradebooks: [gradebook],
};
