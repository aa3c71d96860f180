// The types are gone from what runs, so that its lines are not these.
export interface Numbers extends Iterable<number> {
  readonly length: number;
}

function classify(number: number): number {
  if (number % 7 === 0) {
    return 1;
  }
  return 0;
}

export function count(numbers: Numbers): number {
  let total = 0;
  for (const number of numbers) {
    total += classify(number);
  }
  return total;
}
