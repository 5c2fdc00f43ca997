// Sorts and filters the table of students. Rows that are filtered out leave the document.

import { find } from './dom';

type Row = HTMLTableRowElement;

/** How many rows the style sheet shows of a table with the class `capped`. */
const CAP = 200;
const collator = new Intl.Collator('en', { numeric: true });

export class StudentTable {
  private readonly table = find<HTMLTableElement>('roster');
  private readonly search = find<HTMLInputElement>('search');
  private readonly choice = find<HTMLSelectElement>('choice');
  private readonly body = this.table.tBodies[0]!;
  private readonly heads = [...this.table.tHead!.rows[0]!.cells];
  private readonly byName = [...this.body.rows];
  private sorted = this.byName;
  private picked = new Set<number>();

  constructor() {
    this.search.oninput = this.choice.onchange = () => this.draw();
    find('show-all').onclick = () => {
      this.table.classList.remove('capped');
      this.tell();
      this.body.rows[CAP]?.querySelector('button')?.focus();
    };
    for (const head of this.heads) head.querySelector('button')!.onclick = () => this.sortBy(head);
    this.tell();
  }

  /** The students who pass the filter, in the table's order. */
  get shown(): number[] {
    return [...this.body.rows].map(studentOf);
  }

  /** Narrows the table to some students, as a choice that can be undone like any other. */
  pick(students: number[], label: string): void {
    this.picked = new Set(students);
    this.choice.querySelector('[value="picked"]')?.remove();
    this.choice.add(new Option(label, 'picked', false, true), 1);
    this.search.value = '';
    this.draw();
    find('students').scrollIntoView();
    this.choice.focus({ preventScroll: true });
  }

  private sortBy(head: HTMLTableCellElement): void {
    const sign = head.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
    for (const other of this.heads) other.removeAttribute('aria-sort');
    head.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');

    const keyed = this.byName.map((row) => ({ row, key: keyOf(row, head.cellIndex) }));
    // No score is not a low score, so blanks come last either way.
    keyed.sort(({ key: a }, { key: b }) => {
      if (a === '' || b === '') return Number(a === '') - Number(b === '');
      const isNumeric = typeof a === 'number' && typeof b === 'number';
      return sign * (isNumeric ? a - b : collator.compare(`${a}`, `${b}`));
    });
    this.sorted = keyed.map(({ row }) => row);
    this.draw();
  }

  private draw(): void {
    const words = folded(this.search.value).split(/\s+/).filter(Boolean);
    const rows = document.createDocumentFragment();
    this.body.replaceChildren();
    for (const row of this.sorted) {
      const text = folded(wordsOf(row));
      if (this.isChosen(row) && words.every((word) => text.includes(word))) rows.append(row);
    }
    this.body.append(rows);
    this.tell();
  }

  private isChosen(row: Row): boolean {
    const { value } = this.choice;
    if (value === 'all') return true;
    if (value === 'picked') return this.picked.has(studentOf(row));
    if (!/^\d+$/.test(value)) return row.dataset.standing === value;
    return row.cells[Number(value)]!.matches('.bad, .mixed');
  }

  private tell(): void {
    const [count, total] = [this.body.rows.length, this.byName.length];
    find('shown').textContent = `${count} of ${total}`;
    find('show-all').hidden = count <= CAP || !this.table.classList.contains('capped');
    find('show-all').textContent = `These are the first ${CAP}. Show all ${count}`;
  }
}

function studentOf(row: Row): number {
  return Number(row.dataset.row);
}

function keyOf(row: Row, column: number): number | string {
  if (column === 0) return studentOf(row);
  const cell = row.cells[column]!;
  if (cell.matches('.words')) return cell.textContent;
  return cell.dataset.key === undefined ? '' : Number(cell.dataset.key);
}

function wordsOf(row: Row): string {
  return [...row.querySelectorAll('th, .words')].map((cell) => cell.textContent).join(' ');
}

/** Drops case and accents, so that "jose" finds José. */
function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
