import type { Authoring } from '../authoring';
import { conventions } from './queries/conventions';
import { excerpt } from './queries/excerpt';
import { mutation } from './queries/mutation';

export const authoring: Authoring = {
  conventions,
  excerpt,
  mutation,
  commands: {
    starts: /^(node|nodejs|tsx|ts-node)$/,
    compiles: /^tsc$/,
    tests: /\b(jest|mocha|vitest|(npm|yarn) (run )?test)\b/,
  },
};
