/** The GM's dialogs: posing and changing a challenge, listing a part, and choosing a scene. */

import { fill, h } from "/static/js/lib/dom.js";
import { named, t } from "/static/js/lib/messages.js";
import { button } from "/static/js/parts/button.js";
import { chips, toggle } from "/static/js/parts/chips.js";
import { openDialog } from "/static/js/parts/dialog.js";
import { labelled, stepper } from "/static/js/parts/stepper.js";
import { memberPicker, openForm } from "./forms.js";
import { section, sprite, textBox } from "./pieces.js";
import { inPackSpelling } from "./spelling.js";

/** @import {Challenge, Desk, Part} from "./types.js" */
/** @typedef {{skill: string, attribute: string, target: number}} Check */

export const KINDS = ["single", "weakest_link", "help", "teamwork"];

/**
 * A skill, an attribute and a target. Picking a skill picks its usual attribute.
 * @param {Desk} desk
 * @param {Check} check is kept up to date
 */
function checkFields(desk, check) {
  const { pack, view } = desk;
  const usual = new Map(pack.skills.map(({ name, attribute }) => [name, attribute]));
  const skills = new Set([
    ...usual.keys(),
    ...view.characters.flatMap((c) => Object.keys(c.skills)),
  ]);
  const [skillRow, attributeRow, targetRow, exact] = [h("div"), h("div"), h("div"), h("div")];
  /** @param {Iterable<string>} names @returns {[string, string][]} */
  const choices = (names) => Array.from(names, (name) => [name, named(name)]);
  const written = skills.has(check.skill) ? "" : check.skill;
  const other = textBox(t("szilank.other_skill"), written, pack.longest_name, (skill) => {
    check.skill = inPackSpelling(desk, skill);
    drawSkills();
  });

  function drawSkills() {
    const pick = (/** @type {string} */ skill) => {
      Object.assign(check, { skill, attribute: usual.get(skill) ?? check.attribute });
      other.value = "";
      drawAttributes();
    };
    fill(skillRow, chips(t("ask.skill"), choices(skills), check.skill, pick));
  }
  function drawAttributes() {
    const pick = (/** @type {string} */ attribute) => Object.assign(check, { attribute });
    fill(attributeRow, chips(t("ask.attribute"), choices(pack.attributes), check.attribute, pick));
  }
  function drawTargets() {
    /** @type {[number, import("/static/js/lib/dom.js").Child][]} */
    const ladder = Object.entries(pack.targets).map(([name, target]) => [
      target,
      [h("b", target), t(`difficulty.${name}`)],
    ]);
    const pick = (/** @type {number} */ target) => {
      check.target = target;
      drawExact();
    };
    fill(targetRow, chips(t("szilank.difficulty"), ladder, check.target, pick));
  }
  function drawExact() {
    const change = (/** @type {number} */ target) => {
      check.target = target;
      drawTargets();
    };
    fill(exact, stepper(t("ask.target"), check.target, [1, pack.highest_target], change));
  }
  for (const draw of [drawSkills, drawAttributes, drawTargets, drawExact]) draw();
  return [
    section(t("ask.skill"), skillRow, other),
    section(t("ask.attribute"), attributeRow),
    section(t("ask.target"), h("div.row", targetRow, exact)),
  ];
}

/**
 * What a new check starts from.
 * @param {Desk} desk
 * @returns {Check}
 */
function firstCheck({ pack }) {
  const [easy, average = easy] = Object.values(pack.targets);
  return { skill: pack.skills[0].name, attribute: pack.skills[0].attribute, target: average };
}

/**
 * @param {Desk} desk
 * @param {string} kind
 */
export function openComposer(desk, kind) {
  const { pack, view } = desk;
  const names = view.characters.map(({ name }) => name);
  const members = new Set(kind === "single" ? names.slice(0, 1) : names);
  const common = { title: "", modifier: 0, hidden: false };
  const job = { limit: 0 };
  const check = firstCheck(desk);
  const { most_modifier: most } = pack;
  const limit = () =>
    labelled(t("ask.limit"), 0, [0, pack.most_parts], (limit) => Object.assign(job, { limit }));
  const body = [
    h("p.small", t(`szilank.about.${kind}`)),
    textBox(t("ask.title"), "", pack.longest_title, (title) => Object.assign(common, { title })),
    section(t("ask.members"), memberPicker(view.characters, members, kind === "single")),
    ...(kind === "teamwork" ? [limit()] : checkFields(desk, check)),
    h(
      "div.row.spread",
      labelled(t("ask.modifier"), 0, [-most, most], (modifier) =>
        Object.assign(common, { modifier }),
      ),
      toggle(t("szilank.hide"), false, (hidden) => Object.assign(common, { hidden })),
    ),
  ];
  const submit = t(kind === "teamwork" ? "szilank.to_parts" : "szilank.pose");
  openForm(t(`kind.${kind}`), body, submit, async () => {
    const own =
      kind === "teamwork" ? { ...job, title: common.title.trim() || t("szilank.the_job") } : check;
    const chosen = names.filter((name) => members.has(name));
    const posed = await desk.act({ type: "pose", kind, members: chosen, ...common, ...own });
    if (posed && kind === "teamwork") openPart(desk);
    return posed;
  });
}

