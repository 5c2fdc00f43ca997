/** Returns a function that numbers each repeat of a name. */
export function uniqueNames(): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    let unique = name;
    for (let count = 2; taken.has(unique); count++) unique = `${name} (${count})`;
    taken.add(unique);
    return unique;
  };
}

export function onOneLine(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}
