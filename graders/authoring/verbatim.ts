import type { ScalarTag } from 'yaml';

/** A number, boolean or null as it was written, since `007`, `2.0` and a 30-digit integer do not survive JavaScript's. */
export class Verbatim {
  constructor(readonly source: string) {}
}

/** The YAML tag that writes a `Verbatim`. */
export const VERBATIM_TAG: ScalarTag = {
  tag: '!verbatim',
  default: true,
  identify: (value) => value instanceof Verbatim,
  resolve: (source) => new Verbatim(source),
  stringify: ({ value }) => (value as Verbatim).source,
};
