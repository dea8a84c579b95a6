import type { Command } from "commander";
import { wholeNumber } from "./options";

export function register(program: Command): void {
  program
    .command("console")
    .description("talk to a board's console over USB serial")
    .argument("[command...]", "one command to run, in place of reading them from the terminal")
    .requiredOption("--device <path>", "such as /dev/ttyUSB0 or COM3")
    .option("--baud <n>", "the line's speed", wholeNumber(300, 4_000_000), 115_200)
    // A value such as -12C is part of the command.
    .allowUnknownOption()
    .addHelpText(
      "after",
      "\nCommands may also be piped in. The exit status is then 1 if the board refused any.",
    )
    .action(async (words: string[], { device, baud }) => {
      const { talkToDevice } = await import("../terminal/device");
      process.exitCode = (await talkToDevice(device, baud, words.join(" "))) ? 0 : 1;
    });
}
