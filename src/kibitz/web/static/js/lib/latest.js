import { unmarkFields } from "../parts/fields.js";
import { ApiError } from "./api.js";

/**
 * Calculate as fast as somebody types: one request at a time, and only the latest answer shown.
 * @param {() => Promise<any>} calculate
 * @param {(output: any) => void} show
 * @param {(error: ApiError) => void} complain
 */
export function latestOnly(calculate, show, complain) {
  let busy = false;
  let stale = false;
  return async () => {
    stale = true;
    if (busy) return;
    busy = true;
    try {
      while (stale) {
        stale = false;
        try {
          const output = await calculate();
          unmarkFields();
          if (!stale) show(output);
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          if (!stale) complain(error);
        }
      }
    } finally {
      busy = false;
    }
  };
}
