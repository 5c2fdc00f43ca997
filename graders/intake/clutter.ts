// What real folders hold besides the student's work.

const NEVER_WORK =
  /^(\..*|node_modules|bower_components|__MACOSX|__pycache__|site-packages|conda-meta)$/i;
const ENVIRONMENT_MARK =
  /^(.*\/)?(pyvenv\.cfg$|conda-meta\/|lib\/(python[\d.]+\/)?site-packages\/)/i;
const NEVER_CODE = /\.d\.[^.]+$|^(module|package)-info\.|^~\$/i;

const UNLIKELY_FOLDERS = [
  /^(build|dist|out|output|bin|target|classes|coverage|compiled|generated)$/i,
  /(^|[\s_.-])(backups?|bak|old|copy|archive|previous|drafts?|trash)([\s_.\d()-]|$)/i,
  /^(tests?|specs?|__tests__|__mocks__)$/i,
  /(^|[\s_.-])(starter|skeleton|template|handout|provided)s?([\s_.-]|$)/i,
];

const TEST_OR_CONFIG_NAME = /^test|tests?\.[^.]+$|\.(spec|config)\.[^.]+$/i;
const TEST_OR_CONFIG_TEXT =
  /\b(junit|testng|pytest|unittest|jest|vitest|mocha|chai|node:test|eslint|webpack)\b|^describe\(/m;

/** Tells the paths that cannot be the student's code: tools' folders, environments, declarations. */
export function clutterAmong(paths: string[]): (path: string) => boolean {
  const environments = new Set(paths.flatMap((path) => ENVIRONMENT_MARK.exec(path)?.[1] ?? []));
  return (path) => {
    const parts = path.split('/');
    if (parts.some((part) => NEVER_WORK.test(part)) || NEVER_CODE.test(parts.at(-1)!)) return true;
    // Students also make an environment of their project's own folder, so only its parts count.
    return parts.some(
      (part, index) =>
        /^(bin|scripts|lib|lib64|include|share)$/i.test(part) &&
        environments.has(`${parts.slice(0, index).join('/')}/`),
    );
  };
}

/** How many of the folders look like build output, backups, tests or the starter. */
export function unlikeliness(folders: string[]): number {
  return folders.filter((folder) => UNLIKELY_FOLDERS.some((name) => name.test(folder))).length;
}

/** A test or config file needs a framework that grading lacks, so it would only add compile errors. */
export function isTestOrConfig(name: string, text: string): boolean {
  return TEST_OR_CONFIG_NAME.test(name) && TEST_OR_CONFIG_TEXT.test(text);
}
