// A folder, or a prefix, of name_participant_assignsubmission_plugin for each way of handing in.

import type { Item } from '../../intake/items';
import { type Group, groupBy } from '../../system/group-by';
import { nameKey } from '../downloads/roster';
import {
  contentsOf,
  type DownloadContext,
  type HandInDraft,
  fieldsOf,
  type DownloadFormat,
} from '../downloads/format';
import { htmlOf } from '../downloads/typed-answer';

const ENTRY =
  /^(?<name>.*?)(?:_(?<id>\d+))?_+assignsubmission_(?<plugin>[a-z\d]+)(?:_|_(?<file>.+))?$/s;

export const download: DownloadFormat = {
  claim: (items) => items.filter((item) => fieldsOf(item, ENTRY)),
  read: ({ items }, context) => groupBy(items, ownerOf).map((own) => draftOf(own, context)),
};

function ownerOf(item: Item): string {
  const { id, name } = fieldsOf(item, ENTRY)!;
  return `${id}/${name}`;
}

function draftOf(entries: Group<Item>, { roster, warn }: DownloadContext): HandInDraft {
  const entry = entries[0].name;
  // The default group has no id.
  const { name = '', id } = fieldsOf(entries[0], ENTRY)!;
  const person = { id: id ?? (name || entry), name: name || (id ?? entry) };
  const isParticipant = nameKey(roster.withId(person.id)?.name ?? '') === nameKey(name);
  const group = isParticipant ? undefined : (roster.group(name) ?? (id ? undefined : name));
  if (id === undefined) {
    const message = `${entry} has no id: it is shared by all the students who are in no group. Check whose work it is, and give them its score with override.`;
    warn(message, person);
  }
  // Some versions of the importer take a group's number for a participant's.
  const isShared = group !== undefined && id !== undefined && roster.isOutsider(id, group);
  if (isShared) {
    const message = `A student outside this group has its number, ${id}, and Moodle might give them its feedback, so that is not named for upload. Attach it by hand, from feedback/.`;
    warn(message, person);
  }

  const parts = entries.map((item) => {
    const { plugin, file } = fieldsOf(item, ENTRY)!;
    return { plugin, items: contentsOf(item, file) };
  });
  const isPage = ({ name: file }: Item): boolean => /\.html?$/i.test(file);
  const typed = parts.flatMap(({ plugin, items }) => (plugin === 'onlinetext' ? items : []));
  const page = typed.find(isPage);
  return {
    people: [{ ...person, aliases: [] }],
    group,
    entry,
    feedbackAs:
      id !== undefined && !isShared
        ? `${name.replaceAll('_', ' ').replace(/^[.~ ]+/, '')}_${id}_assignsubmission_file/feedback.txt`
        : undefined,
    items: parts.flatMap(({ items }) => items).filter((item) => item !== page),
    typed: page?.kind === 'file' ? () => htmlOf(page) : undefined,
  };
}
