/** The one link that brings a person's seats and saved things to another device. */

import { fill, h, icon } from "../lib/dom.js";
import { myLink, replaceMyLink } from "../lib/keyring.js";
import { t } from "../lib/messages.js";
import { recall, remember } from "../lib/storage.js";
import { button, iconButton } from "./button.js";
import { confirmed, openDialog } from "./dialog.js";
import { linkField, qrCode } from "./share.js";
import { toast } from "./toast.js";

const OFFERED = "link-offered";

export async function openMyLink() {
  const shown = h("section.shared");
  const draw = async () => {
    const url = await myLink();
    const about = [h("p", t("link.about")), h("p.small", t("link.secret"))];
    fill(shown, qrCode(url), h("div", about, linkField(t("link.title"), url)));
  };
  const replace = async () => {
    if (!(await confirmed(t("link.replace_sure"), t("link.replace")))) return;
    await replaceMyLink();
    await draw();
    toast(t("link.replaced_here"));
  };
  await draw();
  remember(OFFERED, true);
  const footer = h("footer", button(t("link.replace"), replace, { look: "quiet", icon: "again" }));
  openDialog(t("link.title"), h("div.invites", shown, footer));
}

/** Invites somebody to keep their link, until they have seen it or said no. */
export function linkInvitation() {
  if (recall(OFFERED, false)) return null;
  /** @param {() => unknown} work */
  const once = (work) => async () => {
    await work();
    invitation.remove();
  };
  const invitation = h(
    "div.link-invitation",
    icon("key"),
    h("p", t("link.invitation")),
    button(t("link.get"), once(openMyLink)),
    iconButton(
      "close",
      t("link.not_now"),
      once(() => remember(OFFERED, true)),
    ),
  );
  return invitation;
}
