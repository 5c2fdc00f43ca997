// What components share on the server and in the browser.

import type { VNode } from 'preact';
import { shorten } from '../characters';
import { printable, printableLine } from '../printable';

const LONGEST_TEXT = 4000;
const LONGEST_NAME = 1000;

/** Untrusted text of several lines. Preact escapes HTML; this spells out what would not show. */
export function text(untrusted: string): string {
  return printable(shorten(untrusted, LONGEST_TEXT));
}

/** Untrusted text of one line. */
export function line(untrusted: string): string {
  return printableLine(shorten(untrusted, LONGEST_NAME));
}

/** A table's head. An empty label stands over a column of bars. */
export function Head({ labels, numbersFrom }: { labels: string[]; numbersFrom: number }): VNode {
  const cellOf = (label: string, i: number): VNode =>
    label ? (
      <th scope="col" class={i < numbersFrom ? undefined : 'number'}>
        {label}
      </th>
    ) : (
      <td class="bar" />
    );
  return (
    <thead>
      <tr>{labels.map(cellOf)}</tr>
    </thead>
  );
}
