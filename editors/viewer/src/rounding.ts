const FEWEST_DIGITS = 5;
/** This many significant digits tell any two floats apart. */
const MOST_DIGITS = 17;

/** A cost or a score: a number, or text where it is none. */
export type Quantity = number | string;
export type Rounding = (value: Quantity) => string;

/**
 * Rounds each of a picture's numbers to five significant digits, or to as many more as keep it apart
 * from the others and from every integer.
 */
export function roundingOf(values: (Quantity | undefined)[]): Rounding {
  const ascending = [...new Set(values.filter((value) => typeof value === 'number'))].sort((a, b) => a - b);
  const rounded = (value: number, digits: number): number => Number(value.toPrecision(digits));
  const shortened = new Map<Quantity, number>();
  ascending.forEach((value, index) => {
    if (Number.isInteger(value)) return;
    const neighbours = [ascending[index - 1], ascending[index + 1]];
    for (let digits = FEWEST_DIGITS; digits < MOST_DIGITS; digits++) {
      const short = rounded(value, digits);
      const isAlike = neighbours.some((other) => other !== undefined && rounded(other, digits) === short);
      if (Number.isInteger(short) || isAlike) continue;
      shortened.set(value, short);
      return;
    }
  });
  return (value) => String(shortened.get(value) ?? value);
}
