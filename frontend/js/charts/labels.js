const LEAD_IN = 6;

/**
 * Cuts names to the room that there is. Those that would then look alike keep the part where they first differ.
 * @param {string[]} names
 * @param {number} room in characters
 */
export function shortenAll(names, room) {
  const short = names.map((name) => shorten(name, room));
  return names.map((name, index) => {
    const twins = names.filter((other, at) => short[at] === short[index] && other !== name);
    if (twins.length === 0) return short[index];
    const differs = Math.max(...twins.map((twin) => sharedStart(name, twin)));
    const from = Math.max(0, differs - Math.min(LEAD_IN, Math.floor(room / 4)));
    const part = (from > 0 ? "…" : "") + name.slice(from);
    const kept = Math.ceil(room / 2);
    return part.length <= room ? part : `${part.slice(0, kept)}…${part.slice(part.length - (room - kept - 1))}`;
  });
}

/**
 * @param {string} one
 * @param {string} other
 */
function sharedStart(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/**
 * Drops parameters and template arguments first, then the start: a name's end says most.
 * @param {string} name
 * @param {number} room in characters
 */
function shorten(name, room) {
  let short = name.replace(/\s+/g, " ");
  for (const nested of [/(?<=[\w>)])\([^()]+\)/g, /(?<=\w)<[^<>]+>/g]) {
    while (short.length > room && short.search(nested) >= 0) {
      short = short.replace(nested, (match) => (match.startsWith("(") ? "❨❩" : "‹›"));
    }
  }
  short = short.replaceAll("❨❩", "(…)");
  return short.length <= room ? short : `…${short.slice(short.length - room + 1)}`;
}
