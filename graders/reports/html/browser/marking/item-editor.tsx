// Adding, rewording or repricing an item, with a preview of whose score moves.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { MarkingCase, RubricEdit, ScoreMove } from '../../../../model/marking';
import { counted } from '../../../wording';
import { line, text } from '../../text';
import { nameOf, useAnswer } from './connection';
import { act } from './queue';

interface Props {
  testCase: MarkingCase;
  /** Absent for a new one. */
  item?: MarkingCase['items'][number];
  onClose(): void;
}

/** Takes a decimal comma and a typographic minus too. NaN for anything but a number. */
export function numberIn(typed: string): number {
  const plain = typed.trim().replace(',', '.').replace('−', '-');
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

export function ItemEditor({ testCase, item, onClose }: Props): VNode {
  const [fields, setFields] = useState({
    name: item?.name ?? '',
    points: `${item?.points ?? (testCase.items.some(({ points }) => points > 0) ? 1 : -1)}`,
    most: `${item?.most ?? ''}`,
    says: item?.says ?? '',
  });
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current!.querySelector('input')!.focus(), []);

  const to = {
    name: fields.name.trim(),
    points: numberIn(fields.points),
    most: fields.most.trim() ? numberIn(fields.most) : undefined,
    says: fields.says.trim() || undefined,
  };
  const edit: RubricEdit = item
    ? { type: 'edit-item', case: testCase.name, name: item.name, to }
    : { type: 'add-item', case: testCase.name, item: to };
  const problem =
    (!to.name && 'It needs a name.') ||
    (Number.isNaN(to.points) && 'Its points must be a number, such as -1.5.') ||
    (Number.isNaN(to.most) && '"At most" must be a number, or empty.');

  const preview = useAnswer<ScoreMove[]>('preview', problem ? undefined : edit);

  const save = (event: Event): void => {
    event.preventDefault();
    if (problem) return;
    act(edit, `The item "${to.name}", ${to.points} points`);
    onClose();
  };
  const fieldOf = (key: keyof typeof fields, label: string): VNode => (
    <label class={`field-${key}`}>
      {label}
      <input
        autocomplete="off"
        value={fields[key]}
        onInput={({ currentTarget }) => setFields({ ...fields, [key]: currentTarget.value })}
      />
    </label>
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    onClose();
  };
  return (
    <form class="item-editor" ref={form} onSubmit={save} onKeyDown={onKeyDown}>
      {fieldOf('name', 'Name')}
      {fieldOf('points', 'Worth')}
      {fieldOf('most', 'At most')}
      {fieldOf('says', 'What the student reads')}
      <div class="preview" role="status">
        {problem ? <p class="quiet">{problem}</p> : <Preview moves={preview} />}
      </div>
      <p class="buttons">
        <button class="primary" disabled={!!problem}>
          {item ? 'Change for everyone' : 'Add'} <kbd>Enter</kbd>
        </button>
        <button type="button" onClick={onClose}>
          Cancel <kbd>Esc</kbd>
        </button>
      </p>
    </form>
  );
}

function Preview({ moves }: { moves?: ScoreMove[] | Error }): VNode {
  if (moves === undefined) return <p class="quiet">Working out whose score moves…</p>;
  if (moves instanceof Error) return <p class="bad">{text(moves.message)}</p>;
  if (moves.length === 0) return <p class="quiet">Nobody's score moves.</p>;
  return (
    <>
      <p>This moves the score of {counted(moves.length, 'student')}:</p>
      <ul>
        {moves.map(({ student, before, after }) => (
          <li>
            <bdi>{line(nameOf(student))}</bdi>
            <span class={after < before ? 'bad' : 'good'}>
              {before} → {after}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
