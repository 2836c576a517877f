/** Short names for the states, so that the map need not tell them apart by colour. */

/**
 * A different one for each name: its first letters, or those of its words.
 * @param {string[]} names
 */
export function initialsOf(names) {
  /** @type {string[]} */
  const given = [];
  for (const name of names) {
    const words = name.match(/\p{Lu}[\p{L}\p{N}]*/gu) ?? [name];
    const [first, ...rest] = words.join("");
    const tries = [
      words.length > 1 && words.slice(0, 3).map(([letter]) => letter),
      ...rest.slice(1).map((letter) => [first, rest[0], letter]),
    ];
    const free = tries
      .map((letters) => (letters || []).join("").toUpperCase())
      .find((each) => each && !given.includes(each));
    given.push(free ?? `${first}${given.length + 1}`);
  }
  return given;
}
