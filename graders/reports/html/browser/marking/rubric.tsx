// The case that is being marked: its items on their keys, its points, and the way to other cases.

import type { VNode } from 'preact';
import type { MarkingCase } from '../../../../model/marking';
import { writePlace } from '../../../../model/place';
import { pointsOfCase } from '../../../score-sheet';
import { Points } from '../../listing';
import { line, text } from '../../text';
import { move } from '../address';
import {
  give,
  type Marking,
  marksInCase,
  pointsWithoutItems,
  remove,
  toggleItem,
  toggleNoItem,
} from './commands';
import { state } from './connection';
import { ItemEditor, numberIn } from './item-editor';
import { TOTAL } from './progress';
import { hint } from './queue';
import { select } from './selection';

/** What is open for typing. An item is given by its index, which is past the last for a new one. */
export type Editing = { item: number } | { comment: string | undefined } | 'which-item';

interface Props {
  marking: Marking;
  editing?: Editing;
  onEdit(editing?: Editing): void;
}

const SIGNS = { marked: '✓', unmarked: '○', disputed: '≠', changed: '±' };

export function focusSource(): void {
  document.querySelector<HTMLElement>('.pane')?.focus({ preventScroll: true });
}

export function Rubric(props: Props): VNode {
  const { marking, editing, onEdit } = props;
  const { work, testCase, place } = marking;
  const scored = work.result.cases.find(({ name }) => name === testCase?.name);
  const { score, earned, max } = work.result;
  return (
    <>
      <Cases marking={marking} />
      <div class="case-head">
        <h3>{line(testCase?.name ?? 'The total')}</h3>
        <output id="case-score">
          {scored ? pointsOfCase(scored) : `${score ?? earned ?? '?'} / ${max}`}
        </output>
      </div>
      <p class="quiet target">
        {editing === 'which-item' ? (
          'Press the digit of the item to edit.'
        ) : place ? (
          <>
            On <bdi class="tag">{line(writePlace(place))}</bdi>{' '}
            <button class="plain" onClick={() => select(undefined)}>
              Clear
            </button>
          </>
        ) : (
          <>
            On the whole work. Choose lines with <kbd>↓</kbd> or the mouse.
          </>
        )}
      </p>
      {testCase?.manual && <Items {...props} testCase={testCase} />}
      <p class="buttons">
        <button onClick={() => onEdit({ comment: undefined })}>
          <kbd>c</kbd> Comment
        </button>
        {testCase?.manual && (
          <button onClick={() => onEdit({ item: testCase.items.length })}>
            <kbd>a</kbd> Add an item
          </button>
        )}
      </p>
      <p class="buttons">
        <NumberField marking={marking} field="points" />
        {testCase && <NumberField marking={marking} field="adjust" />}
      </p>
    </>
  );
}

function Cases({ marking: { work, testCase } }: { marking: Marking }): VNode | null {
  if (work.result.cases.length === 0) return null;
  const { cases } = state.value;
  const current = testCase?.name ?? TOTAL;
  const { progress } = work.row;
  const tabs = cases.filter(({ name }) => Object.hasOwn(progress, name)).map(({ name }) => name);
  const others = cases.map(({ name }) => name).filter((name) => !tabs.includes(name));
  return (
    <div class="cases">
      {tabs.map((name) => (
        <button
          aria-pressed={name === current}
          title={progress[name]}
          onClick={() => move({ case: name })}
        >
          <span class={progress[name]}>{SIGNS[progress[name]!]}</span> {line(name)}
        </button>
      ))}
      <select
        aria-label="Another case"
        value={tabs.includes(current) ? '' : current}
        onChange={({ currentTarget }) => move({ case: currentTarget.value })}
      >
        <option value="" disabled>
          Other…
        </option>
        {others.map((name) => (
          <option value={name}>{line(name)}</option>
        ))}
        <option value={TOTAL}>The total</option>
      </select>
    </div>
  );
}

function Items({ marking, editing, onEdit, testCase }: Props & { testCase: MarkingCase }): VNode {
  const marks = marksInCase(marking).filter(({ uncounted }) => uncounted !== 'overruled');
  const edited = typeof editing === 'object' && 'item' in editing ? editing.item : undefined;
  const editor = (item?: MarkingCase['items'][number]): VNode => (
    <ItemEditor testCase={testCase} item={item} onClose={() => onEdit()} />
  );
  const plain = pointsWithoutItems(testCase);
  return (
    <ol class={editing === 'which-item' ? 'items choosing' : 'items'}>
      {testCase.items.map((item, index) => {
        const { name, points, most, says, uses } = item;
        const count = marks.filter((mark) => mark.item === name).length;
        if (index === edited) return <li key={name}>{editor(item)}</li>;
        return (
          <li key={name}>
            <button class="item" aria-pressed={count > 0} onClick={() => toggleItem(marking, name)}>
              <kbd>{index < 9 ? index + 1 : 'c'}</kbd>
              <Points points={points} />
              <span>
                {line(name)}
                {says && <small class="quiet">{text(says)}</small>}
              </span>
              {count > 0 && (
                <span class="tag">
                  {count}×{most !== undefined && count > most && `, ${most} count`}
                </span>
              )}
            </button>
            <button
              class="plain"
              aria-label={`Edit ${line(name)}`}
              title={`Edit it for everyone. ${uses} of the class have it.`}
              onClick={() => onEdit({ item: index })}
            >
              Edit
            </button>
          </li>
        );
      })}
      {edited === testCase.items.length && <li>{editor()}</li>}
      <li key="">
        <button
          class="item"
          aria-pressed={marks.some(({ points }) => points === plain)}
          onClick={() => toggleNoItem(marking)}
        >
          <kbd>0</kbd>
          <span class="points quiet">{plain}</span>
          <span>{plain > 0 ? 'Nothing to take off' : 'Nothing earned'}</span>
        </button>
      </li>
    </ol>
  );
}

/** It saves when it is left, so that a number is not lost by going on without Enter. */
function NumberField({ marking, field }: { marking: Marking; field: 'points' | 'adjust' }): VNode {
  const given = marksInCase(marking).findLast((mark) => mark.mine && mark[field] !== undefined);
  const saved = `${given?.[field] ?? ''}`;
  const save = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    // The window has lost the focus, and the field has not.
    if (document.activeElement === input) return;
    const typed = input.value.trim();
    input.value = saved;
    if (typed === saved) return;
    if (typed === '') remove(marking, given!);
    else if (Number.isNaN(numberIn(typed)))
      hint.set(`"${typed}" is not a number, and was not saved.`);
    else give(marking, { [field]: numberIn(typed), comment: given?.comment });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.preventDefault();
    if (event.key === 'Escape') (event.target as HTMLInputElement).value = saved;
    focusSource();
  };
  return (
    <label
      class="number-field"
      key={[marking.work.row.id, marking.testCase?.name, saved].join('\n')}
    >
      <kbd aria-hidden="true">{field === 'points' ? 'p' : '+'}</kbd>
      {field === 'points' ? 'Set points' : 'Adjust by'}
      <input
        id={field}
        inputMode="decimal"
        autocomplete="off"
        defaultValue={saved}
        onBlur={save}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
