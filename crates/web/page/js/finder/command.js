// The command line that asks the same question.

/** @param {string} word As a POSIX shell takes it, whatever it holds. */
const quoted = (word) => (/^[\w.,:/@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/**
 * @param {import("../types.js").Catalogue} catalogue
 * @param {import("./search.js").Question} question
 */
export function findCommand({ stock, defaults, flags }, { world, clauses, seeds, limit, exactOnly }) {
  const options = Object.entries(world.header).flatMap(([name, value]) => {
    if (name === "structures") return value === "false" ? ["--no-structures"] : [];
    if (name === "floating-islands" || name === "server") return value === "true" ? [`--${name}`] : [];
    const goesUnsaid = name === "seed" || (name !== "game" && value === stock[name] && value === defaults[name]);
    return goesUnsaid ? [] : [name === "single-biome" ? "--biome" : `--${name}`, value];
  });
  const words = [
    ...options,
    ...flags,
    ...(seeds ? ["--seeds", seeds] : ["--random"]),
    ...["--limit", String(limit)],
    ...(exactOnly ? ["--exact-only"] : []),
    ...clauses.flatMap((clause) => ["--where", clause]),
  ];
  return `worldloom find ${words.map(quoted).join(" ")}`;
}
