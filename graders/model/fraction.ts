/** An exact rational number, so that thirds and tenths add up to what a person would get. */
export class Fraction {
  static readonly ZERO = new Fraction(0n, 1n);

  private readonly numerator: bigint;
  private readonly denominator: bigint;

  private constructor(numerator: bigint, denominator: bigint) {
    const divisor = gcd(numerator, denominator) * (denominator < 0n ? -1n : 1n);
    this.numerator = numerator / divisor;
    this.denominator = denominator / divisor;
  }

  /** The decimal that the number prints as: 0.1 is one tenth. */
  static of(value: number): Fraction {
    if (Number.isSafeInteger(value)) return new Fraction(BigInt(value), 1n);
    const [, whole, decimals = '', exponent = '0'] =
      /^(-?\d+)(?:\.(\d+))?(?:e([+-]\d+))?$/.exec(String(value)) ?? [];
    if (whole === undefined) throw new RangeError(`${value} is not a finite number.`);
    const digits = BigInt(whole + decimals);
    const shift = BigInt(exponent) - BigInt(decimals.length);
    return shift < 0n
      ? new Fraction(digits, 10n ** -shift)
      : new Fraction(digits * 10n ** shift, 1n);
  }

  static sum(terms: Fraction[]): Fraction {
    return terms.reduce((total, term) => total.plus(term), Fraction.ZERO);
  }

  plus(other: Fraction): Fraction {
    return new Fraction(
      this.numerator * other.denominator + other.numerator * this.denominator,
      this.denominator * other.denominator,
    );
  }

  minus(other: Fraction): Fraction {
    return this.plus(new Fraction(-other.numerator, other.denominator));
  }

  /** `count` out of `outOf` of this. */
  share(count: number, outOf: number | Fraction): Fraction {
    const top = Fraction.of(count);
    const bottom = typeof outOf === 'number' ? Fraction.of(outOf) : outOf;
    return new Fraction(
      this.numerator * top.numerator * bottom.denominator,
      this.denominator * top.denominator * bottom.numerator,
    );
  }

  isLessThan(other: Fraction): boolean {
    return this.minus(other).numerator < 0n;
  }

  atLeastZero(): Fraction {
    return this.numerator < 0n ? Fraction.ZERO : this;
  }

  toNumber(): number {
    return Number(this.numerator) / Number(this.denominator);
  }

  /** To two places, with halves going away from zero. */
  rounded(): number {
    const size = this.numerator < 0n ? -this.numerator : this.numerator;
    const hundredths = (size * 200n + this.denominator) / (this.denominator * 2n);
    return Number(`${this.numerator < 0n ? -hundredths : hundredths}e-2`);
  }
}

function gcd(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
}
