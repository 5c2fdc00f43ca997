import type { Authoring } from '../authoring';
import { pin } from './pin';
import { conventions } from './queries/conventions';
import { excerpt } from './queries/excerpt';
import { mutation } from './queries/mutation';

export const authoring: Authoring = {
  conventions,
  excerpt,
  mutation,
  pin,
  commands: { starts: /^(python[\d.]*|py)$/, tests: /\b(pytest|unittest)\b/ },
};
