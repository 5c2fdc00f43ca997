import type { Authoring } from '../../authoring';
import { conventions } from './conventions';
import { excerpt } from './excerpt';
import { mutation } from './mutation';

export const authoring: Authoring = {
  conventions,
  excerpt,
  mutation,
  debianPackages: () => [],
  commands: {
    starts: /^(node|nodejs|tsx|ts-node)$/,
    compiles: /^tsc$/,
    tests: /\b(jest|mocha|vitest|(npm|yarn) (run )?test)\b/,
  },
};
