/** Where a person's own link leads. It asks first: somebody else's would hand them this device's seats. */

import { h, icon } from "../lib/dom.js";
import { adoptKey } from "../lib/keyring.js";
import { loadMessages, t } from "../lib/messages.js";
import { button } from "../parts/button.js";
import { masthead } from "../parts/masthead.js";

export async function open() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return location.replace("/");
  await loadMessages();
  addEventListener("hashchange", () => location.reload());
  const adopt = async () => {
    await adoptKey(key.replace(/[^\w-]+$/, "")); // as at the end of a sentence
    location.replace("/");
  };
  document.body.append(
    masthead(t("link.title")),
    h(
      "main.page.notice.adoption",
      h("span.laurel", icon("key")),
      h("h1", t("link.welcome")),
      h("p", t("link.brings")),
      button(t("link.adopt"), adopt, { look: "primary.big" }),
      h("p.small", t("link.only_own")),
    ),
  );
}
