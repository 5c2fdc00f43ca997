import type { Lms } from '../lms';
import { download } from './download';
import { gradebook } from './gradebook';

export const brightspace: Lms = {
  id: 'brightspace',
  name: 'Brightspace',
  download,
  gradebooks: [gradebook],
  ownNumbers: true,
  joinedByName:
    "Brightspace's download can be joined only by name: export again with Last Name and First Name.",
};
