// What real assignments need of TypeScript and Python, each through a whole grading.

import { expect } from 'chai';
import { grade, statuses } from '../support/grade';
import { needs } from '../support/needs';

const EXERCISE = `
  languages:
    typescript: { files: [src/shop/Shelf.ts, src/report.ts] }
    python: { files: [shop/shelf.py, report.py] }`;

const CASES = String.raw`
  - name: Iterates
    script: |
      const shelf = new Shelf();
      for (const [name, price] of [['tea', 3], ['jam', 2], ['oil', 9]]) shelf.add(new student.Item(name, price));
      console.log([...shelf].map(String).join());
      const [one, other] = [shelf[Symbol.iterator](), shelf[Symbol.iterator]()];
      one.next();
      console.log(String(other.next().value), String(one.next().value));
      for (const name of shelf.names()) console.log(name);
    stdout: "tea,jam,oil\ntea jam\ntea\njam\noil\n"
  - name: Iterates as Java does
    script: |
      const shelf = new Shelf();
      shelf.add(new student.Item('tea', 3));
      const items = shelf.iterator();
      console.log(items.hasNext(), items.hasNext(), String(items.next()), items.hasNext());
    stdout: "true true tea false\n"
  - name: Compares
    script: |
      const [tea, jam] = [new student.Item('tea', 3), new student.Item('jam', 2)];
      console.log(Math.sign(tea.compareTo(jam)), Math.sign(jam.compareTo(tea)), tea.compareTo(tea));
      const shelf = new Shelf();
      shelf.add(jam);
      shelf.add(tea);
      console.log(shelf.sorted(student.Orders.dearestFirst()).map(String).join());
      console.log(Math.sign(Shelf.byName().compare(jam, tea)));
    stdout: "1 -1 0\ntea,jam\n-1\n"
  - name: Reads one file and writes another
    run: report
    args: [data/stock.csv]
    inputs: { data/stock.csv: "tea,3\r\ncafé,2\r\n", rates.json: '{ "tax": 2 }' }
    writes: { out/report.csv: "café,4\ntea,6\n" }`;

const SUPPORT = {
  'support/typescript/grading/Orders.ts': `
    import { Item } from '../src/shop/Item';
    export class Orders {
      static dearestFirst = () => (a: Item, b: Item) => (a instanceof Item ? b.price - a.price : 0);
    }`,
  'support/python/grading/orders.py': `
    from shop.item import Item
    class Orders:
        @staticmethod
        def dearest_first():
            return lambda a, b: b.price - a.price if isinstance(a, Item) else 0`,
};

const SUBMISSIONS = {
  TypeScript: {
    'hw3/src/shop/index.ts': `export * from './Item';\nexport { Shelf } from './Shelf.js';`,
    'hw3/src/shop/Item.ts': `
      export class Item {
        constructor(readonly name: string, readonly price: number) {}
        compareTo(other: Item) { return this.price - other.price; }
        toString() { return this.name; }
      }`,
    'hw3/src/shop/Shelf.ts': `
      import type { Item } from '.';
      export class Shelf<T extends Item> implements Iterable<T> {
        private items: T[] = [];
        static byName() { return (a: Item, b: Item) => a.name.localeCompare(b.name); }
        add(item: T) { this.items.push(item); }
        sorted(order: (a: T, b: T) => number) { return [...this.items].sort(order); }
        *names() { for (const { name } of this) yield name; }
        [Symbol.iterator](): Iterator<T> {
          let at = 0;
          return { next: () => ({ done: at >= this.items.length, value: this.items[at++] }) };
        }
      }`,
    'hw3/src/report.ts': `
      import { createReadStream, mkdirSync } from 'node:fs';
      import { writeFile } from 'node:fs/promises';
      import { createInterface } from 'node:readline';
      import { Item, Shelf } from './shop';
      import rates from '../rates.json' with { type: 'json' };
      const { tax } = rates;
      const shelf = new Shelf<Item>();
      for await (const line of createInterface({ input: createReadStream(process.argv[2]) })) {
        const [name, price] = line.split(',');
        shelf.add(new Item(name, +price * tax));
      }
      mkdirSync('out');
      await writeFile('out/report.csv', shelf.sorted(Shelf.byName()).map((i) => i + ',' + i.price + '\\n').join(''));`,
  },
  Python: {
    'hw3/shop/__init__.py': 'from .item import Item\nfrom .shelf import Shelf',
    'hw3/shop/item.py': `
      from dataclasses import dataclass
      @dataclass
      class Item:
          name: str
          price: int
          def __lt__(self, other): return self.price < other.price
          def __str__(self): return self.name`,
    'hw3/shop/shelf.py': `
      from functools import cmp_to_key
      from typing import Generic, TypeVar
      from . import item
      T = TypeVar("T", bound=item.Item)
      class Shelf(Generic[T]):
          def __init__(self): self._items = []
          @staticmethod
          def by_name(): return lambda a, b: (a.name > b.name) - (a.name < b.name)
          def add(self, item): self._items.append(item)
          def sorted(self, order): return sorted(self._items, key=cmp_to_key(order))
          def names(self): yield from (each.name for each in self)
          def __iter__(self): return iter(self._items)`,
    'hw3/report.py': `
      import csv, json, os, sys
      from pathlib import Path
      from shop import Item, Shelf, item
      tax = json.loads((Path(item.__file__).parent / ".." / "rates.json").read_text())["tax"]
      shelf = Shelf[Item]()
      for name, price in csv.reader(open(sys.argv[1], newline="")):
          shelf.add(Item(name, int(price) * tax))
      os.makedirs("out")
      csv.writer(open("out/report.csv", "w")).writerows((i, i.price) for i in shelf.sorted(Shelf.by_name()))`,
  },
};

describe('An assignment with packages, support code, data files, iterators and comparators', () => {
  for (const [language, files] of Object.entries(SUBMISSIONS)) {
    it(`is graded in ${language}`, async () => {
      needs(language);
      const result = await grade(files, { exercise: EXERCISE, cases: CASES, fixtures: SUPPORT });
      const failures = result.cases.flatMap(({ parts }) =>
        parts.filter((part) => part.status !== 'passed'),
      );
      expect(failures, JSON.stringify(failures, null, 1)).to.deep.equal([]);
      expect(statuses(result)).to.have.length(4);
    });
  }

  it('lets a broken file in a Python package cost only what uses it', async () => {
    needs('python');
    const files = {
      'shop/__init__.py': 'from .bad import Bad\nfrom .good import Good',
      'shop/bad.py': 'class Bad(:',
      'shop/good.py': 'class Good:\n  def one(self): return 1',
    };
    const cases = ['Good', 'Bad'].map((name) => ({
      name,
      script: `console.log(new ${name}().one())`,
      stdout: '1',
    }));
    expect(statuses(await grade(files, { cases: JSON.stringify(cases) }))).to.deep.equal([
      'passed',
      'not-compiled',
    ]);
  });
});
