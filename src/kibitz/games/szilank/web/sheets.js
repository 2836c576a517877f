/** Making, picking and editing characters, and those that a person keeps. */

import { h, onPage, patch } from "/static/js/lib/dom.js";
import { named, seatName, t } from "/static/js/lib/messages.js";
import { SavedList } from "/static/js/lib/saved-list.js";
import { button, iconButton } from "/static/js/parts/button.js";
import { chips, toggle } from "/static/js/parts/chips.js";
import { confirmed, openDialog } from "/static/js/parts/dialog.js";
import { labelled } from "/static/js/parts/stepper.js";
import { textBox } from "/static/js/parts/text-box.js";
import { toast } from "/static/js/parts/toast.js";
import { Draft } from "./draft.js";
import { openForm, refuseGone } from "./forms.js";
import { readSheet } from "./spelling.js";
import { portrait, section } from "./widgets.js";

/** @import {Character, Viewer} from "./types.js" */
/** @typedef {{name: string, look: number, sheet: string}} Saved */

/** @type {SavedList<Saved>} */
const kept = new SavedList("szilank.characters");
const LONGEST_NOTE = 400;

/**
 * Keep a character as the table has it now.
 * @param {Viewer} viewer
 * @param {string} name
 */
function keep({ view, scene }, name) {
  const character = view.characters.find((each) => each.name === name);
  if (character) kept.keep({ name, look: character.look, sheet: scene.sheets[name] });
}

/**
 * The characters that the viewer could bring: those saved here, the ready-made, and a new one.
 * @param {Viewer} viewer
 * @param {() => unknown} done called when one has been added
 * @param {() => unknown} leave called before the editor opens
 */
export function recruits(viewer, done = () => {}, leave = done) {
  const { pack, view, scene, offers } = viewer;
  /** @param {Saved} who @param {object} action */
  const tile = (who, action) =>
    button(
      [portrait(who), h("b", who.name), h("small", unbroken(named(who.sheet)))],
      async () => (await viewer.act(action)) && done(),
      {
        look: "recruit",
        "data-key": `pick ${who.name}`,
        title: t("szilank.play", { name: who.name }),
      },
    );
  const present = view.characters.map((each) => ({ ...each, sheet: scene.sheets[each.name] }));
  const saved = kept
    .all()
    .filter(({ name }) => !Object.hasOwn(scene.sheets, name))
    .map((who) => {
      const { name } = who;
      const drop = async () => {
        if (!(await confirmed(t("szilank.forget", { name }), t("szilank.forget_yes")))) return;
        kept.forget(who);
        onPage(holder).remove();
      };
      const close = iconButton("close", t("szilank.forget", { name }), drop);
      const holder = h(
        "div.saved",
        { "data-key": `saved ${name}` },
        tile(who, { type: "create", ...who }),
        close,
      );
      return holder;
    });
  const ready = (offers.pick?.options ?? []).flatMap((name) => {
    const who = [...present, ...pack.party].find((each) => each.name === name);
    return who ? tile(who, { type: "pick", character: name }) : [];
  });
  const make = () => {
    leave();
    openEditor(viewer);
  };
  return h(
    "div.recruiting",
    offers.create && button(t("szilank.make"), make, { look: "primary.big", icon: "pencil" }),
    saved.length > 0 && section(t("szilank.saved"), h("div.recruits", saved)),
    ready.length > 0 && section(t("szilank.ready_made"), h("div.recruits", ready)),
  );
}

/**
 * Keep each rating on one line with its name.
 * @param {string} sheet
 */
function unbroken(sheet) {
  return sheet.replace(/ (?=-?\d)/g, "\u00a0").replace(/-(?=\d)/g, "\u2212");
}

/**
 * For the GM it stays open while there are more to add.
 * @param {Viewer} viewer
 */
export function openRecruits(viewer) {
  const body = h("div");
  const dialog = openDialog(t("szilank.add_character"), body, "szilank-dialog");
  const close = () => dialog.close();
  const draw = () => patch(body, recruits(viewer, added, close));
  const added = () =>
    viewer.offers.allow && viewer.offers.pick?.options.length ? draw() : close();
  draw();
}

/**
 * A character's sheet: to edit if the viewer may, or else to read.
 * @param {Viewer} viewer
 * @param {Character} character
 */
export function openSheet(viewer, character) {
  const { name } = character;
  if (viewer.offers.edit?.options.includes(name)) return openEditor(viewer, character);
  const entries = viewer.scene.sheets[name].split(", ").filter(Boolean);
  const save = () => {
    keep(viewer, name);
    toast(t("szilank.kept", { name }));
  };
  const tags = entries.map((entry) => h("span.tag", h("b", named(entry))));
  const body = [
    h("div.row", portrait(character), t("szilank.played_by", { seat: character.owner })),
    h("div.tags", tags),
    h("footer", button(t("szilank.keep"), save)),
  ];
  openDialog(name, body, "szilank-dialog");
}

/**
 * A character as one flat record. A rating is under `rating <name>`, and a feat under `feat <name>`.
 * @param {Viewer} viewer
 * @param {Character} character
 * @returns {Record<string, any>}
 */
