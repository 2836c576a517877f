/**
 * A modifier, with its plus or a true minus.
 * @param {number} number
 */
export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}
