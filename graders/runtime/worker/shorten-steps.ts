// Makes a long list of statements short enough to read, and leaves it fit to run.

import type { CodeNotation } from '../../model/code-notation';

/** Past this many statements, early calls that seem only to ask are left out. */
const MANY = 40;
/** A method that is called less often costs little room, and may be the one that matters. */
const OFTEN = 10;
/** Such a method changes its object, though it returns a value. */
const CHANGES =
  /^(add|remove|delete|insert|put|set|push|pop|poll|offer|enqueue|dequeue|take|next)(?![a-z])/;
/** Past this, other calls are too. */
const MOST = { statements: 200, characters: 20_000 };
const KEPT_AT_THE_END = 8;
const LEAST_TURNS = 4;
const LONGEST_BODY = 4;
const LITERAL = /("(?:[^"\\]|\\.)*"|(?<![\w.'-])-?\d{1,9}(?![\w.']))/;

export interface Line {
  text: string;
  /** A `query` returned a value, and a `command` none. */
  kind: 'declaration' | 'query' | 'command';
  /** How many statements a loop stands for. */
  count?: number;
}

/** `call` follows the lines, and may use their variables. */
export function shortened(lines: Line[], code: CodeNotation, call = ''): string[] {
  const all = withLoops(lines, code);
  let kept = all;
  let what = 'that returned a value';
  const early = (): Line[] => kept.slice(0, -KEPT_AT_THE_END);
  const leaveOut = (unwanted: Line[]): void => {
    const gone = new Set(unwanted);
    kept = kept.filter((line) => !gone.has(line));
  };
  if (kept.length > MANY) leaveOut(questionsAmong(early()));

  let room = MOST.characters;
  const excess = early().filter(
    ({ text }, at) => (room -= text.length) < 0 || at >= MOST.statements,
  );
  if (excess.length > 0) {
    const doomed = new Set(excess);
    const withCall: Line[] = [...kept, { text: call, kind: 'query' }];
    const whole = neededBy(withCall, doomed, true);
    const size = whole.reduce((sum, { text }) => sum + text.length, 0);
    const fits = whole.length <= MOST.statements && size <= MOST.characters;
    const inUse = new Set(fits ? whole : neededBy(withCall, doomed, false));
    leaveOut(excess.filter((line) => !inUse.has(line)));
    what = 'more';
  }

  const texts = kept.map(({ text }) => text);
  const total = (some: Line[]): number => some.reduce((sum, { count = 1 }) => sum + count, 0);
  const gap = all.findIndex((line, at) => line !== kept[at]);
  if (gap < 0) return texts;
  const count = total(all) - total(kept);
  const calls = count === 1 ? 'call' : 'calls';
  const words = what === 'more' ? `${count} ${calls}` : `${count} ${calls} ${what}`;
  return texts.toSpliced(gap, 0, code.comment(`Left out from here on: ${words}`));
}

/** The lines that seem only to ask. Nothing tells for sure whether a call changed anything. */
function questionsAmong(lines: Line[]): Line[] {
  const namesIn = ({ text }: Line): string[] => text.match(/[\p{L}\p{N}_]+(?=\()/gu) ?? [];
  const queries = lines.filter(({ kind }) => kind === 'query');
  const calls = new Map<string, number>();
  for (const name of queries.flatMap(namesIn)) calls.set(name, (calls.get(name) ?? 0) + 1);
  const asks = (name: string): boolean => (calls.get(name) ?? 0) > OFTEN && !CHANGES.test(name);
  return queries.filter((line) => namesIn(line).every(asks));
}

/** Among `doomed`, what declares the variables that remaining lines use, and if asked, what changes them. */
function neededBy(lines: Line[], doomed: Set<Line>, withCommands: boolean): Line[] {
  const declaredBy = ({ kind, text }: Line): string[] =>
    (kind === 'declaration' && /([\p{L}\p{N}_]+) = /u.exec(text)?.slice(1)) || [];
  const variables = new Set(lines.flatMap(declaredBy));
  const used = new Set<string>();
  const needed: Line[] = [];
  for (const line of lines.toReversed()) {
    const names = (line.text.match(/[\p{L}\p{N}_]+/gu) ?? []).filter((one) => variables.has(one));
    if (doomed.has(line)) {
      const builds = withCommands && line.kind === 'command' ? names : declaredBy(line);
      if (!builds.some((name) => used.has(name))) continue;
      needed.push(line);
    }
    for (const name of names) used.add(name);
  }
  return needed;
}

/** Statements that repeat, alike but for one value, become a loop. */
function withLoops(lines: Line[], code: CodeNotation): Line[] {
  // Literals stand at the odd indexes.
  const split = lines.map(({ text, kind }) =>
    kind === 'declaration' || text.includes('\n') ? undefined : text.split(LITERAL),
  );
  const folded: Line[] = [];
  for (let start = 0; start < lines.length;) {
    let run: Run | undefined;
    for (let size = 1; size <= LONGEST_BODY && !run; size++) run = runAt(split, start, size);
    const taken = lines.slice(start, start + (run ? run.turns * run.body.length : 1));
    start += taken.length;
    const kind = taken.every((line) => line.kind === 'query') ? 'query' : 'command';
    folded.push(run ? { text: loopOf(run, code), kind, count: taken.length } : (taken[0] as Line));
  }
  return folded;
}

interface Run {
  turns: number;
  /** Each statement's pieces, with undefined where the value changes from turn to turn. */
  body: (string | undefined)[][];
  values: string[];
}

function runAt(split: (string[] | undefined)[], start: number, size: number): Run | undefined {
  const turnAt = (turn: number): string[] | undefined => {
    const statements = split.slice(start + turn * size, start + (turn + 1) * size);
    return statements.length === size && statements.every(Boolean)
      ? // The empty piece keeps the next statement's literals at odd indexes.
        statements.flatMap((pieces) => [...(pieces as string[]), ''])
      : undefined;
  };
  const [first, second] = [turnAt(0), turnAt(1)];
  if (!first || !second) return undefined;
  const varies = first.map((piece, at) => at % 2 === 1 && piece !== second[at]);
  const slot = varies.indexOf(true);
  const isText = (piece = ''): boolean => piece.startsWith('"');
  const values: string[] = [];
  for (let turn = turnAt(0); turn; turn = turnAt(values.length)) {
    const value = turn[slot] ?? '';
    const isAlike = (piece: string, at: number): boolean =>
      piece === (varies[at] ? value : first[at]);
    if (turn.length !== first.length || !turn.every(isAlike)) break;
    if (isText(value) !== isText(first[slot])) break;
    values.push(value);
  }
  if (values.length < LEAST_TURNS) return undefined;
  let at = -1;
  const body = split.slice(start, start + size).map((pieces = []) => {
    const own = pieces.map((piece) => (varies[++at] ? undefined : piece));
    at++;
    return own;
  });
  return { turns: values.length, body, values: slot < 0 ? [] : values };
}

function loopOf({ turns, body, values }: Run, code: CodeNotation): string {
  const variable = values[0]?.startsWith('"') ? 'text' : 'i';
  const counts = values.every((value, turn) => value === String(turn));
  const statements = body.map((pieces) => pieces.map((piece) => piece ?? variable).join(''));
  return code.loop(variable, counts ? turns : values, statements);
}
