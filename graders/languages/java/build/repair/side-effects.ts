import type { Field } from '../source/structure';

/**
 * Whether leaving out a field's initializer could change anything but the field, as `id = ++count`
 * would. It is harmless only if it does no more than make objects of the JDK's classes, and call
 * their static methods.
 */
export function mayHaveSideEffects({ initializer }: Field, ownClasses: Set<string>): boolean {
  const texts = initializer.slice(1).map(({ text }) => text);
  return texts.some((text, at) => {
    const [before = '', after] = [texts[at - 1], texts[at + 1]];
    if (text === 'this' || text === 'System') return texts[at + 2] !== 'in';
    if (text === '+' || text === '-') return after === text;
    if (text === '=') return after !== '=' && !/^[=!<>]$/.test(before);
    if (after !== '(' && !(before === 'new' && after === '<')) return false;
    if (initializer[at + 1]!.kind !== 'word') return false;
    if (/^\p{Lu}/u.test(text)) return ownClasses.has(text);
    const receiver = before === '.' ? (texts[at - 2] ?? '') : '';
    // A name in capitals is a constant, which may be a list or a reader.
    return !/^\p{Lu}.*\p{Ll}/u.test(receiver) || ownClasses.has(receiver);
  });
}
