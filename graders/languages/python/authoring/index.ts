import type { Authoring } from '../../authoring';
import { conventions } from './conventions';
import { excerpt } from './excerpt';
import { mutation } from './mutation';

export const authoring: Authoring = {
  conventions,
  excerpt,
  mutation,
  debianPackages: (_, runsTests) => ['python3', ...(runsTests ? ['python3-pytest'] : [])],
  commands: { starts: /^(python[\d.]*|py)$/, tests: /\b(pytest|unittest)\b/ },
};
