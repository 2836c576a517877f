/** Rating a match at its end. A star is sent at once, and a remark when its writer says so. */

import { get, post } from "../lib/api.js";
import { fill, h, input, set } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { unlessBusy } from "../parts/button.js";

const STARS = [1, 2, 3, 4, 5];
const LONGEST_REMARK = 1000;

/**
 * It stays empty for a spectator, and until the server has said who would read it.
 * @param {import("./session.js").Session} session
 */
export function ratingForm({ id, token }) {
  const form = h("form.rating");
  if (!token) return form;
  const path = `tables/${id}/rating`;
  get(path, token).then(draw, () => form.remove());

  /** @param {{stars: number | null, remark: string, pack_has_owner: boolean}} given */
  function draw(given) {
    let sent = given.remark;
    let stars = given.stars ?? 0;
    let sending = Promise.resolve();
    const label = t("rating.remark");
    const remark = input({ type: "text", value: sent, maxlength: LONGEST_REMARK });
    set(remark, { placeholder: label, "aria-label": label });
    const more = h("div.inline-form", remark, h("button.button", t("rating.send")));
    const thanks = h("span", { role: "status" });
    const marks = STARS.map((count) => {
      const onchange = () => send(count, sent);
      const checked = count === stars;
      const radio = input({ type: "radio", name: "stars", checked, onchange });
      set(radio, { "aria-label": t("rating.stars", { number: count }) });
      return h("label", radio, h("span", { "aria-hidden": "true" }, "★"));
    });

    function light() {
      for (const [at, mark] of marks.entries()) set(mark, { "data-lit": at < stars });
      more.hidden = !stars;
    }
    /**
     * One after another, so that the last press is the one that stays.
     * @param {number} count
     * @param {string} text
     */
    async function send(count, text) {
      [stars, sent, thanks.textContent] = [count, text, ""];
      light();
      const posting = sending.then(() => post(path, { stars: count, remark: text }, token));
      sending = posting.catch(() => {});
      await posting;
      thanks.textContent = t("rating.thanks");
    }

    const submit = unlessBusy(() => send(stars, remark.value));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      return submit();
    });
    light();
    const question = t("rating.question");
    fill(
      form,
      h("b", question),
      h("div.rating-stars", { role: "radiogroup", "aria-label": question }, marks),
      more,
      h("p.small", thanks, " ", t(given.pack_has_owner ? "rating.owner" : "rating.operator")),
    );
  }
  return form;
}
