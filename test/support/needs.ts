const { PROGRAMS } = require('../../scripts/programs');

const FRAMEWORKS = { java: 'junit', python: 'pytest' };
const presence = new Map([
  ['typescript', true],
  ['linux', process.platform === 'linux'],
]);

/** The test that is running. Undefined while files load, which is when `describe` runs its body. */
let running: Mocha.Test | undefined;

export function setRunningTest(test: Mocha.Test | undefined) {
  running = test;
}

function isPresent(id: string): boolean {
  if (!presence.has(id)) {
    const program = PROGRAMS.find((one) => one.id === id);
    if (!program) throw new Error(`scripts/programs.js has no program "${id}".`);
    presence.set(id, program.isPresent());
  }
  return presence.get(id);
}

/**
 * Skips the enclosing `it` or `describe` where something is absent: a language by its id or name,
 * a program of scripts/programs.js, or `linux`. It must come first there. CI skips nothing.
 */
export function needs(...names: string[]) {
  const isMet = () => names.every((name) => isPresent(name.toLowerCase()));
  if (running) return void (isMet() || running.skip());
  before(function () {
    if (!isMet()) this.skip();
  });
}

/** A language, with its test framework. */
export function needsFramework(language: string) {
  needs(language, FRAMEWORKS[language.toLowerCase()] ?? language);
}

/** A language, with its package manager. */
export function needsPackages(language: string) {
  needs(language, { java: 'junit', python: 'pip' }[language.toLowerCase()] ?? language);
}
