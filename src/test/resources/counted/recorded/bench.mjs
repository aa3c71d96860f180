// src/tally.ts
function classify(number) {
  if (number % 7 === 0) {
    return 1;
  }
  return 0;
}
function count(numbers2) {
  let total = 0;
  for (const number of numbers2) {
    total += classify(number);
  }
  return total;
}

// src/bench.ts
var numbers = [...Array(Number(process.argv[2])).keys()];
for (let round = 0; round < 10; round++) count(numbers);
//# sourceMappingURL=bench.mjs.map
