import type { Authoring } from '../authoring';
import { conventions } from './queries/conventions';
import { excerpt } from './queries/excerpt';
import { mutation } from './queries/mutation';

export const authoring: Authoring = {
  conventions,
  excerpt,
  mutation,
  debianPackages: (_, runsTests) => ['python3', ...(runsTests ? ['python3-pytest'] : [])],
  commands: { starts: /^(python[\d.]*|py)$/, tests: /\b(pytest|unittest)\b/ },
};
