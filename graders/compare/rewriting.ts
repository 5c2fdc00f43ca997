/** One step of normalizing a text. The pattern is global. */
export interface RewriteRule {
  pattern: RegExp;
  replace: (match: string) => string;
  /** A quick test that the rule has nothing to do. */
  skip?: (text: string) => boolean;
}

/** A changed text that can say where each of its characters came from. */
export interface Rewritten {
  text: string;
  /** Where the character at this offset starts in the source. At the end, the source's end. */
  startOf(offset: number): number;
  /** Where the character before this offset ends in the source. */
  endOf(offset: number): number;
}

export function unchanged(text: string): Rewritten {
  return { text, startOf: (offset) => offset, endOf: (offset) => offset };
}

export function rewrite(source: Rewritten, ...rules: RewriteRule[]): Rewritten {
  return rules.reduce(apply, source);
}

function apply(source: Rewritten, rule: RewriteRule): Rewritten {
  if (rule.skip?.(source.text)) return source;
  const text = source.text.replace(rule.pattern, rule.replace);
  if (text === source.text) return source;
  // Offsets are traced on first use, since a text that matches never needs them.
  let origins: Origins | undefined;
  const traced = (): Origins => (origins ??= trace(source.text, rule, text.length));
  return {
    text,
    startOf: (offset) => source.startOf(traced().starts[offset]!),
    endOf: (offset) => source.endOf(traced().ends[offset]!),
  };
}

interface Origins {
  starts: Uint32Array;
  ends: Uint32Array;
}

function trace(source: string, rule: RewriteRule, length: number): Origins {
  const starts = new Uint32Array(length + 1);
  const ends = new Uint32Array(length + 1);
  let from = 0;
  let to = 0;
  const copyUntil = (limit: number): void => {
    while (from < limit) {
      starts[to++] = from++;
      ends[to] = from;
    }
  };
  for (const { 0: match, index } of source.matchAll(rule.pattern)) {
    const size = rule.replace(match).length;
    if (size === match.length) continue;
    copyUntil(index);
    from += match.length;
    for (let i = 0; i < size; i++) {
      starts[to++] = index;
      ends[to] = from;
    }
  }
  copyUntil(source.length);
  starts[length] = source.length;
  return { starts, ends };
}
