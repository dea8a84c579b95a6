import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { VirtualFlash } from "../../../../hosts/virtual/flash";
import { recorderService } from "../../../../modules/services/recorder/service";
import { freePort } from "../../../../tools/check/bench/web-traffic";
import { lockoutsOf, readLog } from "../../../../tools/sim/log/log";
import { replayLog } from "../../../../tools/sim/log/replay";
import { troubledNight } from "../../../../tools/check/verify/recorder/night";
import { frostline, temporaryFolder } from "../../../support/cli";
import { describeWith } from "../../../support/levels";
import { until, useSimulators } from "../../../support/simulator";
import { PASSWORD, WebBoard } from "../http/web-board";

const folder = temporaryFolder();

test("the API streams the log while the board goes on, and says when there is none", () => {
  const board = new WebBoard({ services: [recorderService(new VirtualFlash())] });
  board.setPassword().lockOut();
  for (const path of ["/api/log", "/api/log/lockouts"]) {
    const { status, headers, body } = board.write("GET", path);
    expect([status, headers["content-type"]]).toEqual([200, "application/octet-stream"]);
    expect(lockoutsOf(readLog(Buffer.from(body, "latin1"), path))).toMatchObject([{ cause: "hp" }]);
  }
  expect(new WebBoard().setPassword().write("GET", "/api/log/lockouts")).toMatchObject({
    status: 409,
    body: expect.stringContaining("there is no log"),
  });
});

test("frostline run shows a log with dates and reasons, and log converts it", async () => {
  const file = join(folder, "night.frostlog");
  const bytes = troubledNight().save();
  writeFileSync(file, bytes);
  writeFileSync(join(folder, "cut.frostlog"), bytes.subarray(0, 2000));
  const [run, scenario, cut] = await Promise.all([
    frostline(["run", file]),
    frostline(["log", file, "--scenario", "--lockout", "1"]),
    frostline(["run", join(folder, "cut.frostlog")]),
  ]);
  expect(run.status).toBe(0);
  expect(run.stdout).toMatch(/^2027-01-15T00:\S+Z {2}compressor off: .*water coil too cold/m);
  expect(run.stdout).toMatch(/\|01-15 00:\d\d.*Before lockout 1.*gives the recorded relays/s);
  expect(scenario).toMatchObject({ status: 0, stdout: expect.stringContaining("state lockout") });
  expect(cut).toMatchObject({ status: 2, stderr: expect.stringContaining("cut short") });
});

describeWith("sdk")("the simulator build", () => {
  const start = useSimulators();

  describeWith("socat")("with a serial line", () => {
    let socat;
    afterEach(() => socat?.kill());

    test("keeps its log through a power cut, and Node replays what XS recorded", async () => {
      const [near, far] = [join(folder, "near"), join(folder, "far")];
      socat = spawn(
        "socat",
        [near, far].map((path) => `pty,raw,echo=0,link=${path}`),
      );
      const first = await start({ settings: [["unit", "deluxe-d"]] });
      await first.command(`password ${PASSWORD}`);
      const flash = () => readFileSync(join(first.folder, "log.flash"));
      await until(() => flash().includes("\x04unit"));
      await first.stop();

      await until(() => existsSync(near) && existsSync(far));
      const port = await freePort();
      const second = await start({ port, serial: far }, first.folder);
      second.setInput("Y1", 1);
      await until(() => second.isOn("fan"));
      const files = ["serial", "network"].map((name) => join(folder, `${name}.frostlog`));
      const saves = await Promise.all([
        frostline(["log", "--device", near, files[0]]),
        frostline(["log", "--host", `127.0.0.1:${port}`, "--password", PASSWORD, files[1]]),
      ]);
      for (const [index, file] of files.entries()) {
        expect(saves[index]).toMatchObject({ status: 0, stderr: "" });
        const replay = replayLog(readLog(readFileSync(file), file));
        expect(replay.log.parts.filter(({ after }) => after === "start")).toHaveLength(2);
        expect(replay).toMatchObject({ agrees: true, switchings: 1 });
      }
    });
  });
});
