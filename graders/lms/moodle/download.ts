// A folder, or a prefix, of name_participant_assignsubmission_plugin for each way of handing in.

import type { Concern } from '../../model/class';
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

interface Part {
  entry: string;
  name: string;
  /** Absent for the default group. */
  id?: string;
  plugin: string;
  items: Item[];
}

export const download: DownloadFormat = {
  claim: (items) => items.filter((item) => fieldsOf(item, ENTRY)),
  read({ items }, context) {
    const concerns: Concern[] = [];
    const students = groupBy(items.map(partOf), ({ id, name }) => `${id}/${name}`);
    return { drafts: students.map((parts) => draftOf(parts, context, concerns)), concerns };
  },
};

function partOf(item: Item): Part {
  const { name = '', id, plugin = '', file } = fieldsOf(item, ENTRY)!;
  const items = file === undefined ? contentsOf(item) : [{ ...item, name: file }];
  return { entry: item.name, name, id, plugin, items };
}

function draftOf(
  parts: Group<Part>,
  { roster }: DownloadContext,
  concerns: Concern[],
): HandInDraft {
  const [{ entry, name, id }] = parts;
  const person = { id: id ?? (name || entry), name: name || (id ?? entry) };
  const isParticipant = nameKey(roster.withId(person.id)?.name ?? '') === nameKey(name);
  const group = isParticipant ? undefined : (roster.group(name) ?? (id ? undefined : name));
  if (id === undefined) {
    concerns.push({
      student: person,
      message: `${entry} has no id: it is shared by all the students who are in no group. Check whose work it is, and give them its score with override.`,
    });
  }

  const isPage = ({ name: file }: Item): boolean => /\.html?$/i.test(file);
  const typed = parts.flatMap(({ plugin, items }) => (plugin === 'onlinetext' ? items : []));
  const page = typed.find(isPage);
  return {
    people: [{ ...person, aliases: [] }],
    group,
    entry,
    // Moodle may take a group's number for a participant's, and give the feedback to them.
    feedbackAs:
      group === undefined && id !== undefined
        ? `${name.replaceAll('_', ' ').replace(/^[.~ ]+/, '')}_${id}_assignsubmission_file/feedback.txt`
        : undefined,
    items: parts.flatMap(({ items }) => items).filter((item) => item !== page),
    typed: page?.kind === 'file' ? () => htmlOf(page) : undefined,
  };
}
