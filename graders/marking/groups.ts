// Submissions that are alike: they fail a case in the same way, or have a method of the same structure.

import { setImmediate as pause } from 'node:timers/promises';
import { type Method, methodsOf } from '../analysis/methods';
import { fileCalled, linesAt, pairUp, Resubmission } from '../classwork/follow-lines';
import { languageOf } from '../languages';
import { cellsOf, placeIn } from '../model/cells';
import type { ShownSource } from '../model/class';
import { UsageError } from '../model/errors';
import type { BinaryFile } from '../model/exercise';
import { listed } from '../model/listed';
import type { MarkGroup, Place } from '../model/marking';
import type { CaseResult } from '../model/result';
import { behaviourOf } from '../reports/insights/behaviour';
import { quotePart } from '../reports/insights/outcomes';
import { groupBy } from '../system/group-by';
import { hashOf } from '../system/hash';
import type { LiveClass } from './live-class';
import type { LiveStudent } from './live-student';

/** A method with fewer words is a getter or the like, which everybody writes the same way. */
const FEWEST_WORDS = 10;
const EXCERPT_LINES = 12;

interface OwnMethod extends Method {
  source: ShownSource;
  structure: string;
}

export interface Member {
  id: string;
  place?: Place;
  excerpt?: string;
}

type Lines = Omit<Member, 'id'>;
type AlikeGroup = Omit<MarkGroup, 'members' | 'out'> & { members: Member[] };

/** A failure or a method of one student. Those with the same id form a group. */
type Feature = Omit<AlikeGroup, 'members'> & { member: Member };

export class Groups {
  private constructor(
    readonly all: AlikeGroup[],
    /** Every student, with those who share the most next to each other. */
    readonly order: string[],
    private readonly methods: Map<string, OwnMethod[]>,
    private readonly live: LiveClass,
  ) {}

  /** It pauses after each student, so that the page is answered meanwhile. */
  static async of(live: LiveClass, students: LiveStudent[]): Promise<Groups> {
    const methods = new Map<string, OwnMethod[]>();
    const starters = new Map<string, Set<string>>();
    const features: Feature[] = [];
    for (const student of students) {
      const { language, cases } = student.earlier;
      if (language === null || !Object.hasOwn(live.exercise.languages, language)) continue;
      const { grammar, outlineGrammar } = languageOf(live.exercise, language);
      const read = (sources: ShownSource[]): Promise<OwnMethod[]> =>
        methodsIn(sources, grammar ?? outlineGrammar);
      if (!starters.has(language)) {
        const { starter } = live.exercise.languages[language]!;
        const given = await read(starter.map(({ path, text }) => ({ file: path, text })));
        starters.set(language, new Set(given.map(({ structure }) => structure)));
      }
      const sources = await live.sourcesOf(student);
      const own = await read(sources);
      methods.set(student.id, own);
      const written = own.filter(
        ({ words, structure }) =>
          words.length >= FEWEST_WORDS && !starters.get(language)!.has(structure),
      );
      features.push(
        ...cases.flatMap((testCase) => failureOf(student.id, testCase, own, sources)),
        ...groupBy(written, ({ structure }) => structure).map(([method]) =>
          structureOf(student.id, method),
        ),
      );
      await pause();
    }

    const teamOf = ({ member }: Feature): unknown => live.students.get(member.id)?.enrolment.handIn;
    const found = groupBy(features, ({ id }) => id)
      .filter((same) => new Set(same.map(teamOf)).size > 1)
      .map((same): AlikeGroup => {
        const [[{ id, kind, title, detail }]] = groupBy(same, (each) => each.title).sort(
          (a, b) => b.length - a.length,
        ) as [[Feature]];
        return { id, kind, title, detail, members: same.map(({ member }) => member) };
      });
    // One mistake often fails several cases.
    const all = groupBy(found, (each) =>
      each.kind === 'failure' ? each.members.map(({ id }) => id).join('\n') : each,
    )
      .map((same) => ({
        ...same[0],
        title: listed(
          same.map(({ title }) => title),
          3,
        ),
      }))
      .sort((a, b) => b.members.length - a.members.length);
    return new Groups(all, orderOf(students, all), methods, live);
  }

  withMember(id: string, student: LiveStudent): AlikeGroup {
    const group = this.all.find((each) => each.id === id);
    if (group?.members.some((member) => member.id === student.id)) return group;
    throw new UsageError('They are no longer in that group, as after a regrade. Reload the page.');
  }

  /** Where a mark on one member's lines lands on each member. With no lines, on what they share. */
  async linesLike(group: AlikeGroup, example: LiveStudent, place?: Place): Promise<Member[]> {
    if (!place) return group.members;
    const chosen = this.methods.get(example.id)?.flatMap((method) => {
      const { line, endLine } = rangeIn(method.source, place);
      const isInside =
        method.source.file === place.file && line >= method.line && endLine <= method.endLine;
      return isInside ? { method, line, endLine } : [];
    })[0];
    const files = await this.live.filesOf(example);
    const sameText = async (id: string): Promise<Lines | undefined> => {
      const theirs = await this.live.filesOf(this.live.students.get(id)!);
      const whole = place.line || place.cell ? undefined : fileCalled(place.file, theirs);
      const same = whole ? { file: whole.path } : new Resubmission(files, theirs).follow(place);
      return same && withExcerpt(same, theirs);
    };
    const members: Member[] = [];
    for (const member of group.members) {
      const { id } = member;
      const found =
        id === example.id
          ? withExcerpt(place, files)
          : ((chosen && sameWords(chosen, this.methods.get(id) ?? [])) ?? (await sameText(id)));
      // Lines with no counterpart give no place, unless it is known where the member fails.
      members.push(found ? { id, ...found } : group.kind === 'failure' ? member : { id });
    }
    return members;
  }
}

