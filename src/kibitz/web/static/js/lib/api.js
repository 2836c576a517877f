import { spendGesture } from "./gestures.js";
import { t } from "./messages.js";
import { recall, remember } from "./storage.js";

const SAVING_MS = 60_000;
/** A request that is told to wait no more seconds than this is sent once more, unasked. */
const SHORT_WAIT = 2;

/** A refusal by the server, or a failure to reach it. Its message is fit to show. */
export class ApiError extends Error {
  /** @param {{code: string, message: string}} problem */
  constructor(problem) {
    super(problem.message);
    this.code = problem.code;
    /** The whole answer, for a route that says more. @type {Record<string, any>} */
    this.problem = problem;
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
  spendGesture();
  return query(path, body, token);
}

/**
 * A POST that changes nothing.
 * @param {string} path under /api/
 * @param {object} body
 * @param {string} [token]
 */
export function query(path, body, token) {
  return request("POST", path, JSON.stringify(body), token);
}

/**
 * @param {string} path under /api/
 * @param {string} token
 */
export function remove(path, token) {
  spendGesture();
  return request("DELETE", path, undefined, token);
}

/**
 * Send a file as the whole body, or a form of several, and give the JSON answer.
 * @param {string} path under /api/
 * @param {Blob | FormData} body
 * @param {string} [token]
 */
export function upload(path, body, token) {
  spendGesture();
  return request("POST", path, body, token);
}

/**
 * Save an answer as a file, under the name that the server gives it. A link could send no token.
 * @param {string} path under /api/
 * @param {string} [token]
 * @param {string} [name] for when the server gives none
 */
export async function download(path, token, name = "kibitz") {
  spendGesture();
  const response = await send("GET", path, undefined, token);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await reached(response.blob()));
  const disposition = response.headers.get("content-disposition") ?? "";
  link.download = /filename="?([^";]+)/.exec(disposition)?.[1] ?? name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVING_MS);
}

/**
 * An answer that is a file.
 * @param {string} path under /api/
 */
export async function fileAt(path) {
  return reached((await send("GET", path, undefined, undefined)).blob());
}

/**
 * @param {Parameters<typeof send>} what
 * @returns {Promise<any>}
 */
async function request(...what) {
  const response = await send(...what);
  return response.status === 204 ? null : reached(response.json());
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string | Blob | FormData | undefined} body a string is JSON
 * @param {string | undefined} token
 * @returns {Promise<Response>}
 */
async function send(method, path, body, token, patient = true) {
  const headers = new Headers();
  if (typeof body === "string") headers.set("content-type", "application/json");
  if (token) headers.set("authorization", `Bearer ${token}`);
  const key = method === "GET" ? "" : recall("server-key", "");
  if (key) headers.set("kibitz-key", key);
  const response = await reached(fetch(`/api/${path}`, { method, headers, body }));
  if (response.ok) return response;
  const problem = await problemOf(response);
  if (problem.code === "no_key" || problem.code === "bad_key") {
    const { askForKey } = await import("../parts/key.js");
    const given = await askForKey(problem.code === "bad_key");
    remember("server-key", given ?? "");
    if (given) return send(method, path, body, token, patient);
    problem.message = t("key.declined");
  } else if (patient && problem.retry_after <= SHORT_WAIT) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * problem.retry_after));
    return send(method, path, body, token, false);
  }
  throw new ApiError(problem);
}

/**
 * A proxy refuses with a page of its own, and not in JSON.
 * @param {Response} response
 */
function problemOf(response) {
  if (response.status !== 413) return reached(response.json());
  return response.json().catch(() => ({ code: "too_large", message: t("limit.too_large") }));
}

/**
 * @template T
 * @param {Promise<T>} coming
 */
async function reached(coming) {
  try {
    return await coming;
  } catch {
    throw new ApiError({ code: "unreachable", message: t("site.unreachable") });
  }
}

/** An id for an action. Pages on plain HTTP have no crypto.randomUUID. */
export function freshId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("-");
}
