import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { promisify } from 'node:util';
import { RuntimeMissing } from '../../model/errors';
import { findOnPath, installLine, isProgram } from '../../system/programs';
import { homeFolder } from '../../system/home';

const OLDEST = 17;
const JAVA = process.platform === 'win32' ? 'java.exe' : 'java';
const WINDOWS_MAKERS = ['Java', 'Eclipse Adoptium', 'Microsoft', 'Amazon Corretto', 'Zulu'];

export interface Jdk {
  executable: string;
  /** Such as `17.0.15`. */
  version: string;
  /** Such as 17. */
  feature: number;
  /** Its home, and what the links in there lead to. */
  readable: string[];
}

/** The first JDK that meets `release`. If none does, the first of all, which the build then refuses. */
export async function findJdk(release = OLDEST): Promise<Jdk> {
  const chosen = process.env.KATABOOK_JAVA;
  const refusals: string[] = [];
  let older: Jdk | undefined;
  for (const candidate of chosen ? [chosen] : candidates()) {
    const home = await homeOf(candidate);
    if (!home) continue;
    const jdk = inspect(home);
    if (typeof jdk === 'string') refusals.push(jdk);
    else if (jdk.feature >= release) return jdk;
    else older ??= jdk;
  }
  if (older) return older;
  const absent = chosen
    ? `KATABOOK_JAVA names ${chosen}, which is no JDK.`
    : 'Java is not installed.';
  throw new RuntimeMissing(`${refusals[0] ?? absent} ${howToInstall(OLDEST)}`);
}

export function howToInstall(release: number): string {
  const line = installLine({
    apt: release > OLDEST ? `openjdk-${release}-jdk-headless` : 'default-jdk-headless',
    brew: '--cask temurin',
    winget: `EclipseAdoptium.Temurin.${Math.max(release, 21)}.JDK`,
  });
  return `Install a JDK, version ${release} or later: ${line}`;
}

/** The user's own choices first, then whatever else is installed, the oldest first. */
function* candidates(): Iterable<string> {
  const { JAVA_HOME, SDKMAN_DIR, ProgramFiles } = process.env;
  const home = homeFolder() ?? '/';
  const sdkman = join(SDKMAN_DIR || join(home, '.sdkman'), 'candidates', 'java');
  yield* findOnPath('java');
  if (JAVA_HOME) yield JAVA_HOME;
  yield join(sdkman, 'current');
  // Homebrew does not link its JDK into the PATH.
  yield* ['/opt/homebrew/opt/openjdk', '/usr/local/opt/openjdk'];

  const folders = [
    ...['/usr/lib/jvm', '/usr/java', '/opt/java', '/opt/homebrew/opt', '/usr/local/opt'],
    ...['/', home].map((top) => join(top, 'Library', 'Java', 'JavaVirtualMachines')),
    ...[sdkman, join(home, '.jdks')],
    ...(ProgramFiles ? WINDOWS_MAKERS.map((maker) => join(ProgramFiles, maker)) : []),
  ];
  const featureOf = (path: string): number => Number(/\d\d/.exec(basename(path))?.[0] ?? 99);
  yield* folders.flatMap(entriesOf).sort((a, b) => featureOf(a) - featureOf(b));
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** Following links is enough for most. Only a shim or macOS's stub has to be started and asked. */
async function homeOf(candidate: string): Promise<string | undefined> {
  const executable = [
    candidate,
    join(candidate, 'bin', JAVA),
    join(candidate, 'Contents', 'Home', 'bin', JAVA),
    ...(/[\\/]/.test(candidate) ? [] : findOnPath(candidate)),
  ].find(isProgram);
  if (!executable) return undefined;
  const beside = dirname(dirname(realpathSync(executable)));
  if (existsSync(join(beside, 'release'))) return beside;
  try {
    // Windows would write an accent in its own code page.
    const encodings = ['sun.stderr', 'stderr'].map((name) => `-D${name}.encoding=UTF-8`);
    const settings = [...encodings, '-XshowSettings:properties', '-version'];
    const { stderr } = await promisify(execFile)(executable, settings, { timeout: 60_000 });
    const home = /^\s*java\.home = (.+?)\r?$/m.exec(stderr)?.[1];
    return home && realpathSync(home);
  } catch {
    return undefined;
  }
}

/** The JDK, or why it will not do. */
function inspect(home: string): Jdk | string {
  const file = join(home, 'release');
  const release = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const version = /^JAVA_VERSION="(.+?)"/m.exec(release)?.[1];
  const feature = Number.parseInt(version ?? '0');
  if (!version || feature < OLDEST) {
    return `The Java in ${home} is too old${version ? ` (${version})` : ''}.`;
  }
  // Debian's JRE lists the compiler's module too, but lacks what `--release` needs.
  if (!isProgram(join(home, 'bin', JAVA.replace('java', 'javac')))) {
    return `The Java in ${home} can run programs but has no compiler.`;
  }
  const executable = realpathSync(join(home, 'bin', JAVA));
  return { executable, version, feature, readable: [home, ...linkedFrom(home)] };
}

/** Linux distributions keep a JDK's configuration in /etc, and conda its native libraries beside it. */
function linkedFrom(home: string): string[] {
  const targets = ['conf', 'lib'].flatMap((name) => linkTargets(join(home, name)));
  const outside = targets
    .filter((target) => !target.startsWith(home + sep) && !target.startsWith('/usr/'))
    .map((target) => /^\/etc\/java[^/]*/.exec(target)?.[0] ?? target);
  const condaLibraries = dirname(home);
  if (existsSync(join(condaLibraries, '..', 'conda-meta'))) outside.push(condaLibraries);
  return [...new Set(outside)];
}

function linkTargets(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const targets = [realpathSync(folder)];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) targets.push(...linkTargets(path));
    else if (entry.isSymbolicLink() && existsSync(path)) targets.push(realpathSync(path));
  }
  return targets;
}
