/** Names for a sentence, with a count in place of those past the first few. */
export function listed(names: string[], most = 12): string {
  const shown = names.slice(0, most).join(', ');
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}

/** Starts with "student" or "students", so that a numeric id is not read as a count. */
export function listedStudents(ids: string[], most: number): string {
  return `${ids.length === 1 ? 'student' : 'students'} ${listed(ids, most)}`;
}