function flattened({ pack }, { name, look, owner, attributes, skills, coordinator, feats }) {
  const ratings = [
    ...[...pack.attributes, ...pack.skills.map(({ name }) => name)].map((name) => [name, 0]),
    ...Object.entries({ ...attributes, ...skills, [pack.coordinator.name]: coordinator }),
  ];
  return Object.fromEntries([
    ...Object.entries({ name, look, owner }),
    ...ratings.map(([name, rating]) => [`rating ${name}`, rating]),
    ...[...pack.feats, ...feats].map((feat) => [`feat ${feat}`, feats.includes(feat)]),
  ]);
}

/**
 * The changes to a flattened character's ratings and feats, as a sheet has them.
 * @param {Record<string, any>} changes
 */
function sheetEntries(changes) {
  return Object.entries(changes).flatMap(([key, value]) => {
    const [, kind, name] = /^(rating|feat) (.*)/.exec(key) ?? [];
    if (!kind) return [];
    return kind === "rating" ? `${name} ${value}` : `${value ? "" : "-"}${name}`;
  });
}

/**
 * @param {Viewer} viewer
 * @param {Draft<Record<string, any>>} draft
 * @param {Character} character
 */
function ratingFields({ pack }, draft, character) {
  const { values } = draft;
  /** @param {string} name @param {[number, number]} range */
  const rating = (name, range) =>
    labelled(named(name), values[`rating ${name}`] ?? 0, range, draft.setter(`rating ${name}`));
  const attributes = pack.attributes.map((name) =>
    rating(name, [pack.lowest_attribute, pack.highest_attribute]),
  );
  const skills = Array.from(
    new Set([...pack.skills.map(({ name }) => name), ...Object.keys(character.skills)]),
    (name) => rating(name, [0, pack.highest_skill]),
  );
  const feats = Array.from(new Set([...pack.feats, ...character.feats]), (feat) =>
    toggle(named(feat), values[`feat ${feat}`] ?? false, draft.setter(`feat ${feat}`)),
  );
  const coordinator = rating(pack.coordinator.name, [0, pack.coordinator.ranks]);
  return [
    section(t("szilank.attributes"), h("div.ratings", attributes)),
    section(t("szilank.skills"), h("div.ratings", skills)),
    section(t("szilank.feats"), h("div.ratings", coordinator, feats)),
  ];
}

/**
 * Only what is changed is sent, so that two people can edit one sheet at once.
 * @param {Viewer} viewer
 * @param {Character} [old]
 */
function openEditor(viewer, old) {
  const { pack } = viewer;
  const look = (viewer.view.characters.length + pack.party.length) % pack.looks;
  const blank = { name: "", look, owner: 0, attributes: {}, skills: {}, feats: [], coordinator: 0 };
  let known = old?.name;
  const draft = new Draft(() => {
    const today = old ? viewer.view.characters.find(({ name }) => name === known) : blank;
    return today && flattened(viewer, today);
  });
  let keeping = old
    ? old.owner === viewer.seat && kept.all().some((s) => s.name === old.name)
    : true;
  const more = textBox(t("szilank.write_in"), "", LONGEST_NOTE, () => {});
  /** @type {() => [number, Node[]][]} */
  const looks = () =>
    Array.from({ length: pack.looks }, (_, look) => [
      look,
      [portrait({ look }), h("span.unseen", t("szilank.look", { number: look + 1 }))],
    ]);
  /** @type {[number, string][]} */
  const seats = viewer.view.roster.map((_, seat) => [seat, seatName(seat)]);
  const body = [
    draft.show(({ name, look }) => [
      textBox(t("ask.name"), name, pack.longest_name, draft.setter("name")),
      h("div.looks", chips(t("ask.look"), looks(), look, draft.setter("look"))),
      ratingFields(viewer, draft, old ?? blank),
    ]),
    more,
    old &&
      draft.show(({ owner }) =>
        section(
          t("szilank.player"),
          chips(t("szilank.player"), seats, owner, draft.setter("owner")),
        ),
      ),
    toggle(t("szilank.keep"), keeping, (on) => {
      keeping = on;
    }),
  ];

  async function save() {
    if (draft.gone) return refuseGone();
    const { changes, values } = draft;
    const name = values.name.trim().replace(/\s+/g, " ");
    const { entries, unclear } = readSheet(viewer, more.value);
    if (unclear) {
      toast(t("szilank.unclear", { entry: unclear }));
      return false;
    }
    const sheet = [...sheetEntries(changes), ...entries].join(", ");
    const which = old ? { type: "edit", character: known } : { type: "create" };
    const changed = !old || sheet || name !== known || "look" in changes;
    if (changed && !(await viewer.act({ ...which, name, look: values.look, sheet }))) return false;
    known = name;
    if (keeping) keep(viewer, name);
    return (
      !("owner" in changes) || viewer.act({ type: "give", character: name, seat: changes.owner })
    );
  }
  async function retire() {
    if (!(await confirmed(t("szilank.retire_sure", { name: known }), t("szilank.retire")))) return;
    if (await viewer.act({ type: "retire", character: known })) dialog.close();
  }
  const leave = old && button(t("szilank.retire"), retire, { look: "quiet" });
  const title = old?.name ?? t("szilank.make");
  const dialog = draft.follow(viewer, openForm(title, body, t("site.save"), save, leave));
}
