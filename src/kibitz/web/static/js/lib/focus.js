/** Where the keyboard goes when the control that has it is taken away. */

import { CONTROLS, keyOf } from "./patch.js";

/** @typedef {{roots: Element[], onward: () => Element | null | undefined}} Area */

/** @type {Area[]} */
const areas = [];
/** The one that last had the focus, dialogs aside. @type {Area | undefined} */
let area;
/** The control that has the keyboard, and then all that it is inside. @type {HTMLElement[]} */
let held = [];

/**
 * Say where the keyboard goes in a part of the page, when nothing reads as its control did.
 * @param {Area["roots"]} roots
 * @param {Area["onward"]} onward
 */
export function leadFocus(roots, onward) {
  areas.push({ roots, onward });
}

/** Call once, before the page is drawn. */
export function followFocus() {
  const letGo = () => {
    held = [];
  };
  addEventListener("focusin", (event) => {
    const path = event.composedPath().filter((each) => each instanceof HTMLElement);
    held = path[0].matches(":focus-visible") ? path.slice(0, path.indexOf(document.body)) : [];
    if (path[0].closest("dialog")) return;
    area = areas.find(({ roots }) => roots.some((root) => root.contains(path[0])));
  });
  addEventListener("focusout", () =>
    queueMicrotask(() => held[0] !== document.activeElement && isUsable(held[0]) && letGo()),
  );
  addEventListener("pointerdown", letGo);
  // Leaving a control may redraw the page before the next one has the focus.
  addEventListener("keydown", ({ key }) => key === "Tab" && letGo());
  const attributeFilter = ["inert", "hidden", "disabled"];
  new MutationObserver(recover).observe(document, {
    childList: true,
    subtree: true,
    attributeFilter,
  });
}

/** @param {Element | undefined} control */
function isUsable(control) {
  return control?.getClientRects().length && !control.matches(":disabled, [inert], [inert] *");
}

function recover() {
  const [lost] = held;
  if (!lost || (lost === document.activeElement && isUsable(lost))) return;
  const inArea = area && !document.querySelector("dialog[open]") ? area : undefined;
  const roots = inArea?.roots ?? held.filter((each) => each.isConnected).slice(0, 1);
  if (roots.some((root) => root.matches("[inert], :has([inert])"))) return;
  const twins = roots
    .flatMap((root) => [...root.querySelectorAll(`${CONTROLS}, [data-key]`)])
    .filter((each) => keyOf(each) === keyOf(lost) && isUsable(each));
  const same = isUsable(lost) ? lost : twins.length === 1 && twins[0];
  const next = same || inArea?.onward();
  if (!(next instanceof HTMLElement)) return;
  next.focus({ preventScroll: true });
  if (!same && !roots.includes(next)) next.scrollIntoView({ block: "nearest" });
}
