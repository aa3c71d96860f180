import { describe, expect, test } from "vitest";
import { count } from "./tally";

const MANY = 300;
const upTo = (size: number) => [...Array(size).keys()];

test("many", () => {
  expect(count(upTo(MANY))).toBe(Math.floor(MANY / 7) + 1);
});

describe("few", () => {
  test.each([1, 7])("up to %i", (size) => {
    expect(count(upTo(size))).toBe(1);
  });
});