/**
 * Change the open challenge. Each value that differs is one line of the log.
 * @param {Desk} desk
 * @param {Challenge} challenge
 */
export function openAmender(desk, challenge) {
  const draft = { ...challenge, target: challenge.target ?? 0 };
  /** @type {[string, string][]} */
  const kinds = KINDS.filter((kind) => kind !== "teamwork").map((k) => [k, t(`kind.${k}`)]);
  const body = [
    textBox(t("ask.title"), named(draft.title), desk.pack.longest_title, (title) =>
      Object.assign(draft, { title }),
    ),
    ...(challenge.kind === "teamwork"
      ? []
      : [
          chips(t("ask.kind"), kinds, draft.kind, (kind) => Object.assign(draft, { kind })),
          ...checkFields(desk, draft),
        ]),
  ];
  openForm(t("szilank.amend"), body, t("site.save"), async () => {
    for (const what of /** @type {const} */ (["kind", "title", "skill", "attribute", "target"])) {
      if (draft[what] === challenge[what]) continue;
      if (!(await desk.act({ type: "amend", what, [what]: draft[what] }))) return false;
    }
    return true;
  });
}

/**
 * List a part of the job, or change one.
 * @param {Desk} desk
 * @param {Part} [part]
 */
export function openPart(desk, part) {
  const { pack, view } = desk;
  const { name = "", feat = "", hours = 1 } = part ?? {};
  const check = part
    ? { skill: part.skill, attribute: part.attribute, target: part.target ?? 0 }
    : firstCheck(desk);
  const draft = { name, feat, hours };
  const feats = new Set([...pack.feats, ...view.characters.flatMap((each) => each.feats)]);
  const featBox = textBox(t("ask.feat"), named(feat), pack.longest_name, (feat) =>
    Object.assign(draft, { feat: inPackSpelling(desk, feat) }),
  );
  featBox.setAttribute("list", "szilank-feats");
  const body = [
    textBox(t("szilank.part_name"), named(name), pack.longest_name, (name) =>
      Object.assign(draft, { name }),
    ),
    ...checkFields(desk, check),
    h(
      "div.row.spread",
      labelled(t("ask.hours"), hours, [0, pack.most_hours], (hours) =>
        Object.assign(draft, { hours }),
      ),
      featBox,
      h(
        "datalist",
        { id: "szilank-feats" },
        Array.from(feats, (each) => h("option", { value: named(each) })),
      ),
    ),
  ];
  const which = part ? { type: "edit_part", part: part.name } : { type: "add_part" };
  const save = () => desk.act({ ...which, ...draft, ...check });
  const another = async () => {
    if (!(await save())) return;
    dialog.close();
    openPart(desk);
  };
  /** @param {string} type */
  const deal = (type) =>
    desk.offers[type]?.options.includes(name) &&
    button(
      t(`szilank.${type}`, { by: pack.standard_step }),
      async () => (await desk.act({ type, part: name })) && dialog.close(),
    );
  const remedies =
    part && h("div.row", ["lower", "waive", "drop", "restore", "remove_part"].map(deal));
  const dialog = openForm(
    part ? named(part.name) : t("szilank.add_part"),
    [remedies, ...body],
    t("site.save"),
    save,
    !part && button(t("szilank.save_and_add"), another, { look: "big" }),
  );
}

/** @param {Desk} desk */
export function openScenes(desk) {
  const tiles = desk.pack.scenes.map(({ id, kind, art }) =>
    button(
      [h("b", t(`scene.${id}`)), h("small", sprite(kind), t(`kind.${kind}`))],
      async () => (await desk.act({ type: "scene", scene: id })) && dialog.close(),
      { look: "scene-tile", "data-art": art },
    ),
  );
  const dialog = openDialog(t("szilank.scenes"), tiles, "szilank-dialog");
}
