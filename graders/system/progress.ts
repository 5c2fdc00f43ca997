// Lets slow work deep in the engine tell whoever is waiting for it.

const listeners = new Set<(message: string) => void>();

export function announce(message: string): void {
  for (const listener of listeners) listener(message);
}

/** Returns the function that stops listening. */
export function onAnnouncement(listener: (message: string) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
