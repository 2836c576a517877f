/** Animation that can be awaited, and takes no time for those who want no motion. */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether animating is wanted, and would be seen. */
export function moving() {
  return !calm.matches && !document.hidden;
}

/** @param {number} milliseconds */
export async function beat(milliseconds) {
  if (moving()) await new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} milliseconds
 */
export async function animate(element, frames, milliseconds, easing = "ease-out") {
  if (!moving()) return;
  element.animate(frames, { duration: milliseconds, easing });
  await beat(milliseconds);
}
