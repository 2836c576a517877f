/** Szilánk's own pages for its calculators. */

import { groupBench } from "./group-bench.js";
import { teamworkBench } from "./teamwork-bench.js";

/** @type {Record<string, import("/static/js/lib/types.js").Bench>} */
export const benches = { "szilank.group": groupBench, "szilank.teamwork": teamworkBench };
