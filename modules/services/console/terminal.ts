import { printable } from "../../base/input-error";
import type { SerialLine } from "../../base/ports";
import { encodeUtf8 } from "../../base/utf8";
import type { Controller } from "../../model/controller";
import { type Console, ERROR } from "./console";
import { LineEditor } from "./line-editor";

/** Room for a pasted settings file that arrives faster than it is answered. */
export const MOST_TYPED_AHEAD = 6000;
const BYTES_PER_STEP = 80;

/**
 * Joins the console to a serial line. It takes one small step between input samples and waits for
 * a busy line, so neither a flood of input nor a long answer holds up control.
 */
export class Terminal {
  private readonly editor: LineEditor;
  private typed = new Uint8Array(0);
  private flooded = false;
  private answer: Iterator<string | undefined> | undefined;
  /** Whether that answer has yet to begin, and may change the settings. */
  private toSet = false;
  private unsent: Uint8Array | undefined;
  private working = false;

  constructor(
    private readonly line: SerialLine,
    private readonly console: Console,
    private readonly controller: Controller,
  ) {
    this.editor = new LineEditor((start) => console.leadsToSecret(start));
    line.onData = (bytes) => controller.shielded(() => this.receive(bytes));
    line.onLoss = () => {
      this.flooded = true;
      this.work();
    };
    line.isBehind = () => this.typed.length > BYTES_PER_STEP;
  }

  greet(): void {
    this.answer = [
      "",
      `Frostline ${this.controller.version}. Type help for the commands.`,
    ].values();
    this.work();
  }

  private receive(bytes: Uint8Array): void {
    this.flooded ||= this.typed.length + bytes.length > MOST_TYPED_AHEAD;
    if (!this.flooded) {
      const typed = new Uint8Array(this.typed.length + bytes.length);
      typed.set(this.typed);
      typed.set(bytes, this.typed.length);
      this.typed = typed;
    }
    this.work();
  }

  private work(): void {
    if (this.working) return;
    this.working = true;
    this.controller.timers.after(1, () => {
      this.working = false;
      this.unsent ??= this.nextOutput();
      if (!this.unsent) return;
      if (this.unsent.length === 0 || this.line.write(this.unsent)) this.unsent = undefined;
      this.work();
    });
  }

  private nextOutput(): Uint8Array | undefined {
    // A checkpoint holds on to the old control, and the heap has no room for a new one beside both.
    if (this.toSet && this.controller.log?.checkpointing) return new Uint8Array(0);
    this.toSet = false;
    if (this.answer) {
      const { done, value } = this.answer.next();
      if (done) this.answer = undefined;
      this.controller.timers.yieldToControl();
      if (done) return encodeUtf8(this.console.prompt);
      return encodeUtf8(value === undefined ? "" : `${printable(value)}\r\n`);
    }
    if (this.typed.length > 0) return this.edit();
    if (!this.flooded) return undefined;
    this.flooded = false;
    this.editor.spoil();
    this.console.spoil();
    return encodeUtf8(`\r\n${ERROR}input came too fast, and some was lost; press Ctrl-C\r\n`);
  }

  private edit(): Uint8Array {
    const { editor, typed, console } = this;
    let count = 0;
    while (!this.answer && count < Math.min(typed.length, BYTES_PER_STEP)) {
      this.controller.timers.yieldToControl();
      const line = editor.take(typed[count++]);
      if (line === null) console.cancel();
      if (line) this.toSet = console.maySet(line);
      if (line !== undefined) this.answer = console.answer(line ?? "");
    }
    this.typed = count < typed.length ? typed.subarray(count) : new Uint8Array(0);
    return new Uint8Array(editor.echo.splice(0));
  }
}
