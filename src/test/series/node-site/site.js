// Builds a web site, in phases that spend their time in Node's library. Slowdown a is in resolveLinks, b in dumpPages.
const path = require("node:path");
const querystring = require("node:querystring");
const util = require("node:util");

const slowdown = process.argv[2];

function makePages(count) {
  const pages = [];
  for (let i = 0; i < count; i++) {
    pages.push({
      file: `/site/part${i % 17}/../chapter${i % 41}/./page${i}.md`,
      link: `../../chapter${(i * 7) % 41}/figures/../page${(i * 13) % count}.md`,
      query: { q: `trip count & loop ${i}`, page: i % 9, tags: ["größe", `t${i % 5}`] },
      text: `# Page ${i}\nSome *stressed* words, a [link](page${i + 1}.md) and \`code ${i}\`.\n`.repeat(4),
    });
  }
  return pages;
}

function renderMarkup(pages, count) {
  let length = 0;
  for (let i = 0; i < count; i++) {
    length += pages[i % pages.length].text
      .replace(/^# (.*)$/gm, "<h1>$1</h1>")
      .replace(/\*(\w+)\*/g, "<em>$1</em>")
      .replace(/\[(\w+)\]\((\w+)\.md\)/g, '<a href="$2.html">$1</a>').length;
  }
  return length;
}

function resolveLinks(pages, count) {
  let length = 0;
  for (let i = 0; i < count; i++) {
    const page = pages[i % pages.length];
    length += path.relative("/site/chapter3", path.resolve(path.dirname(page.file), page.link)).length;
  }
  return length;
}

function indexQueries(pages, count) {
  let tags = 0;
  for (let i = 0; i < count; i++) {
    tags += querystring.parse(querystring.stringify(pages[i % pages.length].query)).tags.length;
  }
  return tags;
}

function dumpPages(pages, count) {
  let length = 0;
  for (let i = 0; i < count; i++) {
    length += util.inspect(pages[i % pages.length], { sorted: true }).length;
  }
  return length;
}

function checkCache(pages, count) {
  let fresh = 0;
  for (let i = 0; i < count; i++) {
    const page = pages[i % pages.length];
    fresh += Number(util.isDeepStrictEqual(JSON.parse(JSON.stringify(page)), page));
  }
  return fresh;
}

function buildSite() {
  const pages = makePages(2000);
  return [
    renderMarkup(pages, 64_000),
    resolveLinks(pages, slowdown === "a" ? 135_000 : 90_000),
    indexQueries(pages, 64_000),
    dumpPages(pages, slowdown === "b" ? 29_500 : 19_000),
    checkCache(pages, 44_000),
  ];
}

for (let round = 0; round < Number(process.argv[3]); round++) {
  console.log(buildSite());
}
