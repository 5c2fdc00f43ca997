import { exercism } from './exercism';
import { gradescope } from './gradescope';
import type { Layout } from './layout';
import { make } from './make';

const BUILD_FILE =
  /^(pom\.xml|build\.gradle(\.kts)?|package\.json|requirements\.txt|pyproject\.toml)$/;

const built: Layout = {
  id: 'project',
  name: 'a Maven, Gradle, npm or pip project',
  fits: (paths) => paths.some((path) => BUILD_FILE.test(path)),
};

/** The first that fits is taken. */
export const LAYOUTS: readonly Layout[] = [exercism, gradescope, make, built];
