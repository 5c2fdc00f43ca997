import type { SourceLocation } from '../report';

/** Turns each mention of a place into a link, working on text nodes so that text stays text. */
export function linkPlaces(
  root: Node,
  places: SourceLocation[],
  open: (place: SourceLocation) => void,
): void {
  if (places.length === 0) return;
  const byLabel = new Map(places.map((place) => [`${place.file}:${place.line}`, place]));
  const labels = [...byLabel.keys()].map((label) => label.replace(/[^\w/:-]/g, '\\$&'));
  const mention = new RegExp(`(?<![\\w/])(${labels.join('|')})(?!\\d)`);

  const texts: Text[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode as Text);

  for (const text of texts) {
    // Splitting on a group puts the mentions at the odd positions.
    const pieces = text.data.split(mention);
    if (pieces.length === 1) continue;
    text.replaceWith(
      ...pieces.map((piece, i) => (i % 2 ? link(piece, () => open(byLabel.get(piece)!)) : piece)),
    );
  }
}

export function link(label: string, follow: () => void): HTMLElement {
  const button = document.createElement('button');
  button.className = 'place';
  button.role = 'link';
  button.textContent = label;
  button.addEventListener('click', follow);
  return button;
}
