import type { Authoring } from '../authoring';
import { jarsForPack } from './build/junit/find';
import { conventions } from './queries/conventions';
import { excerpt } from './queries/excerpt';
import { mutation } from './queries/mutation';

export const authoring: Authoring = {
  conventions,
  excerpt,
  mutation,
  debianPackages({ release = 17 }) {
    // Ubuntu 22.04's default JDK is too old, so a version is named.
    const jdk = [17, 21, 25].find((version) => version >= release) ?? release;
    return [`openjdk-${jdk}-jdk-headless`];
  },
  frameworkFiles: ({ libraries }) => jarsForPack(libraries),
  commands: { starts: /^java$/, compiles: /^javac$/, tests: /\b(gradlew?|mvnw?|junit)\b/i },
};
