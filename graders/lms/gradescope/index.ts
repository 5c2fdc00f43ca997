import type { Lms } from '../lms';
import { download } from './download';

export const gradescope: Lms = {
  id: 'gradescope',
  name: 'Gradescope',
  download,
  gradebooks: [],
};
