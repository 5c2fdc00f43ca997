// Writing a comment, with earlier comments and the case's items offered as it is typed.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LONGEST_COMMENT } from '../../../../model/marking';
import { Points } from '../../listing';
import { folded } from '../../student-table';
import { line } from '../../text';
import { address } from '../address';
import { give, type Marking, reword } from './commands';
import { state } from './connection';
import { entries, hint, type Mark } from './queue';

/** One with `points` is an item. */
type Offer = { text: string; uses: number; points?: number };

const MOST_OFFERED = 6;

interface Props {
  marking: Marking;
  /** The mark whose comment this rewrites. */
  editing?: Mark;
  onClose(): void;
}

export function CommentBox({ marking, editing, onClose }: Props): VNode {
  // A draft outlives a move to other lines or another student, and a reload.
  const draft = `draft ${marking.work.row.id} ${editing?.id ?? ''}`;
  const [typed, setTyped] = useState(sessionStorage.getItem(draft) ?? editing?.comment ?? '');
  const [active, setActive] = useState(-1);
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const element = field.current!;
    element.focus({ preventScroll: true });
    element.setSelectionRange(typed.length, typed.length);
    element.form!.scrollIntoView({ block: 'nearest' });
    return () => {
      const { id, name } = marking.work.row;
      if (sessionStorage.getItem(draft) && address.value.student !== id)
        hint.set(`Your comment for ${name || id} is not saved. Go back and press c to finish it.`);
    };
  }, []);

  const offers = offersFor(typed, marking, !editing);
  const type = (text: string): void => {
    sessionStorage.setItem(draft, text);
    setTyped(text);
    setActive(-1);
  };
  const close = (): void => {
    sessionStorage.removeItem(draft);
    onClose();
  };
  const save = (offer?: Offer): void => {
    const comment = (offer?.text ?? typed).trim();
    if (editing) reword(marking, editing, comment);
    else if (offer?.points !== undefined) give(marking, { item: comment, place: marking.place });
    else if (comment) give(marking, { comment, place: marking.place });
    close();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, isComposing } = event;
    const completion = offers[Math.max(0, active)];
    if (isComposing || shiftKey) return;
    if (key === 'Enter') save(offers[active]);
    else if (key === 'Escape') close();
    else if (key === 'Tab' && completion) type(completion.text);
    else if (key === 'ArrowDown' && completion) setActive(Math.min(active + 1, offers.length - 1));
    else if (key === 'ArrowUp' && active >= 0) setActive(active - 1);
    else return;
    event.preventDefault();
  };
  return (
    <form class="comment-box" onSubmit={(event) => event.preventDefault()}>
      <textarea
        ref={field}
        rows={2}
        maxLength={LONGEST_COMMENT}
        aria-label="Comment"
        aria-autocomplete="list"
        aria-controls="offers"
        aria-activedescendant={active < 0 ? undefined : `offer-${active}`}
        placeholder={marking.group ? 'A comment for the whole group' : 'A comment for the student'}
        value={typed}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <ul id="offers" role="listbox" aria-label="Earlier comments">
        {offers.map((offer, index) => (
          <li
            id={`offer-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => save(offer)}
          >
            <span>
              {offer.points !== undefined && <Points points={offer.points} />}
              {line(offer.text)}
            </span>
            <span class="quiet">{offer.uses > 0 && `${offer.uses}×`}</span>
          </li>
        ))}
      </ul>
      <p class="buttons">
        <button type="button" class="primary" onClick={() => save()}>
          Save <kbd>Enter</kbd>
        </button>
        <button type="button" onClick={close}>
          Cancel <kbd>Esc</kbd>
        </button>
        {offers.length > 0 && (
          <span class="quiet">
            <kbd>↓</kbd> chooses, <kbd>Tab</kbd> completes
          </span>
        )}
      </p>
    </form>
  );
}

function offersFor(typed: string, { testCase }: Marking, withItems: boolean): Offer[] {
  const words = folded(typed).split(/\s+/).filter(Boolean);
  const unsaved = entries.value.flatMap(({ action }) =>
    'mark' in action && action.mark.comment ? { text: action.mark.comment, uses: 0 } : [],
  );
  const comments = state.value.comments.toSorted(
    (a, b) => Number(b.case === testCase?.name) - Number(a.case === testCase?.name),
  );
  const items = withItems && words.length > 0 ? (testCase?.items ?? []) : [];
  const seen = new Set<string>();
  return [...comments, ...unsaved]
    .filter(({ text }) => text !== typed && !seen.has(text) && seen.add(text))
    .map((offer): Offer => offer)
    .toSpliced(0, 0, ...items.map(({ name, points, uses }) => ({ text: name, points, uses })))
    .filter(({ text }) => words.every((word) => folded(text).includes(word)))
    .slice(0, MOST_OFFERED);
}
