import type { Lms } from '../lms';
import { download } from './download';
import { gradebook } from './gradebook';

export const canvas: Lms = {
  id: 'canvas',
  name: 'Canvas',
  download,
  gradebooks: [gradebook],
  ownNumbers: true,
  flagsAllLate: true,
};
