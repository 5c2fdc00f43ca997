// Type checking fails here if the types that a course gets drift from those of the real module.

import type * as Real from '../../checks';
import type * as Copy from './katabook-checks';

type Fits<Wanted, Given extends Wanted> = Given;

export type SameTypes = [
  Fits<typeof Real, typeof Copy>,
  Fits<typeof Copy, typeof Real>,
  Fits<Required<Real.CompareOptions>, Required<Copy.CompareOptions>>,
  Fits<Required<Copy.CompareOptions>, Required<Real.CompareOptions>>,
];
