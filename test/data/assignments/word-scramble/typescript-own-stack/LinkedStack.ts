interface Link<T> {
  item: T;
  below?: Link<T>;
}

export class LinkedStack<T> {
  private top?: Link<T>;

  put(item: T): void {
    this.top = { item, below: this.top };
  }

  take(): T {
    const { item, below } = this.top!;
    this.top = below;
    return item;
  }
}
