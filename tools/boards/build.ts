import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, existsSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pinMapOf } from "../../hosts/esp32/maps/all";
import { InputError } from "../../modules/text/input-error";
import { inWorkspace, type Workspace } from "../sdk/workspace";
import { needToolchain } from "./esp-idf";
import { mcconfigArguments, outputFolder } from "./mcconfig";

/** Builds a board's firmware, and writes it to `device` if there is one. Gives the image's path. */
export async function buildBoard(typedBoard: string, device?: string): Promise<string> {
  const board = pinMapOf(typedBoard).name;
  needToolchain();
  if (device !== undefined) needDevice(device);
  return inWorkspace(board, async (workspace) => {
    const image = join(outputFolder(workspace, "bin"), "xs_esp32.bin");
    // The SDK carries on when ESP-IDF's build fails, and would pass off the last image as new.
    const built = join(outputFolder(workspace, "tmp"), "xsProj-esp32/build");
    for (const old of [image, join(built, "xs_esp32.bin"), join(built, "xs_esp32.elf")]) {
      rmSync(old, { force: true });
    }
    await mcconfig(workspace, board, "build");
    if (!existsSync(image)) throw new InputError("the build made no image; its errors are above");
    if (device) await mcconfig(workspace, board, "deploy", { UPLOAD_PORT: resolve(device) });
    return image;
  });
}

/** Given a port that isn't there, the SDK would flash whatever ESP32 it can find. */
function needDevice(device: string): void {
  if (!device) throw new InputError("name the board's port, such as with --device /dev/ttyUSB0");
  if (!/^[\w/.:+@-]+$/.test(resolve(device))) {
    throw new InputError(`the SDK can't take a port with a space or a symbol in it: ${device}`);
  }
  if (!statSync(device, { throwIfNoEntry: false })?.isCharacterDevice()) {
    throw new InputError(`there is no serial port at ${device}; is the board plugged in?`);
  }
  try {
    accessSync(device, constants.R_OK | constants.W_OK);
  } catch {
    throw new InputError(`no permission to use ${device}; on Linux, join the group dialout`);
  }
}

/** It takes minutes, so its output goes straight to the terminal. */
async function mcconfig(
  workspace: Workspace,
  board: string,
  target: "build" | "deploy",
  more: NodeJS.ProcessEnv = {},
): Promise<void> {
  const child = spawn("mcconfig", ["-m", "-t", target, ...mcconfigArguments(workspace, board)], {
    cwd: workspace.project,
    env: { ...workspace.environment, ...more },
    stdio: ["ignore", "inherit", "inherit"],
  });
  const [status] = await once(child, "close");
  const step = target === "build" ? "the build" : "flashing";
  if (status !== 0) throw new InputError(`${step} failed; mcconfig's errors are above`);
}