function withExcerpt(place: Place, files: BinaryFile[]): Lines {
  const lines = place.line ? linesAt(place, fileCalled(place.file, files)!) : [];
  const texts = lines.slice(0, EXCERPT_LINES).map(({ text }) => text);
  return { place, excerpt: texts.join('\n') };
}

async function methodsIn(sources: ShownSource[], grammar?: string): Promise<OwnMethod[]> {
  const all: OwnMethod[] = [];
  for (const source of grammar ? sources : []) {
    for (const method of await methodsOf(grammar!, source.text)) {
      const structure = hashOf([
        grammar,
        method.owner,
        method.words.map(({ text }) => text).join('\n'),
      ]);
      all.push({ ...method, source, structure });
    }
  }
  return all;
}

function structureOf(id: string, method: OwnMethod): Feature {
  return {
    id: method.structure.slice(0, 12),
    kind: 'structure',
    title: method.owner ? `${method.owner}.${method.name}` : method.name,
    detail: 'The same code, apart from layout, comments and the names of variables.',
    member: { id, ...linesOf(method.source, method.line, method.endLine) },
  };
}

function failureOf(
  id: string,
  { name, parts }: CaseResult,
  methods: OwnMethod[],
  sources: ShownSource[],
): Feature[] {
  const failures = parts.flatMap((part) => {
    const behaviour = behaviourOf(part);
    const rules = part.findings?.map(({ rule, message }) => rule ?? message);
    return behaviour
      ? { part, words: behaviour.words, key: rules ? [...new Set(rules)].sort() : behaviour.key }
      : [];
  });
  const [first] = failures;
  if (!first) return [];

  const { trace: [frame] = [], findings: [finding] = [], call = '' } = first.part;
  const [, receiver = '', called = ''] = /(?:(\w+)\.)?(\w+)\([^()]*\)$/.exec(call) ?? [];
  const named = methods.filter((method) => isSameName(method.name, called));
  const [method, rival] =
    named.length > 1 ? named.filter(({ owner = '' }) => isSameName(owner, receiver)) : named;
  const at = frame ?? finding;
  const source = sources.find(({ file }) => file === at?.file);
  const line =
    source && at?.line && rangeIn(source, { file: source.file, cell: at.cell, line: at.line }).line;
  // A wrong answer is traced to the head of its method, and its cause may be anywhere in that.
  const whole = methods.find((each) => each.source === source && each.line === line);
  const lines = line
    ? linesOf(source, line, whole?.endLine ?? line)
    : method && !rival && linesOf(method.source, method.line, method.endLine);
  const more =
    failures.length > 1 ? `, and fail ${failures.length - 1} more of its parts alike` : '';
  return [
    {
      id: hashOf([name, failures.map(({ part, key }) => [part.name, key])]).slice(0, 12),
      kind: 'failure',
      title: name,
      detail: `They ${first.words} ${quotePart(first.part.name)}${more}.`,
      member: { id, ...lines },
    },
  ];
}

/** The lines of another member's version of the method that hold the same words, if it has most of them. */
function sameWords(
  { method, line, endLine }: { method: OwnMethod; line: number; endLine: number },
  methods: OwnMethod[],
): Lines | undefined {
  const theirs =
    methods.find(({ structure }) => structure === method.structure) ??
    methods.find(({ name, owner }) => isSameName(name, method.name) && owner === method.owner);
  if (!theirs) return undefined;
  if (line === method.line && endLine === method.endLine)
    return linesOf(theirs.source, theirs.line, theirs.endLine);
  const chosen = method.words.filter(({ line: at = 0 }) => at >= line && at <= endLine);
  const isSame = theirs.structure === method.structure;
  const pairs = pairUp(method.words, theirs.words, ({ text }) =>
    isSame ? text : text.replace(/^<variable \d+>$/, ''),
  );
  const lines = chosen.flatMap((word) => pairs.get(word)?.line ?? []);
  if (lines.length === 0 || lines.length < 0.75 * chosen.length) return undefined;
  return linesOf(theirs.source, Math.min(...lines), Math.max(...lines));
}

/** Lines of a source's text, as its writer knows them. A notebook's text has all its cells. */
function linesOf({ file, text }: ShownSource, line: number, endLine: number): Lines {
  const start = placeIn(text, line);
  if (!start) return {};
  const excerpt = text
    .split('\n')
    .slice(line - 1, Math.min(endLine, line - 1 + EXCERPT_LINES))
    .join('\n');
  const end = endLine > line && { endLine: start.line + endLine - line };
  return { place: { file, ...start, ...end }, excerpt };
}

function rangeIn(
  { text }: ShownSource,
  { cell, line = 0, endLine = line }: Place,
): { line: number; endLine: number } {
  const heading = cell ? (cellsOf(text).find(({ number }) => number === cell)?.heading ?? NaN) : 0;
  return { line: heading + line, endLine: heading + endLine };
}

function isSameName(one: string, other: string): boolean {
  const fold = (name: string): string => name.replaceAll('_', '').toLowerCase();
  return fold(one) === fold(other);
}

/** Sorts by the groups that each is in, the largest first, so that the members of a group stand together. */
function orderOf(students: LiveStudent[], groups: AlikeGroup[]): string[] {
  const keys = new Map(students.map(({ id, earlier }) => [id, `${earlier.language ?? '~'} `]));
  for (const [rank, { members }] of groups.entries())
    for (const { id } of members) keys.set(id, keys.get(id) + String(rank).padStart(6, '0'));
  const keyOf = ({ id, earlier }: LiveStudent): string =>
    `${keys.get(id)}~${earlier.provenance.submission}`;
  return students
    .toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : Number(keyOf(a) > keyOf(b))))
    .map(({ id }) => id);
}
