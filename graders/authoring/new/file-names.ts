// The files that a solution names, as far as its text shows.

import type { Conventions } from '../../languages/authoring';
import { isInnerPath } from '../../model/paths';

const QUOTED = /(["'`])(?:\.?\/)?([^"'`\n]{1,200}?)\/?\1/g;
const LITERAL = String.raw`(?:"[^"\n]+"|'[^'\n]+')`;
/** A name that is given a text, or a path made of one, by an assignment or `#define`. */
const CONSTANT = new RegExp(
  String.raw`(?:#define[ \t]+(\w+)|\b(\w+)(?:\[\]|[ \t]*:[ \t]*\w+)?[ \t]*=)[ \t]*` +
    String.raw`(${LITERAL}|(?:new File|Path|Path\.of|Paths\.get)\(${LITERAL}\))(?=[ \t]*(?:[;#\r]|\/\/|$))`,
  'gm',
);
/** A name may have its class or object before it. */
const NAME_OR_LITERAL = new RegExp(
  String.raw`${LITERAL}|\b(?:(?:this|self|[A-Z][a-z]\w*)\.)?(\w+)`,
  'g',
);
const PRINTS = /^\s*(print\b|printf\b|puts\b|System\.(out|err)\.|console\.|(std::)?c(out|err)\b)/;

export function quotedIn(text: string): string[] {
  return [...text.matchAll(QUOTED)].map(([, , path = '']) => path);
}

/** What it quotes, and the JSON files that it may require without their ending. */
export function namedIn(text: string): string[] {
  const required = text.match(/\brequire\(\s*['"]\.[^)]*/g) ?? [];
  return [...quotedIn(text), ...required.flatMap(quotedIn).map((path) => `${path}.json`)];
}

/** The files that the code replaces and never reads. */
export function outputsOf(source: string, { overwrites }: Conventions): string[] {
  const code = withConstantsInPlace(source);
  const written = [...code.matchAll(overwrites)].map(([, path = '']) => path.replace(/^\.\//, ''));
  const read = quotedIn(code.replace(overwrites, ''));
  return [...new Set(written)].filter((path) => isInnerPath(path) && !read.includes(path));
}

/** Inlines string constants, and removes their declarations. */
function withConstantsInPlace(code: string): string {
  const declared = [...code.matchAll(CONSTANT)].map(([, macro, variable, value = '']) => ({
    name: macro ?? variable ?? '',
    value,
  }));
  const values = new Map(declared.map(({ name, value }) => [name, value]));
  for (const { name, value } of declared) if (values.get(name) !== value) values.delete(name);

  const lines = code
    .replace(CONSTANT, (whole, macro, variable) => (values.has(macro ?? variable) ? '' : whole))
    .split('\n');
  return lines
    .map((line) =>
      line.replace(NAME_OR_LITERAL, (whole, name: string | undefined, at: number) => {
        // Printing a file's name does not read the file, but `print(open(NAME).read())` does.
        const isShown =
          PRINTS.test(line) &&
          !/\(.*\(\s*$/.test(line.slice(0, at)) &&
          line[at + whole.length] !== '.';
        return (!isShown && values.get(name ?? '')) || whole;
      }),
    )
    .join('\n');
}
