import { realpathSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { RuntimeMissing } from '../model/errors';
import { findOnPath, isProgram } from '../system/programs';
import { homeFolder } from '../system/home';

const SYSTEM_FOLDERS = ['/usr/bin', '/bin'];
const SHELL_WORDS =
  /^(cd|set|export|ulimit|umask|for|if|fi|while|until|done|case|esac|exit|read|shift|trap|unset|eval|source|\.|:)$/;
/**
 * Assignments, keywords and wrappers before a program's name. The wrapped program must be checked
 * too, since its absence would look like the student's own failure.
 */
const LEAD_IN =
  /^(?:(?:\S*=\S*|exec|do|then|else|!|(?:\/usr\/bin\/)?env(?!\s+-)|nice(?:\s+-n\s*\d+)?(?!\s+-)|timeout\s+[\d.]+[smh]?|stdbuf(?:\s+-[ioe]\w+)+)(?:\s+|$))*/;

/** What a guest needs in order to run some of the machine's programs. */
export interface ToolAccess {
  readable: string[];
  env: { PATH: string };
}

export function requireShell(language: string): void {
  if (process.platform !== 'win32') return;
  throw new RuntimeMissing(
    `Katabook runs ${language} on Linux and macOS. On Windows, run it in WSL 2: wsl --install`,
  );
}

export function findTool(name: string): string | undefined {
  return isAbsolute(name) ? [name].find(isProgram) : findOnPath(name)[0];
}

/** The machine's programs that a shell command starts, as far as its text shows them. */
export function programsIn(command: string): string[] {
  return command
    .replace(/(^|[;&|\n]\s*)(["'])(\/[^"'\s]*)\2/g, '$1$3')
    .replace(/'[^']*'|"(\\.|[^"\\])*"|\\[^]|\d*[<>]&\d*|(^|\s)#.*/g, '=')
    .split(/[;&|\n(]/)
    .map((part) => part.trim().replace(LEAD_IN, '').split(/\s/)[0] as string)
    .filter((word) => /^[\w.+-]+$/.test(word) || (isAbsolute(word) && !/[${]/.test(word)))
    .filter((word) => !SHELL_WORDS.test(word));
}

export function accessTo(tools: string[]): ToolAccess {
  const folders = new Set([...tools.map((tool) => dirname(tool)), ...SYSTEM_FOLDERS]);
  return {
    readable: [...new Set(tools.flatMap((tool) => [tool, ...installationOf(realpathSync(tool))]))],
    env: { PATH: [...folders].join(delimiter) },
  };
}

/** The folders that a tool needs: for one in `bin/`, the whole installation prefix. */
function installationOf(tool: string): string[] {
  if (basename(dirname(tool)) !== 'bin') return [tool];
  const prefix = dirname(dirname(tool));
  // A home folder or `/` holds private files too, so only its tool folders are shown.
  const isShared = [prefix, dirname(prefix)].includes(homeFolder() ?? '/') || prefix === '/';
  return isShared
    ? ['bin', 'lib', 'libexec', 'include'].map((name) => join(prefix, name))
    : [prefix];
}
