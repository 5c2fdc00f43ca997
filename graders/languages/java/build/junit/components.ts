// The pieces of JUnit that a suite may need.

/** Each is taken whole from one place, so that two versions never mix. */
export interface Component {
  name: string;
  /** The entries of a jar that belong to it. */
  owns: RegExp;
  /** Classes without which it cannot run tests. */
  essentials: string[];
}

export const COMPONENTS: Component[] = [
  {
    name: 'JUnit 4',
    owns: /^(junit\/|org\/junit\/(?!jupiter\/|platform\/|vintage\/|contrib\/))/,
    essentials: ['org/junit/runner/JUnitCore'],
  },
  {
    name: 'JUnit 5',
    // The console and its reports are never used. Debian's jars read CSV with com.univocity.
    owns: /^(org\/(junit\/(jupiter|platform)|opentest4j|apiguardian)|com\/univocity)\/(?!console\/|reporting\/)/,
    essentials: [
      'org/junit/jupiter/api/Test',
      'org/junit/jupiter/engine/JupiterTestEngine',
      'org/junit/platform/commons/JUnitException',
      'org/junit/platform/engine/TestEngine',
      'org/junit/platform/launcher/Launcher',
      'org/opentest4j/AssertionFailedError',
    ],
  },
  {
    name: 'Hamcrest',
    owns: /^org\/hamcrest\//,
    essentials: ['org/hamcrest/Matcher'],
  },
];

/** What a source can ask for: a component, or a part of one that some installations lack. */
export interface Need {
  id: string;
  /** Found in source whose comments and blanks are gone. */
  sign: RegExp;
  className: string;
}

const JUNIT_4 = /\b(org\.junit\.(?!jupiter\b|platform\b)|junit\.framework\.)/;

export const NEEDS: Need[] = [
  { id: 'junit4', sign: JUNIT_4, className: 'org.junit.Test' },
  // JUnit 4 itself is built on Hamcrest.
  { id: 'matchers', sign: JUNIT_4, className: 'org.hamcrest.Matcher' },
  { id: 'matchers', sign: /\borg\.hamcrest\./, className: 'org.hamcrest.Matcher' },
  { id: 'matchers', sign: /\borg\.hamcrest\.Matchers\b/, className: 'org.hamcrest.Matchers' },
  { id: 'jupiter', sign: /\borg\.junit\.jupiter\./, className: 'org.junit.jupiter.api.Test' },
  {
    id: 'params',
    sign: /\borg\.junit\.jupiter\.params\./,
    className: 'org.junit.jupiter.params.ParameterizedTest',
  },
];

/** Matches a package or class name that is JUnit's or Hamcrest's. Loader.java has the same list. */
export const FRAMEWORK_NAME = /^(junit|org\.(junit|hamcrest|opentest4j|apiguardian))(\.|$)/;
