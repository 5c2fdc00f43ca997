// Keys, and the overlay that lists them.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

export interface Binding {
  /** As `event.key` has them, after `Ctrl+` (or Command) and, for a named key, `Shift+`. */
  keys: string[];
  /** What the overlay shows in place of the keys. */
  shown?: string[];
  does: string;
  /** Holding the key repeats it. */
  repeats?: boolean;
  run(key: string): void;
}

const SHOWN: Record<string, string> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
};

/** Listens while the component is drawn, except to what is typed in a field. */
export function useKeys(bindings: Binding[]): void {
  const latest = useRef(bindings);
  latest.current = bindings;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.isComposing || belongsToTarget(event)) return;
      for (const key of namesOf(event)) {
        const binding = latest.current.find(({ keys }) => keys.includes(key));
        if (!binding) continue;
        event.preventDefault();
        if (!event.repeat || binding.repeats) binding.run(key);
        return;
      }
    };
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}

function belongsToTarget({ target, key }: KeyboardEvent): boolean {
  const within = (selector: string): boolean => !!(target as Element).closest?.(selector);
  if (within('.help, form')) return true;
  if (within('input:not([type=checkbox]), textarea')) return key !== 'Escape';
  if (key === 'Enter' || key === ' ') return within('button, a, summary, input, select');
  return /^(Arrow(Up|Down)|Page|Home|End)/.test(key) && within('select, .side');
}

function namesOf(event: KeyboardEvent): string[] {
  const { key, code, shiftKey, altKey, ctrlKey, metaKey } = event;
  const isNamed = key.length > 1;
  // Alt and an arrow is the browser's Back. Alt, or Ctrl and Alt, also types brackets on many keyboards.
  if (altKey) return isNamed ? [] : [key];
  if (ctrlKey || metaKey) return [`Ctrl+${shiftKey ? 'Shift+' : ''}${key.toLowerCase()}`];
  // The digits of a French keyboard need Shift, so their unshifted keys count too.
  const digit = !shiftKey && /^Digit(\d)$/.exec(code)?.[1];
  return digit ? [digit] : [isNamed && shiftKey ? `Shift+${key}` : key];
}

export function Help(props: { groups: Record<string, Binding[]>; onClose(): void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const close = (event: Event): void => {
    event.preventDefault();
    dialog.current!.close();
    props.onClose();
  };
  return (
    <dialog
      class="help"
      aria-label="Keys"
      ref={dialog}
      onKeyDown={(event) => ['Escape', '?'].includes(event.key) && close(event)}
    >
      <header>
        <h2>Keys</h2>
        <button onClick={close}>Close</button>
      </header>
      <div>
        {Object.entries(props.groups).map(([heading, bindings]) => (
          <section>
            <h3>{heading}</h3>
            {bindings.map(({ keys, shown = keys, does }) => (
              <p>
                <span>
                  {shown.map((key) => (
                    <kbd>{key.replace(/\w+$/, (name) => SHOWN[name] ?? name)}</kbd>
                  ))}
                </span>
                {does}
              </p>
            ))}
          </section>
        ))}
      </div>
    </dialog>
  );
}
