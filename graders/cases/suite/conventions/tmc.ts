import type { Convention } from './convention';

const IMPORT = /\b(import|from)\s+([\w.]+\.)?tmc\b/;

/** Helsinki's TestMyCode: `@Points("a b")` in Java, and `@points("a", "b")` in Python. These are names, not amounts. */
export const tmc: Convention = {
  sign: IMPORT,

  read(marks, texts) {
    const names = marks.flatMap(({ name, values }) => {
      if (name === 'Points') return values.value?.match(/\S+/g) ?? [];
      return name === 'points' ? Object.values(values) : [];
    });
    // Other libraries have a `@Points` that takes an amount.
    return names.length > 0 && texts.some((text) => IMPORT.test(text))
      ? { toward: [...new Set(names)] }
      : undefined;
  },
};
