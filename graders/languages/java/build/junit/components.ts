// The pieces of JUnit that a suite may need, and where each is usually kept.

/** Each is taken whole from one place, so that two versions never mix. */
export interface Component {
  id: 'junit4' | 'jupiter' | 'hamcrest';
  name: string;
  /** The entries of a jar that belong to it. */
  owns: RegExp;
  /** Classes without which it cannot run tests. */
  essentials: string[];
  debian: { package: string; jars: string[] };
  /** Alternatives, the best first. Each is a list of `group/artifact`, led by the one with the version. */
  maven: string[][];
  /** What to download where there is no apt. */
  download: string;
}

/** A jar that has every component. */
export const ALL_IN_ONE = 'org.junit.platform/junit-platform-console-standalone';

export const COMPONENTS: Component[] = [
  {
    id: 'junit4',
    name: 'JUnit 4',
    owns: /^(junit\/|org\/junit\/(?!jupiter\/|platform\/|vintage\/|contrib\/))/,
    essentials: ['org/junit/runner/JUnitCore'],
    debian: { package: 'junit4', jars: ['junit4'] },
    maven: [['junit/junit']],
    download: 'junit:junit:4.13.2',
  },
  {
    id: 'jupiter',
    name: 'JUnit 5',
    // Debian's build reads CSV with a univocity that is not shaded.
    owns: /^(org\/(junit\/(jupiter|platform)|opentest4j|apiguardian)|com\/univocity)\//,
    essentials: [
      'org/junit/jupiter/api/Test',
      'org/junit/jupiter/engine/JupiterTestEngine',
      'org/junit/platform/commons/JUnitException',
      'org/junit/platform/engine/TestEngine',
      'org/junit/platform/launcher/Launcher',
      'org/opentest4j/AssertionFailedError',
    ],
    debian: {
      package: 'junit5',
      jars: [
        ...['api', 'engine', 'params', 'migrationsupport'].map((part) => `junit-jupiter-${part}`),
        ...['commons', 'engine', 'launcher'].map((part) => `junit-platform-${part}`),
        ...['opentest4j', 'apiguardian-api', 'univocity-parsers'],
      ],
    },
    maven: [
      [
        ...['engine', 'api', 'params'].map((part) => `org.junit.jupiter/junit-jupiter-${part}`),
        ...['commons', 'engine', 'launcher'].map(
          (part) => `org.junit.platform/junit-platform-${part}`,
        ),
        'org.opentest4j/opentest4j',
        'org.apiguardian/apiguardian-api',
      ],
    ],
    download: 'org.junit.platform:junit-platform-console-standalone:1.11.4',
  },
  {
    id: 'hamcrest',
    name: 'Hamcrest',
    owns: /^org\/hamcrest\//,
    essentials: ['org/hamcrest/Matcher'],
    debian: {
      package: 'libhamcrest-java',
      jars: ['hamcrest', 'hamcrest-core', 'hamcrest-library'],
    },
    maven: [
      ['org.hamcrest/hamcrest'],
      ['org.hamcrest/hamcrest-all'],
      ['org.hamcrest/hamcrest-core', 'org.hamcrest/hamcrest-library'],
    ],
    download: 'org.hamcrest:hamcrest:2.2',
  },
];

/** What a source can ask for: a component, or a part of one that some installations lack. */
export interface Need {
  id: string;
  component: Component['id'];
  /** Found in source whose comments and blanks are gone. */
  sign: RegExp;
  className: string;
}

const JUNIT_4 = /\b(org\.junit\.(?!jupiter\b|platform\b)|junit\.framework\.)/;

export const NEEDS: Need[] = [
  { id: 'junit4', component: 'junit4', sign: JUNIT_4, className: 'org.junit.Test' },
  // JUnit 4 itself is built on Hamcrest.
  { id: 'matchers', component: 'hamcrest', sign: JUNIT_4, className: 'org.hamcrest.Matcher' },
  {
    id: 'matchers',
    component: 'hamcrest',
    sign: /\borg\.hamcrest\./,
    className: 'org.hamcrest.Matcher',
  },
  {
    id: 'matchers',
    component: 'hamcrest',
    sign: /\borg\.hamcrest\.Matchers\b/,
    className: 'org.hamcrest.Matchers',
  },
  {
    id: 'jupiter',
    component: 'jupiter',
    sign: /\borg\.junit\.jupiter\./,
    className: 'org.junit.jupiter.api.Test',
  },
  {
    id: 'params',
    component: 'jupiter',
    sign: /\borg\.junit\.jupiter\.params\./,
    className: 'org.junit.jupiter.params.ParameterizedTest',
  },
];

/** Matches a package or class name that is JUnit's or Hamcrest's. Loader.java has the same list. */
export const FRAMEWORK_NAME = /^(junit|org\.(junit|hamcrest|opentest4j|apiguardian))(\.|$)/;
