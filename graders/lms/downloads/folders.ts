// With no LMS: a folder, clone, archive or single source for each student, named by their id.

import { withoutClutter } from '../../intake/collect';
import { bareName, isArchive } from '../../intake/file-kinds';
import type { Item } from '../../intake/items';
import { listed } from '../../model/listed';
import { groupBy } from '../../system/group-by';
import { fold } from './roster';
import { contentsOf, type DownloadContext, type HandInDraft, type DownloadFormat } from './format';

export const folders: DownloadFormat = {
  claim: (items, context) => withoutClutter(items).filter((item) => mayBeStudent(item, context)),
  read({ name, items }, context) {
    const namesakes = groupBy(items, (item) => fold(idOf(item)));
    const drafts = namesakes.flatMap((group) =>
      group.map((item) => {
        const clashes = group.some((other) => other !== item && idOf(other) === idOf(item));
        return draftOf(item, clashes ? item.name.normalize('NFC') : idOf(item), context);
      }),
    );
    addLogins(drafts, [name.replace(/-submissions(\.\w+)?$/, ''), context.wanted.exercise.id]);
    for (const names of namesakes.map((group) => group.map((item) => item.name))) {
      if (new Set(names.map((one) => one.normalize('NFC'))).size === 1) continue;
      context.warn(
        `${listed(names)} have nearly the same name, and are graded as different students. If they are one student's, remove all but the one that counts.`,
      );
    }
    return drafts;
  },
};

/** A source with the name of one of the exercise's files says nothing of whose it is. */
export function mayBeStudent({ kind, name }: Item, { wanted }: DownloadContext): boolean {
  if (kind === 'folder') return true;
  if (name.includes('/')) return false;
  if (wanted.isSource(name)) return wanted.namedLike(name).length === 0;
  return isArchive(name) || (kind === 'unreadable' && !/\.[a-z]\w*$/i.test(name));
}

export function idOf({ kind, name }: Item): string {
  return (kind === 'folder' ? name : bareName(name)).normalize('NFC');
}

function draftOf(item: Item, id: string, { wanted }: DownloadContext): HandInDraft {
  const only = item.kind === 'folder' ? undefined : wanted.onlyFileFor(item.name);
  return {
    // The alias lets the join notice that two hand-ins match one gradebook row.
    people: [{ id, name: id, aliases: id === idOf(item) ? [] : [idOf(item)] }],
    entry: item.name,
    items: item.kind === 'unreadable' ? [{ ...item, harmless: false }] : contentsOf(item),
    readAs: only === undefined ? undefined : { [only]: item.name.normalize('NFC') },
  };
}

/** Clones are named assignment-login, and both halves may hold hyphens. */
function addLogins(drafts: HandInDraft[], knownSlugs: string[]): void {
  const people = drafts.flatMap((draft) => draft.people);
  const startsOf = (id: string): string[] =>
    [...id.matchAll(/[-_](?=.)/g)].map(({ index }) => id.slice(0, index + 1));
  const starts = groupBy(
    people.flatMap(({ id }) => startsOf(id)),
    fold,
  );
  const known = starts.find(([start]) =>
    knownSlugs.some((slug) => fold(slug) === fold(start.slice(0, -1))),
  );
  const most = starts.reduce((count, { length }) => Math.max(count, length), 2);
  const shared = starts.filter(({ length }) => length === most && length > people.length / 2);
  const slugs = new Set([...(known ? [known] : []), ...shared].map(([start]) => fold(start)));

  const taken = new Set(people.map(({ id }) => fold(id)));
  for (const person of people) {
    const logins = startsOf(person.id)
      .filter((start) => slugs.has(fold(start)))
      .map((start) => person.id.slice(start.length))
      .filter((login) => !taken.has(fold(login)));
    person.aliases.push(...logins);
  }
}
