// Classroom 50's scores.csv, as `gh teacher download` writes it or as its web page exports it.

import { readCsv, unguard } from '../../system/csv';

/** One student's submission. A group's stands once for each member. */
export interface Attempt {
  login: string;
  name: string;
  email: string;
  /** Empty for a student who has submitted nothing. */
  time: string;
  /** In small letters, as its clone is named. */
  repository?: string;
  /** The commit's hash, or its start. */
  commit?: string;
  line: number;
}

const HEADERS = [
  ['username', 'datetime', 'submission_tag'],
  ['usernames', 'submitted_at', 'max_score'],
];

export function isScoresHeader(cells: string[]): boolean {
  return HEADERS.some((names) => names.every((name) => cells.includes(name)));
}

/** Each student's attempts, the latest first. Undefined if the text is another file. */
export function readScores(text: string): Attempt[] | undefined {
  const table = readCsv(text, isScoresHeader);
  return table?.rows.flatMap(({ cells, line }) => {
    const cell = (...names: string[]): string =>
      unguard(cells[table.header.cells.findIndex((name) => names.includes(name))] ?? '').trim();
    const link = /\/([^/]+)\/(?:compare|commit)\/(?:\w+\.\.\.)?(\w+)/.exec(
      cell('review_url', 'commit'),
    );
    return (cell('username', 'usernames').match(/[^\s,;]+/g) ?? []).map((login) => ({
      login,
      name: `${cell('first_name')} ${cell('last_name')}`.trim(),
      email: cell('email'),
      time: cell('datetime', 'submitted_at'),
      repository: link?.[1]?.toLowerCase(),
      commit: link?.[2] ?? /Z-([\da-f]{7,})$/.exec(cell('submission_tag'))?.[1],
      line,
    }));
  });
}
