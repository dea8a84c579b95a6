import type { Command } from "commander";
import { wholeNumber } from "./options";

export function register(program: Command): void {
  program
    .command("simulate")
    .description("build the firmware with the Moddable SDK, and run it here in real time")
    .option("--window", "open it in mcsim, with switches and lamps")
    .option(
      "--set <name=value>",
      "store a setting at the start; may be repeated",
      (change, earlier: string[] = []) => [...earlier, change],
    )
    .option("--state <folder>", "where its settings and history are kept between runs")
    .option("--port <n>", "serve the service page, to this computer only", wholeNumber(1, 65_535))
    .option("--serial <device>", "put the console on a serial device, not on this terminal")
    .option("--link <device>", "the serial device between a master and its slaves")
    .addHelpText(
      "after",
      '\nThe terminal is the board\'s console; "input Y1 on" stands in for the thermostat.' +
        "\nCtrl-C or Ctrl-D cuts the power.",
    )
    .action(async (options) => (await import("../simulator/simulate")).simulate(options));
}
