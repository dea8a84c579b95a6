import { freezeGenerators } from "../../base/freeze";
import { InputError, messageOf } from "../../base/input-error";
import { needName } from "../../base/names";
import type { ConsoleCommand, Controller } from "../../model/controller";
import { isSecret } from "../../model/settings/changes";
import { LONGEST_SETTINGS_LINE, SettingsReader } from "../../model/settings/export";
import { standardCommands } from "./commands";
import { warningOfOwn } from "./own-settings";

export const LONGEST_LINE = LONGEST_SETTINGS_LINE;
export const PROMPT = "frostline> ";
export const IMPORT_PROMPT = "import> ";
/** Every refusal starts with this. */
export const ERROR = "error: ";

/** The line console: a typed line in, the lines of its answer out. It never throws. */
export class Console {
  private readonly own: ConsoleCommand[];
  private importing: { readonly reader: SettingsReader; refusal?: string } | undefined;

  /** `absent` has the names of a real board's settings that an import here skips. */
  constructor(
    private readonly controller: Controller,
    private readonly absent: readonly string[] = [],
  ) {
    this.own = [
      ...standardCommands(controller),
      {
        name: "import",
        usage: "import",
        help: "Takes pasted settings up to a line that says end, and makes all the changes or none.",
        run: (argument) => this.startImport(argument),
      },
      {
        name: "help",
        usage: "help [COMMAND]",
        help: "Lists the commands, or explains one.",
        run: (argument) => this.help(argument),
      },
    ];
  }

  get prompt(): string {
    return this.importing ? IMPORT_PROMPT : PROMPT;
  }

  get commands(): ConsoleCommand[] {
    return [...this.own, ...this.controller.commands];
  }

  run(line: string): string {
    return [...this.answer(line)].filter((text) => text !== undefined).join("\n");
  }

  *answer(line: string): Generator<string | undefined> {
    try {
      const answer = this.importing ? this.continueImport(line) : this.dispatch(line);
      if (typeof answer !== "string") yield* answer;
      else if (answer) yield* answer.split("\n");
    } catch (error) {
      yield ERROR + messageOf(error);
    }
  }

  /** Abandons an import. */
  cancel(): void {
    this.importing = undefined;
  }

  /** Input has been lost, so an import that is under way will be refused. */
  spoil(): void {
    if (this.importing) this.importing.refusal ??= "some of the paste was lost";
  }

  /** Whether answering this line may change the settings. */
  maySet(line: string): boolean {
    return (this.importing ? /^\s*end\b/i : /^\s*set\b/i).test(line);
  }

  /** Whether a line that starts like this goes on with a secret. */
  leadsToSecret(start: string): boolean {
    const name = start.replace(/^(.*,|\s*set\b[\s=:]*)|[\s=:]+$/gi, "");
    return isSecret(name, this.controller.settings.table);
  }

  private dispatch(line: string): ReturnType<ConsoleCommand["run"]> {
    if (line.length > LONGEST_LINE) throw new InputError(`over ${LONGEST_LINE} characters`);
    const text = line.trim();
    if (!text || text.startsWith("#")) return "";
    if (/^(end|cancel)$/i.test(text)) return "No import is under way.";
    const [, name, argument] = /^(factory\s+reset\b|\S+)\s*([^]*)$/i.exec(text) ?? ["", "", ""];
    return this.command(name === "?" ? "help" : name).run(argument);
  }

  private command(typed: string): ConsoleCommand {
    const { commands } = this;
    const names = commands.map(({ name }) => name);
    return commands[
      names.indexOf(needName(typed, names, "command", this.controller.timers.yieldToControl))
    ];
  }

  private *help(name: string): Generator<string> {
    for (const { usage, help } of name ? [this.command(name)] : this.commands) {
      yield `${usage.padEnd(24)} ${help}`;
    }
  }

  private startImport(argument: string): string {
    if (argument) throw new InputError("import takes nothing after it; paste the settings next");
    const { settings, timers } = this.controller;
    // A value that can't be read has its default meanwhile, and is mended by a line that repeats that.
    const known = settings.problem ? undefined : settings.values;
    this.importing = {
      reader: new SettingsReader(settings.table, timers.yieldToControl, this.absent, known),
    };
    return "Paste the settings, then type end. Type cancel to change nothing.";
  }

  /** A refusal waits for the end, so that the rest of a paste isn't taken as commands. */
  private continueImport(line: string): string | string[] {
    const importing = this.importing;
    if (!importing || /^\s*cancel\s*$/i.test(line)) {
      this.cancel();
      return "Nothing changed.";
    }
    try {
      importing.reader.read(line);
    } catch (error) {
      importing.refusal ??= messageOf(error);
    }
    if (!importing.reader.ended) return "";
    this.cancel();
    const { skipped, count } = importing.reader;
    const refusal = importing.refusal ?? (count === 0 ? "no settings were given" : "");
    if (refusal) throw new InputError(`${refusal}; nothing changed`);
    const before = this.controller.settings.values;
    this.controller.submit({ kind: "set", changes: importing.reader.takeChanges(before) });
    const imported = `Imported ${count} ${count === 1 ? "setting" : "settings"}.`;
    const skips = skipped > 0 ? [`Skipped ${skipped} that only a real board has.`] : [];
    return [imported, ...skips, ...warningOfOwn(this.controller.settings, before)];
  }
}

freezeGenerators(Console);
