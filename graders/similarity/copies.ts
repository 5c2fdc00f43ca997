// Groups of nearly identical work. Common code counts here, since enough copies make any code common.

import { groupBy } from '../system/group-by';
import { hashOf } from '../system/hash';
import type { Fingerprints } from './fingerprints';
import { Holders } from './holders';
import { FEWEST_TOKENS, type Overlap, overlapOf, usualShare } from './overlap';

/** Two works, by their indices. */
export interface Link extends Overlap {
  a: number;
  b: number;
}

export interface Copies {
  /** Indices, in rising order. */
  members: number[];
  /** Enough of the closest pairs to join them all. */
  links: Link[];
}

/** About fifteen lines. Below it, an exercise may leave so little choice that a class writes the same. */
const REAL_SIZE = 100;
/** The share that is nearly identical. It rises as the class as a whole is more alike. */
const NEARLY = { least: 0.8, most: 0.97 };
const NEIGHBOURS = 4;
/** How many holders are counted for one work. With no bound, the time grows as the square of the class. */
const MOST_COUNTED = 50_000;

export function copiesAmong(works: Fingerprints[], starter: Set<number>): Copies[] {
  const background = { starter, common: new Set<number>() };
  const linkOf = (a: number, b: number): Link => ({
    a: Math.min(a, b),
    b: Math.max(a, b),
    ...overlapOf(works[a]!, works[b]!, background),
  });
  const identical = groupBy(works.keys(), (index) =>
    hashOf(new Uint8Array(works[index]!.hashes.toSorted().buffer)),
  );
  const distinct = identical.map(([first]) => first);
  const near = neighboursAmong(
    distinct.map((index) => works[index]!),
    starter,
  ).map((others, own) => others.map((other) => linkOf(distinct[own]!, distinct[other]!)));

  const usual = usualShare(near.map((links) => Math.max(0, ...links.map(({ share }) => share))));
  const least = Math.min(NEARLY.most, Math.max(NEARLY.least, 0.6 + 0.4 * usual));
  const links = [
    ...identical.flatMap(([first, ...others]) => others.map((other) => linkOf(first, other))),
    ...near.flat(),
  ].filter(({ tokens, share }) => tokens >= FEWEST_TOKENS && share >= least);

  const groups = joined(links);
  const alike = groups.reduce((sum, { members }) => sum + members.length, 0);
  if (alike <= Math.max(3, works.length / 2)) return groups;
  return joined(links.filter(({ tokens }) => tokens >= REAL_SIZE));
}

/** For each work, those with most of the rarer half of its fingerprints. Any near copy has some. */
function neighboursAmong(works: Fingerprints[], starter: Set<number>): number[][] {
  const holders = new Holders(works, starter);
  return works.map((_, own) => {
    const lists = holders.of(own).sort((a, b) => a.length - b.length);
    let room = MOST_COUNTED;
    const rarest = lists
      .slice(0, Math.ceil(lists.length / 2))
      .filter(({ length }, place) => (room -= length) >= 0 || place === 0);
    return holders.closestTo(own, rarest, NEIGHBOURS);
  });
}

/** The connected groups, each with the strongest links that span it. */
function joined(links: Link[]): Copies[] {
  const groups = new Map<number, Copies>();
  const groupOf = (index: number): Copies => groups.get(index) ?? { members: [index], links: [] };
  for (const link of links.toSorted((x, y) => y.share - x.share)) {
    const [one, other] = [groupOf(link.a), groupOf(link.b)];
    if (one === other) continue;
    one.members.push(...other.members);
    one.links.push(...other.links, link);
    for (const member of [link.a, ...other.members]) groups.set(member, one);
  }
  return [...new Set(groups.values())].map(({ members, links }) => ({
    members: members.sort((x, y) => x - y),
    links,
  }));
}
