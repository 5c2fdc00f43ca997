// Makes untrusted text safe for a terminal or log, by spelling out control and hidden characters.

const UNSEEN = new RegExp(
  [
    // Joiners and selectors stay where they are part of an emoji or of a word's spelling.
    String.raw`(?!(?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)\u200d\p{Extended_Pictographic}`,
    String.raw`|(?<=\p{Extended_Pictographic})\ufe0f|\ufe0f\u20e3`,
    String.raw`|(?<=[\p{Script=Arabic}\p{Script=Devanagari}])[\u200c\u200d]\p{L}|[ \n])`,
    String.raw`[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}]`,
    // A tall pile of accents would draw over the lines above it.
    String.raw`|(?<=\p{M}{4})\p{M}`,
  ].join(''),
  'gu',
);

/** Most texts have none of this, and the full patterns are slow. */
const MAY_BE_UNSAFE = /[^\n -~]|::|##/;

const SHORT_NAMES: Record<string, string> = {
  '\0': 'NUL',
  '\t': 'TAB',
  '\r': 'CR',
  '\x1b': 'ESC',
};

/** Line breaks are kept. Applying it twice changes nothing more. */
export function printable(text: string): string {
  return MAY_BE_UNSAFE.test(text) ? defuseCommands(spellOutUnseen(text)) : text;
}

/** For a name, which must not start a line of its own. */
export function printableLine(text: string): string {
  return printable(text.replaceAll('\n', '\\n'));
}

export function spellOutUnseen(text: string): string {
  return text.replace(UNSEEN, (character) => {
    const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
    return `<${SHORT_NAMES[character] ?? `U+${code}`}>`;
  });
}

/** CI services obey `::name` at the start of a line, and `##[` or `##vso[` anywhere in one. */
export function defuseCommands(text: string): string {
  if (!/::|##/.test(text)) return text;
  return text.replace(/^( *)::/gm, '$1\\::').replace(/(#{2}[a-z]{0,8})\[/gi, '$1\\[');
}
