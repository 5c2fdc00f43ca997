// A project that make builds.

import type { Project } from '../project';
import type { Layout } from './layout';

const NAMES = ['GNUmakefile', 'makefile', 'Makefile'];
const VARIABLE = /^\s*(?:CFLAGS|CXXFLAGS|CPPFLAGS|LDFLAGS|LDLIBS|LIBS)\s*[+:?]?=([^#\n]*)/gm;

/** The options that change what compiles or what it does. */
export const KEPT_FLAG = /^-(std=|W(?!l,)|O|D|l[a-z]|pedantic|pthread)/;

function makefileOf(project: Project): string {
  const path = NAMES.find((name) => project.has(name));
  return path ? project.text(path).replace(/\\\n/g, ' ') : '';
}

export function flagsIn(project: Project, keepsPaths: boolean): string[] {
  const words = [...makefileOf(project).matchAll(VARIABLE)].flatMap(
    ([, value = '']) => value.match(/\S+/g) ?? [],
  );
  const isKept = (word: string): boolean =>
    !/[$"'\\]/.test(word) && (KEPT_FLAG.test(word) || (keepsPaths && /^-I(\.\/)?\w/.test(word)));
  return [...new Set(words.filter(isKept))];
}

export const make: Layout = {
  id: 'make',
  name: 'a project with a Makefile',
  fits: (paths) => NAMES.some((name) => paths.includes(name)),

  command(project) {
    const makefile = makefileOf(project);
    const target = ['test', 'tests', 'check'].find((name) =>
      new RegExp(`^${name}\\s*:(?!=)`, 'm').test(makefile),
    );
    if (!target) return undefined;
    const run = `make ${target}`;
    const printsTap = project.paths.some(
      (path) => /test|check/i.test(path) && /["']not ok\b/.test(project.text(path)),
    );
    return {
      name: run,
      points: 10,
      tool: { run, report: printsTap ? 'tap' : 'exit' },
      under: '',
      keepsPaths: true,
      note: printsTap
        ? `A tool case runs "${run}", whose tests share 10 points.`
        : `A tool case runs "${run}", for all or none of 10 points. It must end with a status other than 0 when a test fails.`,
    };
  },
};
