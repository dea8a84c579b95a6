import { readFileSync } from "node:fs";
import { join } from "node:path";
import { linkBoard } from "../../tools/boards/link";
import { describeWith } from "../support/levels";

const LINK_LIMIT_MS = 240_000;

describeWith("sdk")(
  "a board's firmware, built by the SDK as far as it goes without ESP-IDF",
  () => {
    let linked;
    const generated = (path) => readFileSync(join(linked.folder, path), "utf8");
    beforeAll(async () => {
      linked = await linkBoard("kc868-a16");
    }, LINK_LIMIT_MS);

    test("links, with every module of ours preloaded and no warning", () => {
      expect(linked.faults).toEqual([]);
      expect(generated("mc.config.js")).toMatch('"board": "kc868-a16"');
    });

    test("has its watchdogs and its abort hook on, and reboots at a panic", () => {
      expect(generated("xsProj-esp32/sdkconfig.mc").split("\n")).toEqual(
        expect.arrayContaining([
          "CONFIG_ESP_INT_WDT=y",
          "CONFIG_ESP_TASK_WDT_EN=y",
          "CONFIG_ESP_TASK_WDT_PANIC=y",
          "CONFIG_ESP_SYSTEM_PANIC_PRINT_REBOOT=y",
          "CONFIG_ESP_SYSTEM_PANIC_GDBSTUB=n",
        ]),
      );
      expect(generated("mc.defines.h")).toMatch("MODDEF_XS_ABORTHOOK (1)");
    });

    test("has two equal app slots, aligned, in a table that fits 4 MB", () => {
      const rows = generated("xsProj-esp32/partitions.csv")
        .match(/^\w.*/gm)
        .map((line) => line.split(/,\s*/))
        .map(([, type, , offset, size]) => ({ type, start: Number(offset), size: Number(size) }));
      const starts = [...rows.slice(1).map(({ start }) => start), 0x400000];
      rows.forEach(({ start, size }, i) => expect(start + size).toBeLessThanOrEqual(starts[i]));
      const apps = rows.filter(({ type }) => type === "app");
      expect(apps.map(({ start, size }) => [start % 0x10000, size])).toEqual([
        [0, 0x1e0000],
        [0, 0x1e0000],
      ]);
    });
  },
);
