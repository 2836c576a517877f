import { h, icon, input, set } from "../lib/dom.js";
import { t } from "../lib/messages.js";

/**
 * Takes files that are picked, or dropped anywhere on the page.
 * @param {(files: File[]) => Promise<void>} take
 */
export function dropZone(take) {
  const picker = input({
    type: "file",
    class: "unseen",
    multiple: true,
    accept: ".xlsx,.xlsm,.zip,.csv,.tsv,.txt,.toml,.png,.jpg,.jpeg",
  });
  const words = [h("b", t("packs.drop")), h("span.small", t("packs.drop_about"))];
  const zone = h("label.pack-drop", picker, icon("download"), words);

  /** @param {FileList | null | undefined} list */
  async function receive(list) {
    const files = [...(list ?? [])];
    picker.value = ""; // so that the same file can be picked again, once it is mended
    if (!files.length) return;
    set(zone, { "aria-busy": true });
    await take(files).finally(() => set(zone, { "aria-busy": false }));
  }

  picker.addEventListener("change", () => receive(picker.files));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    set(zone, { "data-over": true });
  });
  addEventListener("dragleave", () => set(zone, { "data-over": false }));
  addEventListener("drop", (event) => {
    event.preventDefault();
    set(zone, { "data-over": false });
    return receive(event.dataTransfer?.files);
  });
  return zone;
}
