// The folder of `gh teacher download`: a clone for each student or group, and scores.csv.

import { withoutClutter } from '../../intake/collect';
import { type File, type Item, peek } from '../../intake/items';
import type { Person } from '../../model/class';
import { messageOf, UsageError } from '../../model/errors';
import { decodeText } from '../../system/decode';
import { groupBy } from '../../system/group-by';
import { contentsOf, type DownloadFormat, type HandInDraft } from '../downloads/format';
import { type Attempt, isScoresHeader, readScores } from './scores';

const SCORES = 'scores.csv';

export const download: DownloadFormat = {
  claim(items) {
    const scores = items.find(isScores);
    if (!scores) return [];
    const clones = withoutClutter(items).filter(({ kind }) => kind === 'folder');
    // A file in an archive cannot be looked into here, but every clone has this one.
    const isOurs = scores.open
      ? hasHeader(scores)
      : clones.some((clone) => at(clone, '.classroom50.yaml'));
    return isOurs ? [scores, ...clones] : [];
  },

  async read({ items }, { warn }) {
    const students = groupBy(await attemptsIn(items.find(isScores)!), ({ login }) => login);
    const clones = items.filter((item) => !isScores(item));
    const names = clones.map(({ name }) => name.toLowerCase());
    const prefix = prefixOf(
      names,
      students.map(([{ login }]) => login.toLowerCase()),
    );
    const cloneOf = ([{ login, repository }]: [Attempt, ...Attempt[]]): string | undefined =>
      [prefix + login.toLowerCase(), repository].find((name) => name && names.includes(name));

    const drafts: HandInDraft[] = [];
    for (const clone of clones) {
      const entry = clone.name;
      const members = students.filter((own) => cloneOf(own) === entry.toLowerCase());
      const people = members.map(([latest]) => personOf(latest));
      if (people.length === 1) people[0]!.aliases.push(entry);
      if (people.length === 0) {
        const login = prefix && entry.startsWith(prefix) ? entry.slice(prefix.length) : entry;
        people.push({ id: login, name: login, aliases: login === entry ? [] : [entry] });
      }
      const attempts = members[0]?.filter(({ time }) => time) ?? [];
      const head = await headOf(clone);
      const graded = attempts.find(({ commit }) => commit && head?.startsWith(commit));
      const isOtherCommit = head && !graded && attempts[0]?.commit;
      if (isOtherCommit)
        warn(
          `${entry} is at a commit that ${SCORES} does not have, so its time is that of the last submission there. Collect the scores in Classroom 50, and download into a new folder.`,
          people[0],
        );
      drafts.push({
        people,
        group: people.length > 1 ? entry : undefined,
        entry,
        submittedAt: (graded ?? attempts[0])?.time,
        items: contentsOf(clone),
      });
    }
    return drafts;
  },
};

function isScores(item: Item): item is File {
  return item.kind === 'file' && item.name === SCORES;
}

function hasHeader(file: File): boolean {
  const bytes = file.open!();
  try {
    return isScoresHeader(decodeText(bytes.slice(0, 1000)).text.split(/[\s,;"]+/));
  } finally {
    bytes.close();
  }
}

async function attemptsIn(file: File): Promise<Attempt[]> {
  try {
    return readScores(decodeText(await file.read()).text) ?? [];
  } catch (error) {
    throw new UsageError(`${SCORES} cannot be read. ${messageOf(error)} Download it again.`);
  }
}

/** Clones are named classroom-assignment-login, and each of the three may hold hyphens. */
function prefixOf(names: string[], logins: string[]): string {
  const starts = names.flatMap((name) =>
    logins.flatMap((login) => (name.endsWith(`-${login}`) ? name.slice(0, -login.length) : [])),
  );
  const [likeliest] = groupBy(starts, String).sort(
    (a, b) => b.length - a.length || a[0].length - b[0].length,
  );
  return likeliest?.[0] ?? '';
}

function personOf({ login, name, email }: Attempt): Person {
  return { id: login, name: name || login, aliases: email ? [email] : [] };
}

/** The commit that a clone has checked out. */
async function headOf(clone: Item): Promise<string | undefined> {
  const textOf = async (path: string): Promise<string | undefined> => {
    const file = at(clone, `.git/${path}`);
    return file?.kind === 'file' ? (await file.read()).toString().trim() : undefined;
  };
  const head = await textOf('HEAD');
  return head?.startsWith('ref: ') ? textOf(head.slice('ref: '.length)) : head;
}

function at(folder: Item, path: string): Item | undefined {
  let item: Item | undefined = folder;
  for (const step of path.split('/')) item &&= peek(item).find(({ name }) => name === step);
  return item;
}
