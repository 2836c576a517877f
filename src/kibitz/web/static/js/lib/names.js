import { hasText, t } from "./messages.js";

/**
 * Text that players may also type, such as a skill or an enemy, in the reader's language wherever
 * it is one of the pack's names. Those are the messages `named.<name>`. It may be a list, and each
 * name may have a number after it.
 * @param {string} text
 */
export function named(text) {
  if (hasText(`named.${text}`)) return t(`named.${text}`);
  return text.replace(/[^,+()\s][^,+()]*?(?=(?: [-+−]?\d+)?(?:[,)]| \+ | \(|$))/g, (name) =>
    hasText(`named.${name}`) ? t(`named.${name}`) : name,
  );
}
