// Which of the machine's files a guest sees. The deepest rule over a path decides.

import { realpathSync } from 'node:fs';
import { homedir, tmpdir, userInfo } from 'node:os';
import { dirname, resolve } from 'node:path';
import { cacheFolder } from '../system/cache-folder';

/** The paths that programs need on any Linux. The rest of /etc stays hidden. */
export const SYSTEM_PATHS = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', '/gnu/store'],
  ...['/etc/ld.so.cache', '/etc/alternatives', '/etc/crypto-policies'],
];

export const DEVICES = ['/dev/null', '/dev/zero', '/dev/full', '/dev/random', '/dev/urandom'];

export interface PathRule {
  /** A real path, with no links in it. */
  path: string;
  shown: boolean;
}

export interface View {
  /** Outermost first. Each reverses the one around it. */
  rules: PathRule[];
  /** The links through which shown paths were requested, where the link itself is not shown. */
  links: { path: string; target: string }[];
}

/** A path that is both shown and hidden is hidden. Paths that do not exist are left out. */
export function viewOf(show: string[], hide: string[]): View {
  const hidden = new Set(hide.flatMap(realPath));
  const shown = show
    .flatMap((path) => realPath(path).map((target) => ({ path: resolve(path), target })))
    .filter(({ target }) => target !== '/' && !hidden.has(target));

  const rules: PathRule[] = [];
  const candidates = [
    ...shown.map(({ target }) => ({ path: target, shown: true })),
    ...[...hidden].map((path) => ({ path, shown: false })),
  ];
  for (const rule of outermostFirst(candidates)) {
    if (rule.shown !== isShown(rules, rule.path)) rules.push(rule);
  }

  const links: View['links'] = [];
  for (const link of outermostFirst(shown)) {
    if (isShown(rules, link.path) || links.some(({ path }) => contains(path, link.path))) continue;
    links.push(link);
  }
  return { rules, links };
}

/** The folders that are hidden whether or not anyone asks. */
export function privateFolders(): string[] {
  // Service accounts have homes such as /bin and /usr/sbin, which hold nothing of theirs.
  const homes = homeFolders().filter((home) => !/^(\/usr)?(\/s?bin)?\/?$/.test(home));
  return [...homes, tmpdir(), cacheFolder('')];
}

/** Whether `path` is `folder` or lies in it. */
export function contains(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** The folders above a path, outermost first, without the root. */
export function ancestors(path: string): string[] {
  const parent = dirname(path);
  return parent === dirname(parent) ? [] : [...ancestors(parent), parent];
}

export function isShown(rules: PathRule[], path: string): boolean {
  return rules.findLast((rule) => contains(rule.path, path))?.shown ?? false;
}

// HOME may have been pointed elsewhere, as by sudo, and a container's user may have no account.
function homeFolders(): string[] {
  return [homedir, () => userInfo().homedir].flatMap((find) => {
    try {
      return [find()];
    } catch {
      return [];
    }
  });
}

function outermostFirst<Item extends { path: string }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => a.path.length - b.path.length);
}

function realPath(path: string): string[] {
  try {
    return [realpathSync.native(path)];
  } catch {
    return [];
  }
}
