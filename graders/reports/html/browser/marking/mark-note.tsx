import type { VNode } from 'preact';
import { writePlace } from '../../../../model/place';
import { Comment } from '../../listing';
import { line, text } from '../../text';
import { type Marking, remove } from './commands';
import { state } from './connection';
import type { Mark } from './queue';

const UNCOUNTED: Record<NonNullable<Mark['uncounted']>, string> = {
  most: "past the item's limit",
  repeated: 'also given by another marker',
  replaced: 'replaced by points',
  overruled: 'overruled',
  disputed: 'markers disagree',
};

interface Props {
  mark: Mark;
  marking: Marking;
  onEdit(mark: Mark): void;
}

/** One marker's item, points or comment. */
export function MarkNote({ mark, marking, onEdit }: Props): VNode {
  const { item, points, adjust, comment, mine, pending, uncounted, changed, group } = mark;
  const items = state.value.cases.find(({ name }) => name === mark.case)?.items;
  const rubric = items?.find(({ name }) => name === item);
  const tags = [
    pending && 'not saved yet',
    mark.case !== marking.testCase?.name && (mark.case ?? 'total'),
    group && 'group',
    uncounted && `not counted: ${UNCOUNTED[uncounted]}`,
    !mine && mark.by,
  ];
  const title =
    points === undefined ? (adjust === undefined ? undefined : 'Adjusted') : `Set to ${points}`;
  return (
    <Comment
      kind={[pending && 'pending', uncounted && 'uncounted'].filter(Boolean).join(' ')}
      title={item ?? title}
      points={rubric?.points ?? adjust}
      says={comment ? undefined : rubric?.says}
      comment={comment}
      by={tags.filter(Boolean).join(' · ')}
    >
      {mine && (
        <span class="note-tools">
          <button class="plain" onClick={() => onEdit(mark)}>
            {comment ? 'Edit' : 'Comment'}
          </button>
          <button class="plain" onClick={() => remove(marking, mark)}>
            Remove
          </button>
        </span>
      )}
      {changed && (
        <div class="was">
          <span class="tag changed">changed</span> It was given on earlier work
          {changed.was && `, at ${line(writePlace(changed.was))}`}.
          {changed.text && <div class="code">{text(changed.text)}</div>}
        </div>
      )}
    </Comment>
  );
}
