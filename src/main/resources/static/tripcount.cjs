// Counts the calls and blocks of a project's JavaScript and TypeScript, for Tripcount. Needs Node 20 or newer.
//
//   TRIPCOUNT_OUT=FOLDER NODE_OPTIONS="--require /path/to/tripcount.cjs" npm test
//
// Each process writes V8's precise coverage to a file in FOLDER: under Vitest and `node --test` a document for each test,
// and otherwise one for the process. Join the files with cat, and upload them as one.
"use strict";

const { createHash, randomUUID } = require("node:crypto");
const fs = require("node:fs");
const inspector = require("node:inspector");
const path = require("node:path");
const { fileURLToPath } = require("node:url");

/** @typedef {import("node:inspector").Profiler.ScriptCoverage} ScriptCoverage */
/** @typedef {{ file: string, name: string, isTest: boolean, text?: string }} Script */
/** @typedef {{ type: string, name: string, concurrent?: boolean, suite?: Task, file?: Task, tasks?: Task[], filepath?: string }} Task */

const TEST_FILE = /(^|\/)(tests?|specs?|__tests__|__mocks__|fixtures)\/|(^|[/._-])(test|spec)\.\w+$|(^|\/)test-[^/]*$/;

/** A comment, or a token that stands for some work: a string, a word, an operator, a call or an index. */
const TOKEN = /\/\/.*|(?<![^\s(,{;])\/\*[^]*?\*\/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w$]+|[-+*/%=<>!&|?^~]+|[([])/g;

const folder = process.env.TRIPCOUNT_OUT ?? "";
const root = (process.env.TRIPCOUNT_ROOT ??= process.cwd());
const out = path.join(folder, `${randomUUID()}.json`);
const session = new inspector.Session();

/** @type {Map<string, Script>} The project's, by V8's id. */
const scripts = new Map();

/** @type {Set<string>} Those whose lines and source map are written. */
const described = new Set();

/** A process or worker that a test starts is a part of that test. */
let test = process.env.TRIPCOUNT_TEST ?? "";
let hasRunner = false;
let stopped = false;

// Tests may replace these.
const { appendFileSync, existsSync, readFileSync } = fs;
const { stringify } = JSON;

/**
 * The inspector answers at once in its own thread.
 * @param {string} method
 * @param {object} [parameters]
 * @returns {any}
 */
function ask(method, parameters) {
  let answer;
  let failure;
  session.post(method, parameters, (error, result) => ([failure, answer] = [error, result]));
  if (failure) throw failure;
  return answer;
}

/**
 * Part of a profile would pass for the whole, so a failure leaves a file that is none.
 * @param {() => void} step
 */
function guarded(step) {
  try {
    if (!stopped) step();
  } catch (failure) {
    stopped = true;
    process.stderr.write(`tripcount: the collector failed: ${failure instanceof Error ? failure.message : failure}\n`);
    try {
      appendFileSync(path.join(folder, "failed"), "");
    } catch {
      // The folder itself may be the failure.
    }
  }
}

/** @param {string} file */
function nameOf(file, from = root) {
  return path.relative(from, file).split(path.sep).join("/");
}

/** @param {string} id @param {string} url */
function noteScript(id, url) {
  const file = url.startsWith("file:") ? fileURLToPath(url) : url;
  const name = nameOf(file);
  if (path.isAbsolute(file) && file !== __filename && !/^\.\.\/|(^|\/)(node_modules|\.yarn|\.pnp\.[^/]*)(\/|$)/.test(name)) {
    scripts.set(id, { file, name, isTest: TEST_FILE.test(name) });
  }
}

/** @param {string} id @returns {string} what ran, which a runner may have compiled from the file */
function textOf(id) {
  const script = /** @type {Script} */ (scripts.get(id));
  return (script.text ??= ask("Debugger.getScriptSource", { scriptId: id }).scriptSource);
}

/**
 * What Node's own files hold of a script, and the distances between its tokens, by which a block is weighed.
 * @param {string} id
 */
function describe(id) {
  const text = textOf(id);
  const starts = [...text.matchAll(TOKEN)].filter((token) => token[1]).map((token) => token.index);
  return {
    lineLengths: text.split(/[\n\u2028\u2029]/).map((line) => line.length),
    tokens: starts.map((start, i) => start - (starts[i - 1] ?? 0)),
    data: sourceMap(/** @type {Script} */ (scripts.get(id)).file, text),
  };
}

/**
 * With its sources named from the script's folder, and without their text.
 * @param {string} file
 * @param {string} text
 */
function sourceMap(file, text) {
  const address = [...text.matchAll(/^\/\/# sourceMappingURL=(\S+)/gm)].at(-1)?.[1];
  const inline = address?.match(/^data:[^,]*base64,(.*)/)?.[1];
  const mapFile = inline || !address ? file : path.resolve(path.dirname(file), address);
  if (!address || (!inline && !existsSync(mapFile))) return null;
  const map = JSON.parse(inline ? Buffer.from(inline, "base64").toString() : readFileSync(mapFile, "utf8"));
  const sources = (map.sources ?? []).map((/** @type {string | null} */ source) => {
    const written = source?.startsWith("file:") ? fileURLToPath(source) : (source ?? "");
    return nameOf(path.resolve(path.dirname(mapFile), map.sourceRoot ?? "", written), path.dirname(file));
  });
  return { sources, mappings: map.mappings ?? "" };
}

/** @param {ScriptCoverage["functions"][0]} coverage */
function hasRun({ ranges }) {
  return ranges.some(({ count }) => count > 0);
}

// --- A test's own code

/** @type {Map<string, Map<string, { at: number, depth: number, text: string }[]>>} By script, and then by name. */
const variables = new Map();

/**
 * There is no parser at hand, so a declaration is taken to end where its indentation does.
 * @param {string} id
 */
function variablesOf(id) {
  let found = variables.get(id);
  if (!found) {
    variables.set(id, (found = new Map()));
    const declaration = /^(?=([ \t]*)(?:export )?((?:const|let|var) ([\w$]+).*(?:\r?\n(?:\1[ \t)\]}].*|(?=\r?\n)))*))/gm;
    for (const { 1: indent, 2: text, 3: name, index } of textOf(id).matchAll(declaration)) {
      found.set(name, [...(found.get(name) ?? []), { at: index, depth: indent.length, text: text.trimEnd() }]);
    }
  }
  return found;
}

/**
 * A hash of the test files' functions that ran, and of the variables that they name, such as a table of cases.
 * @param {ScriptCoverage[]} ran
 */
function signature(ran) {
  const others = [...scripts].filter(([, script]) => script.isTest).map(([id]) => id);
  /** @type {Set<string>} */
  const texts = new Set();
  /** @param {string} id @param {number} at @param {string} text */
  const add = (id, at, text) => {
    if (texts.has(text)) return;
    texts.add(text);
    const depth = textOf(id).slice(textOf(id).lastIndexOf("\n", at) + 1, at + 1).search(/\S|$/);
    for (const name of new Set(text.match(/[A-Za-z_$][\w$]*/g))) {
      const own = variablesOf(id).get(name) ?? [];
      if (own.some((it) => it.at >= at && it.at < at + text.length)) continue;
      const near = own.findLast((it) => it.at < at && it.depth <= depth);
      for (const from of near ? [id] : others) {
        const variable = near ?? variablesOf(from).get(name)?.find((it) => it.depth === 0);
        if (variable && !/\brequire\(|_import__\(/.test(variable.text)) add(from, variable.at + variable.depth, variable.text);
      }
    }
  };
  for (const { scriptId, functions } of ran) {
    for (const [{ startOffset, endOffset }] of functions.filter(hasRun).map(({ ranges }) => ranges)) {
      add(scriptId, startOffset, textOf(scriptId).slice(startOffset, endOffset));
    }
  }
  // Vite numbers a file's imports, and a source map changes with any line.
  const plain = [...texts].map((text) => text.replace(/(__vi\w*?_)\d+__|\/\/# source\w*URL=.*|\s+/g, "$1"));
  return createHash("sha256").update(plain.sort().join("\n")).digest("hex").slice(0, 12);
}

// --- Writing

/** Writes what has run since the last time, as the current test's. Between a runner's tests, that is dropped. */
function flush() {
  /** @type {ScriptCoverage[]} */
  const all = ask("Profiler.takePreciseCoverage").result;
  if (hasRunner && !test) return;
  const ran = all.filter(({ scriptId, functions }) => scripts.has(scriptId) && functions.some(hasRun));
  const isOfTest = (/** @type {ScriptCoverage} */ { scriptId }) => test !== "" && scripts.get(scriptId)?.isTest;
  /** @type {Record<string, object>} */
  const cache = {};
  const result = ran
    .filter((script) => !isOfTest(script))
    .map(({ scriptId, functions }) => {
      const url = /** @type {Script} */ (scripts.get(scriptId)).name;
      if (!described.has(url)) cache[url] = describe(scriptId);
      described.add(url);
      return { url, functions };
    });
  if (ran.length > 0) {
    const named = test ? { test, signature: signature(ran.filter(isOfTest)) } : {};
    appendFileSync(out, `${stringify({ "source-map-cache": cache, ...named, result })}\n`);
  }
}

/** @param {string} next a test, or nothing */
function turnTo(next) {
  hasRunner = true;
  if (next !== test) guarded(flush);
  test = process.env.TRIPCOUNT_TEST = next;
}

// --- Runners

/** Tests that overlap cannot be told apart, so they are counted as one. */
function followNodeTest() {
  const file = nameOf(process.argv[1]);
  /** @type {string[]} */
  const running = [];
  let overlap = false;
  const current = () => (running.length === 0 ? "" : overlap ? `${file} (concurrent tests)` : `${file} › ${running.at(-1)?.replaceAll(" > ", " › ")}`);
  require("node:test").beforeEach((hooked) => {
    const context = /** @type {import("node:test").TestContext} */ (hooked);
    const name = context.fullName ?? context.name;
    overlap = running.length > 0 && (overlap || !name.startsWith(`${running.at(-1)} > `));
    running.push(name);
    if (overlap) test = current();
    turnTo(current());
    context.after(() => {
      running.splice(running.lastIndexOf(name), 1);
      turnTo(current());
    });
  });
  // A file that uses another framework, or none, is one test.
  process.on("exit", () => (test = hasRunner ? test : file));
  process.env.TRIPCOUNT_TEST = "";
}

/** @type {WeakSet<object>} */
const followed = new WeakSet();

/** Vitest has no hook that a preloaded script could use, but its worker notes the task that it is in. */
function followVitest() {
  const worker = Reflect.get(globalThis, "__vitest_worker__");
  if (!worker || followed.has(worker)) return;
  followed.add(worker);
  if (worker.config?.coverage?.enabled && worker.config.coverage.provider === "v8") {
    throw new Error("V8 gives its counts to one reader only. Run Vitest with --coverage.enabled=false");
  }
  /** @type {(task: Task) => boolean} */
  const overlaps = (task) => Boolean(task.concurrent) || (task.tasks ?? []).some(overlaps);
  /** @type {(task: Task) => string} */
  const title = (task) => (task.filepath ? nameOf(task.filepath) : `${title(/** @type {Task} */ (task.suite ?? task.file))} › ${task.name}`);
  /** @type {Task | undefined} */
  let current = worker.current;
  hasRunner = true;
  Object.defineProperty(worker, "current", {
    configurable: true,
    get: () => current,
    set(/** @type {Task | undefined} */ task) {
      current = task;
      guarded(() => {
        const file = task?.file ?? task;
        turnTo(file && overlaps(file) ? `${title(file)} (concurrent tests)` : task?.type === "test" ? title(task) : "");
      });
    },
  });
}

guarded(() => {
  if (!folder) throw new Error("set TRIPCOUNT_OUT to a folder");
  fs.mkdirSync(folder, { recursive: true });
  // That process only starts the tests' own, and has no inspector.
  if (process.execArgv.includes("--test") && !process.env.NODE_TEST_CONTEXT) return;
  if (process.env.NODE_V8_COVERAGE) throw new Error("V8 gives its counts to one reader only. Run the tests without coverage");
  // Optimised code does not count its calls, and when a function is optimised depends on timing.
  require("node:v8").setFlagsFromString("--no-opt --no-maglev");
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) =>
    guarded(() => {
      noteScript(params.scriptId, params.url);
      followVitest();
    }),
  );
  ask("Debugger.enable");
  ask("Debugger.setSkipAllPauses", { skip: true });
  ask("Profiler.enable");
  ask("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  if (process.env.NODE_TEST_CONTEXT && process.env.TRIPCOUNT_TEST === undefined) followNodeTest();
  process.on("exit", () => guarded(flush));
});
