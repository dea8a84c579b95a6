import { SECOND_MS } from "../../base/timeline";

/** Each takes one of the sockets that all services share. */
export const MOST_CONNECTIONS = 6;
/** The most of the engine's heap that each holds. */
export const CONNECTION_BYTES = 6144;
/** The request line, and each header that the server reads. It skips others of any length. */
export const LONGEST_LINE = 256;
/** The headers that it reads, together. */
export const LONGEST_KEPT = 640;
export const MOST_HEADERS = 50;
export const LONGEST_HEAD = 8192;
/** Room for every setting, as a client may send back what it read, indented. */
export const LONGEST_BODY = 8192;
/** A whole flash, as an image that is too large for its slot gets a refusal of its own. */
export const LONGEST_UPDATE = 4 * 1024 * 1024;
export const UPDATE_PATH = "/api/update";
export const LOG_PATH = "/api/log";
export const LOCKOUTS_PATH = "/api/log/lockouts";
export const MOST_JSON_MEMBERS = 250;
/** Each name and value in a body, with an escape counted as one byte. */
export const LONGEST_JSON_TEXT = 200;
export const SHORTEST_PASSWORD = 8;
export const LONGEST_PASSWORD_BYTES = 64;

/** For a request to begin, then for its head to arrive, and then for each part of its body. */
export const IDLE_MS = 5 * SECOND_MS;
/** When every place is taken, a client that is this late with its request gives way to a new one. */
export const GRACE_MS = 250;
/** For a client to take an answer from the API. Others wait behind it, so this is short. */
export const ANSWER_MS = 2 * SECOND_MS;
export const PAGE_MS = 20 * SECOND_MS;
/** Closing with unread input resets the connection, which can destroy the answer on its way. */
export const LINGER_MS = 200;
