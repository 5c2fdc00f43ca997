import type { Authoring } from '../authoring';
import { jarsForPack } from './build/junit/find';
import { pin } from './pin';
import { conventions } from './queries/conventions';
import { excerpt } from './queries/excerpt';
import { mutation } from './queries/mutation';

export const authoring: Authoring = {
  conventions,
  excerpt,
  mutation,
  pin,
  frameworkFiles: ({ libraries }) => jarsForPack(libraries),
  commands: { starts: /^java$/, compiles: /^javac$/, tests: /\b(gradlew?|mvnw?|junit)\b/i },
};
