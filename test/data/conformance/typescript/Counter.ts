export class Counter {
  static created = 0;
  static everyCounter: Counter[] = [];
  label = 'plain';
  private count: number;

  constructor(start = 0) {
    if (start < 0) throw new Refusal('negative start');
    this.count = start;
    Counter.created++;
    Counter.everyCounter.push(this);
  }

  static howMany() { return Counter.created; }
  increment() { this.count++; }
  getCount() { return this.count; }
  getLabel() { return this.label; }
  itself() { return this; }
  plus(other: Counter) { return this.count + other.count; }
  private secretWord() { return 'hush'; }

  toString() { return `Counter at ${this.count}`; }
  equals(other: unknown) { return other instanceof Counter && other.count === this.count; }

  *[Symbol.iterator]() {
    for (let i = 0; i < this.count; i++) yield i;
  }
}

class StepCounter extends Counter {
  increment() { super.increment(); super.increment(); }
}

class Plain {}

class Bag extends Array<number> {
  describe() { return 'a bag'; }
}

export class Refusal extends Error {}

export class FirmRefusal extends Refusal {}
