// A source file with numbered lines. Every mark has a sign as well as a colour.

import type { FileData } from '../page-data';
import { make } from './dom';

export interface Mark {
  className: string;
  tone: string;
  sign: string;
  meaning: string;
}

export interface Listing {
  element: HTMLElement;
  rows: HTMLElement[];
}

const REACH = {
  covered: { className: 'covered', tone: 'good', sign: '✓', meaning: 'reached' },
  partly: { className: 'partly', tone: 'mixed', sign: '◐', meaning: 'a branch never taken' },
  missed: { className: 'missed', tone: 'bad', sign: '✗', meaning: 'never reached' },
};

export const REACH_LEGEND = Object.values(REACH)
  .map(({ sign, meaning }) => `${sign} ${meaning}`)
  .join(', ');

export function reachMarks({ reach }: FileData): Map<number, Mark> {
  const marks = new Map<number, Mark>();
  for (const kind of ['covered', 'partly', 'missed'] as const)
    for (const line of reach?.[kind] ?? []) marks.set(line, REACH[kind]);
  return marks;
}

export function listingOf(file: FileData, marks: Map<number, Mark>, summary = ''): Listing {
  const code = make('div', 'code listing');
  const rows = file.text
    .replace(/\n$/, '')
    .split('\n')
    .map((text, index) => {
      const mark = marks.get(index + 1);
      const row = make(
        'div',
        `row ${mark?.className ?? ''}`,
        make('span', 'line-number quiet', String(index + 1)),
        make('span', `line-sign ${mark?.tone ?? ''}`, mark?.sign ?? ''),
        make('span', 'line-text', text),
      );
      if (mark) row.title = mark.meaning;
      return code.appendChild(row);
    });
  const heading = make('h4', 'file', make('bdi', '', file.name), make('span', 'quiet', summary));
  const element = make('div', '', heading, code);
  if (file.cut) element.append(make('p', 'quiet', 'The rest is too long to show here.'));
  return { element, rows };
}
