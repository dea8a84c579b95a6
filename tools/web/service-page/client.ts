import { type Challenge, CHALLENGE_PATH, STALE } from "../../../modules/services/http/challenge";
import { authorizationFor, MOST_CHALLENGES } from "../../field/remote/authorization";
import { MustWait } from "../views/attempt";

const TIMEOUT_MS = 10_000;
const TRANSFER_TIMEOUT_MS = 600_000;
const UNAUTHORIZED = 401;
const TOO_SOON = 429;
const SHORT_OF_MEMORY = 503;
/** The board may give these without having looked at the password. */
const UNCHECKED = [403, STALE, TOO_SOON, SHORT_OF_MEMORY];
const UNSURE = "so the change may or may not have been made.";

/** Gives what was typed, or nothing if the person gave up. `refusal` is of their last try. */
export type AskPassword = (refusal: string) => Promise<string | undefined>;

interface Asking {
  readonly method?: string;
  /** By names in lower case. */
  readonly headers?: Record<string, string>;
  readonly body?: Uint8Array<ArrayBuffer>;
  readonly limitMs?: number;
}

interface Answer {
  readonly response: Response;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/**
 * The board's API. The password is asked for when first needed, and kept until the page closes.
 * It is never sent.
 */
export class Client {
  /** Only one that the board has taken, as each wrong one tried again lengthens its wait. */
  private password = "";
  private question: Promise<string | undefined> | undefined;

  constructor(private readonly askPassword: AskPassword) {}

  get hasPassword(): boolean {
    return this.password !== "";
  }

  async read<Result>(path: string): Promise<Result> {
    return jsonOf(await send(path, {}));
  }

  async write<Result>(method: string, path: string, value: object = {}): Promise<Result> {
    const body = new TextEncoder().encode(JSON.stringify(value));
    return jsonOf(await this.sendWithPassword(path, { method, body }));
  }

  /** Changes no setting. Like every write, it has the password checked and gives the time. */
  greet(): Promise<unknown> {
    return this.write("PUT", "/api/settings");
  }

  async upload<Result>(path: string, file: Blob, headers: Asking["headers"]): Promise<Result> {
    // A browser hears no refusal until it has sent the whole file.
    await this.greet();
    const body = new Uint8Array(await file.arrayBuffer());
    const asking = { method: "POST", headers, body, limitMs: TRANSFER_TIMEOUT_MS };
    return jsonOf(await this.sendWithPassword(path, asking));
  }

  async download(path: string): Promise<Uint8Array<ArrayBuffer>> {
    return bytesOf(await this.sendWithPassword(path, { limitMs: TRANSFER_TIMEOUT_MS }));
  }

  private async sendWithPassword(path: string, asking: Asking): Promise<Answer> {
    // A board that has no password says so, before anyone is asked for one.
    if (!this.password) await this.read(CHALLENGE_PATH);
    let password = this.password || (await this.ask(""));
    while (password !== undefined) {
      const answer = await this.answerChallenge(password, path, asking);
      const { status } = answer.response;
      if (status !== UNAUTHORIZED) {
        if (!UNCHECKED.includes(status)) this.password = password;
        return answer;
      }
      this.password = "";
      password = await this.ask("That isn't the board's password.");
    }
    throw new Error("That needs the password, so it wasn't done.");
  }

  private async answerChallenge(password: string, path: string, asking: Asking): Promise<Answer> {
    const { method = "GET", body = new Uint8Array() } = asking;
    for (let tries = 1; ; tries++) {
      const challenge = await this.read<Challenge>(CHALLENGE_PATH);
      // The board has no calendar of its own to date its history by.
      const headers = { ...asking.headers, "frostline-time": new Date().toISOString() };
      const authorization = authorizationFor(password, challenge, { method, path, headers }, body);
      const answer = await send(path, { ...asking, headers: { ...headers, authorization } });
      if (answer.response.status !== STALE || tries === MOST_CHALLENGES) return answer;
    }
  }

  /** Writes that are under way together share one question. */
  private ask(refusal: string): Promise<string | undefined> {
    return (this.question ??= this.askPassword(refusal).finally(() => (this.question = undefined)));
  }
}

async function send(path: string, { limitMs = TIMEOUT_MS, ...options }: Asking): Promise<Answer> {
  // An older phone has no AbortSignal.timeout.
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), limitMs);
  let response: Response | undefined;
  try {
    response = await fetch(path, { ...options, signal: limit.signal });
    return { response, bytes: new Uint8Array(await response.arrayBuffer()) };
  } catch {
    if (response?.ok === false) return { response, bytes: new Uint8Array() };
    const cause = response ? "The board's answer was cut short" : "The board didn't answer";
    throw new Error(options.method ? `${cause}, ${UNSURE}` : `${cause}.`);
  } finally {
    clearTimeout(timer);
  }
}

function bytesOf({ response, bytes }: Answer): Uint8Array<ArrayBuffer> {
  if (response.ok) return bytes;
  const message =
    parse<{ error?: string }>(bytes)?.error ??
    `That failed with HTTP ${response.status}, and no reason came.`;
  const waitSeconds = Number(response.headers.get("Retry-After"));
  if (!waitSeconds) throw new Error(message);
  // Only a limit of rate is sure to end on time. Any other such refusal just goes out of date.
  throw new MustWait(message, waitSeconds * 1000, response.status === TOO_SOON ? undefined : "");
}

function jsonOf<Result>(answer: Answer): Result {
  const result = parse<Result>(bytesOf(answer));
  if (result) return result;
  throw new Error(`The board's answer was cut short, ${UNSURE}`);
}

function parse<Result>(bytes: Uint8Array): Result | undefined {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}
