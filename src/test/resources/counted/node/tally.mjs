function classify(number) {
  if (number % 7 === 0) {
    return 1;
  }
  return 0;
}

export function count(numbers) {
  let total = 0;
  for (const number of numbers) {
    total += classify(number);
  }
  return total;
}
