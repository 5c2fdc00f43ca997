// Untrusted text, made safe for each place in the editor that would act on it.

import { spellOutUnseen } from '../graders/display';

/** Outputs obey a terminal's escape codes. */
export function forOutput(text: string): string {
  return text
    .replace(/\r(?=\n|$)/g, '')
    .split('\t')
    .map(spellOutUnseen)
    .join('\t');
}

/** Labels turn `$(name)` into an icon. */
export function forLabel(text: string): string {
  return spellOutUnseen(text.replaceAll('\n', ' ')).replace(/\$(?=\([\w~-]+\))/g, '\\$');
}

/** Notifications turn Markdown's links into commands. */
export function forNotice(text: string): string {
  return forOutput(text).replaceAll('](', '] (');
}
