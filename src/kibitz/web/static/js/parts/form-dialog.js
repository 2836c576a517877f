import { h } from "../lib/dom.js";
import { openDialog } from "./dialog.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * A dialog that closes, with "yes", once its work succeeds. After a refusal, what was typed is
 * still there.
 * @param {string} title
 * @param {Child} body
 * @param {string} verb
 * @param {() => Promise<boolean>} work
 * @param {{look?: string, others?: Child}} [more] the dialog's classes, and more for its footer
 */
export function openFormDialog(title, body, verb, work, { look, others } = {}) {
  let busy = false;
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      if (await work()) dialog.close("yes");
    } finally {
      busy = false;
    }
  };
  const footer = h("footer", others, h("button.button.primary.big", verb));
  const dialog = openDialog(title, h("form", { onsubmit }, body, footer), look);
  return dialog;
}
