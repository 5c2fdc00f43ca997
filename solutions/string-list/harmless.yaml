- file: FixdLenStringList.ts
  in: FixdLenStringList.getString
  from: 'if (entry === undefined) throw new RangeError(`The list has no string at ${x}.`);'
  to:
    - 'if (false) throw new RangeError(`The list has no string at ${x}.`);'
    - 'if (entry === undefined) {}'
  reason: The statement promises that getString is only asked for a string that exists.
