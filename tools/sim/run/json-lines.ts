import { formatTime } from "../../../modules/base/quantities";

const FLUSH_CHARACTERS = 65_536;
/** By this many flashes, their rate is known well enough to warn of the rest. */
const FLASHES_TO_JUDGE = 5000;
const HUGE_BYTES = 10e6;

/** Prints a line of JSON for each change, and warns early if flashes would make the output huge. */
export class JsonLines {
  private lines = "";
  private flashes = 0;
  private firstFlashMs = 0;
  private hugeBefore = false;
  private warned = false;

  constructor(private readonly endMs: number) {}

  add(ms: number, signal: string, value: string): void {
    const line = `{"ms":${ms},"signal":"${signal}","value":"${value}"}\n`;
    this.lines += line;
    if (signal === "alarm" || signal.startsWith("led")) this.countFlash(ms, line.length);
    if (this.lines.length >= FLUSH_CHARACTERS) this.flush();
  }

  flush(): void {
    process.stdout.write(this.lines);
    this.lines = "";
  }

  private countFlash(ms: number, bytes: number): void {
    if (this.flashes++ === 0) this.firstFlashMs = ms;
    if (this.flashes < FLASHES_TO_JUDGE || this.warned) return;
    const toComeBytes = (this.flashes * bytes * (this.endMs - ms)) / (ms - this.firstFlashMs);
    this.flashes = 0;
    // The first count may have begun before the pattern that lasts, and would give too little.
    const settled = this.hugeBefore;
    this.hugeBefore = toComeBytes >= HUGE_BYTES;
    if (!settled || !this.hugeBefore) return;
    this.warned = true;
    process.stderr.write(
      `At their rate at ${formatTime(ms)}, the flashes of the LEDs and the alarm would fill ` +
        `about ${Math.round(toComeBytes / 1e6)} MB. --no-flashes leaves them out.\n`,
    );
  }
}
