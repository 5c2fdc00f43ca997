export interface Tolerance {
  absolute?: number;
  relative?: number;
}

/** A case's `compare`. */
export interface CompareOptions {
  whitespace?: 'exact' | 'trailing' | 'collapse' | 'ignore';
  case?: 'exact' | 'ignore';
  order?: 'exact' | 'any';
  contains?: boolean;
  pattern?: boolean;
  tolerance?: Tolerance;
}
