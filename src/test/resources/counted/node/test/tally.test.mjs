import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { count } from "../tally.mjs";

const MANY = 300;
const upTo = (size) => [...Array(size).keys()];

test("many", () => {
  assert.equal(count(upTo(MANY)), Math.floor(MANY / 7) + 1);
});

test("few", async (t) => {
  await t.test("here", () => assert.equal(count(upTo(1)), 1));
  await t.test("in a child", () => {
    const program = "import('./tally.mjs').then(({ count }) => console.log(count([0, 1, 2, 3, 4, 5, 6])))";
    assert.equal(execFileSync(process.execPath, ["-e", program]), "1\n");
  });
});
