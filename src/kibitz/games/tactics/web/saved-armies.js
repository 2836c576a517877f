/** Deployments that a person has saved, for either side of the board. */

import { h } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { SavedList } from "/static/js/lib/saved-list.js";
import { button } from "/static/js/parts/button.js";
import { askText, closed, confirmed, openDialog } from "/static/js/parts/dialog.js";
import { toast } from "/static/js/parts/toast.js";
import { portrait } from "./art.js";
import { placeOf, squareAt } from "./squares.js";

/** @import {Frame, Reference} from "./types.js" */
/** @typedef {{kind: string, square: string}} Post where a piece stands, as the first player's */
/** @typedef {{name: string, course: string, posts: Post[]}} SavedArmy */

/** @type {SavedList<SavedArmy>} */
const saved = new SavedList("tactics.armies", ({ course, name }) => `${course} ${name}`);

/**
 * The same square as the other player has it, and back again.
 * @param {Reference} reference
 * @param {string} square
 * @param {number} seat
 */
export function forSeat(reference, square, seat) {
  const { column, row } = placeOf(square);
  return seat === 0 ? square : squareAt(reference.columns - 1 - column, reference.rows - 1 - row);
}

/**
 * The viewer's army, if it is all placed and has not moved yet.
 * @param {Reference} reference
 * @param {Frame} frame
 * @returns {SavedArmy | undefined}
 */
export function deployedArmy(reference, { view, seat }) {
  if (seat === null || view.turn > seat) return;
  const { course, pieces } = view.armies[seat];
  const posts = pieces.flatMap((piece) =>
    piece ? [{ kind: piece.kind, square: forSeat(reference, piece.square, seat) }] : [],
  );
  return course && posts.length === reference.army_size ? { name: "", course, posts } : undefined;
}

/** @param {SavedArmy} army */
export function isSaved({ course, posts }) {
  const same = JSON.stringify(posts);
  return saved.all().some((each) => each.course === course && JSON.stringify(each.posts) === same);
}

/**
 * Ask for a name and keep the army. One of the same name and course is replaced.
 * @param {SavedArmy} army
 */
export async function saveArmy(army) {
  const number = saved.all().filter((each) => each.course === army.course).length + 1;
  const name = await askText(t("armies.name"), `${t(`course.${army.course}`)} ${number}`, 30);
  if (!name) return false;
  saved.keep({ ...army, name });
  toast(t("armies.saved", { name }));
  return true;
}

/**
 * Let the player pick one of the course's armies.
 * @param {Reference} reference
 * @param {string} course
 * @param {number} seat
 */
export async function pickArmy(reference, course, seat) {
  const armies = saved.all().filter((army) => army.course === course);
  const rows = armies.map((army, number) => {
    const figures = army.posts.map(({ kind, square }) => {
      const { column, row } = placeOf(square);
      return h(
        "span",
        { "--across": reference.rows - row, "--down": 3 - column },
        portrait(kind, seat),
      );
    });
    const forget = async () => {
      if (!(await confirmed(t("armies.forget_sure", army), t("armies.forget")))) return;
      saved.forget(army);
      row.remove();
    };
    const row = h(
      "li",
      h("div.formation", figures),
      h("b", army.name),
      button(t("armies.use"), () => dialog.close(String(number)), { look: "primary" }),
      button(t("armies.forget"), forget, { look: "quiet" }),
    );
    return row;
  });
  const body = rows.length ? h("ul.saved-armies", rows) : h("p", t("armies.none", { course }));
  const dialog = openDialog(t("armies.title"), body);
  const chosen = await closed(dialog);
  return chosen ? armies[Number(chosen)] : undefined;
}
