import { t } from "./messages.js";

/** A refusal by the server, or a failure to reach it. Its message is fit to show. */
export class ApiError extends Error {
  /** @param {{code: string, message: string}} problem */
  constructor(problem) {
    super(problem.message);
    this.code = problem.code;
  }
}

/**
 * @param {string} path under /api/
 * @param {string} [token]
 */
export function get(path, token) {
  return request("GET", path, undefined, token);
}

/**
 * @param {string} path under /api/
 * @param {object} [body]
 * @param {string} [token]
 */
export function post(path, body = {}, token = undefined) {
  return request("POST", path, JSON.stringify(body), token);
}

/**
 * @param {string} path under /api/
 * @param {string} token
 */
export function remove(path, token) {
  return request("DELETE", path, undefined, token);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string | undefined} body
 * @param {string | undefined} token
 * @returns {Promise<any>}
 */
async function request(method, path, body, token) {
  const headers = new Headers(body ? { "content-type": "application/json" } : {});
  if (token) headers.set("authorization", `Bearer ${token}`);
  let response;
  let answer;
  try {
    response = await fetch(`/api/${path}`, { method, headers, body });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError({ code: "unreachable", message: t("site.unreachable") });
  }
  if (!response.ok) throw new ApiError(answer);
  return answer;
}

/** An id for an action. Pages on plain HTTP have no crypto.randomUUID. */
export function freshId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("-");
}
