import { readFileSync } from "node:fs";
import { VirtualFlash } from "../../../../hosts/virtual/flash";
import { recorderService } from "../../../../modules/services/recorder/service";
import { readLog } from "../../../../tools/sim/log/log";
import { signed } from "../../../modules/services/http/update/support";
import { UpdateBoard } from "../../../modules/services/http/update/board";
import { HOUR_MS, MINUTE_MS } from "../../../../modules/base/timeline";
import { ABSENT, SHORTED_F } from "../../../../modules/model/sensors/sensor";
import { launchBrowser, openPage } from "../../../support/browser";
import { describeWith } from "../../../support/levels";
import { until } from "../../../support/simulator";
import { PageServer } from "./page-server";
import { PASSWORD, UNIT, WebBoard } from "../../../modules/services/http/web-board";

describeWith("chromium")("the service page on a phone", () => {
  let browser, server, board, page, problems;

  beforeAll(async () => {
    [server, browser] = await Promise.all([new PageServer().start(), launchBrowser()]);
    const phone = { viewport: { width: 360, height: 640 }, timezoneId: "America/Chicago" };
    server.board = new WebBoard();
    ({ page, problems } = await openPage(browser, server.url, phone));
    await page.clock.install();
    // Plain HTTP has none, but the browser makes an exception for loopback.
    await page.addInitScript(() => delete Crypto.prototype.subtle);
    page.setDefaultTimeout(15_000);
  });

  afterAll(async () => {
    await browser?.close();
    server?.stop();
  });

  afterEach(() => {
    server.meddle = undefined;
    expect(problems.splice(0)).toEqual([]);
  });

  async function open(tab, settings = UNIT, prepare = () => undefined) {
    await page.goto("about:blank");
    board = server.board = new WebBoard({ settings }).setPassword();
    server.guesses = [];
    prepare();
    await page.goto(`${server.url}#${tab}`);
  }

  const named = (role, name) => page.getByRole(role, { name, exact: true });
  const press = (name) => named("button", name).click();
  const view = (name) => named("link", name).click();
  const field = (name) => page.locator(`[name=${name}]`);
  const shows = (locator, hasText) => locator.filter({ hasText }).waitFor();
  const alerts = () => page.getByRole("alert");
  const bar = () => page.locator(".save-bar");
  const nextPoll = () => page.clock.fastForward(1000);
  const pollUntil = (look) => until(() => page.clock.fastForward(5000).then(look));
  const set = (inputs) => Object.entries(inputs).forEach((pair) => board.rig.pins.set(...pair));

  async function enter(password) {
    await page.getByLabel("Password", { exact: true }).fill(password);
    await press("Continue");
  }

  test("draws the trend, and learns afresh once that is confirmed", async () => {
    const stored = readFileSync(new URL("../../../fixtures/health-1.json", import.meta.url));
    await open("history", { unit: "packaged-1", equipmentChecks: "on" }, () => {
      const keys = Object.entries(JSON.parse(stored).frostline);
      for (const [key, value] of keys) board.rig.storage.set(key, value);
      board.rig.restart();
    });
    const card = named("region", "Trend");
    await shows(card, "Look first at the indoor air");
    await shows(card.locator("figure").first(), "137 %");
    await press("Learn afresh");
    await page.clock.fastForward(1000);
    await press("Yes, reset it");
    await enter(PASSWORD);
    await shows(card, "Nothing is learnt yet");
    expect(board.rig.firmware.health.report().figures).toEqual([]);
  });

  /** Holds back each write that has a password, until the function that it gives is called. */
  function holdWrites() {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    server.meddle = ({ headers }) => headers.authorization && released;
    return () => release();
  }

  test("the thermostat card sends a run of taps as one change, in either units", async () => {
    await open("Status", { ...UNIT, demandFrom: "zone" }, () => {
      set({ RAT: 71.6 });
      board.run(1000);
    });
    const card = page.locator(".thermostat");
    const values = () => board.firmware.settings.values;
    await shows(card, /71.6.°F/);
    for (let taps = 0; taps < 5; taps++) await press("Heat to: raise");
    await enter(PASSWORD);
    await until(() => values().heatSetpoint === "75F");
    expect(values().coolSetpoint).toBe("77F");
    await named("radio", "Cool").check();
    await until(() => values().zoneMode === "cool");
    await named("radio", "°C").check();
    await press("Cool to: raise");
    await until(() => values().coolSetpoint === "77.9F");
    expect(await alerts().count()).toBe(0);
    await named("radio", "°F").check();
  });

  test.each([
    ["Alarm", UNIT, { Y1: 1, FP2: 130 }, /Notice: a coil is too hot or too cold/],
    ["Invalid demand", UNIT, { Y2: 1 }, /The demand is invalid/],
    ["No master", { ...UNIT, role: "slave" }, {}, /nothing is heard from the master/],
    ["Sensor fault", UNIT, { FP2: SHORTED_F }, /The FP2 thermistor is shorted/],
    [
      "Needs a check",
      { unit: "air-source", auxLockoutAbove: "40F" },
      { OAT: ABSENT },
      /the outdoor lockouts are lifted/,
    ],
  ])("says %s, and not Normal", async (badge, settings, inputs, words) => {
    await open("status", settings, () => {
      set(inputs);
      board.run(7 * MINUTE_MS);
    });
    await shows(page.locator(".summary"), words);
    expect(board.state).toBe("normal");
    expect(await named("status", "State").textContent()).toBe(badge);
    expect(await page.locator("main").innerText()).not.toMatch(/(in|by) invalid/);
  });

  test("badges only the trip that locked the unit out", async () => {
    await open("history", UNIT, () => {
      board.lockOut();
      set({ VAC: 17 });
      board.run(2000);
      set({ VAC: 24 });
      board.run(2000);
    });
    const faults = named("region", "Faults").getByRole("listitem");
    await shows(faults.first(), /Control voltage.*During a lockout/);
    await shows(faults.nth(1), /High pressure.*Locked out/);
    expect(await faults.filter({ hasText: "Locked out" }).count()).toBe(1);
    expect(board.console.run("history")).toMatch(/voltage.*, during a lockout[^]*hp.*, locked out/);
    await view("Status");
    await shows(page.locator(".summary"), /Code 2, high pressure/);
  });

  test("Charging asks for the size, names it, and says what is off the chart", async () => {
    await open("charging", { unit: "packaged-2" });
    const advice = named("status", "Advice");
    await named("textbox", "Outdoor air, °F").fill("85");
    await named("textbox", "Subcooling, °F").fill("20");
    await shows(advice, "Choose the unit's size");
    expect(await named("radiogroup", "Unit size").textContent()).toBe("048060");
    await view("History");
    await view("Charging");
    await named("radio", "060").check();
    await shows(advice, "The charge is right.For size 060, the target is 20 °F");
    await named("textbox", "Outdoor air, °F").fill("60");
    await shows(advice, /Off the chart.*the outdoor air must be from 75 to 105 °F/);
    await named("radio", "°C").check();
    await shows(advice, "from 23.9 to 40.6 °C");

    await open("charging", { unit: "packaged-1" });
    await named("textbox", "Outdoor air, °C").fill("80F");
    await named("textbox", "Suction pressure, kPa").fill("600");
    await named("textbox", "Suction line, °C").fill("20");
    await shows(advice, "suction pressure must be from 503.3 to 565.4 kPa at 26.7 °C outdoors");
    await named("radio", "°F").check();

    await open("charging");
    await shows(named("status", "State"), "Normal");
    expect(await page.getByRole("link").allTextContents()).toEqual([
      "Status",
      "Settings",
      "History",
      "Update",
    ]);
  });

  test("with °C chosen every temperature is in °C, and a draft keeps its units", async () => {
    const settings = { unit: "air-source", compressorLockoutBelow: "23F", auxLockoutAbove: "41F" };
    await open("settings", settings, () => {
      set({ OAT: 14, Y1: 1 });
      board.run(10 * MINUTE_MS);
    });
    await named("radio", "°C").check();
    expect(await field("compressorLockoutBelow").inputValue()).toBe("-5C");
    await shows(page.locator(".settings li"), /balance point.*It takes off or -34.4 °C to 21.1 °C/);
    await field("compressorLockoutBelow").fill("15");
    await press("Save");
    await enter(PASSWORD);
    await shows(alerts(), "both would be locked out from 5 °C to 15 °C");
    for (const tab of ["Status", "History", "Settings"]) {
      await view(tab);
      await shows(page.locator("main h2:visible").first(), /./);
      expect(await page.locator("main").innerText()).not.toMatch(/\d ?°?F\b/);
    }
    await field("compressorLockoutBelow").fill("5F");
    await field("auxLockoutAbove").fill("2");
    await named("radio", "°F").check();
    expect(await field("auxLockoutAbove").inputValue()).toBe("2C");
    await press("Save");
    await shows(bar(), "Saved.");
    expect(board.values).toMatchObject({ auxLockoutAbove: "36F", compressorLockoutBelow: "5F" });
  });

  test("a draft that means what the board has never comes back to undo a change", async () => {
    await open("settings", { ...UNIT, fanOffDelay: "90s" });
    const elsewhere = async (changes, shown) => {
      board.console.run(`set ${changes}`);
      await pollUntil(async () => (await field("fanOffDelay").inputValue()) === shown);
    };
    await field("fanOffDelay").fill("90");
    await field("filterReminder").fill("500");
    await elsewhere("fanOffDelay 30, filterReminder 500", "30s");
    await elsewhere("fanOffDelay 40, filterReminder 700", "40s");
    expect([await field("filterReminder").inputValue(), await bar().count()]).toEqual(["700h", 0]);

    await field("fanOffDelay").fill("60");
    await view("Status");
    await press("Save");
    await enter(PASSWORD);
    await shows(bar(), "Saved.");
    await pollUntil(async () => (await bar().count()) === 0);
  });

  test("a setting that the board must be told is blank, and its default can be saved", async () => {
    await open("settings", UNIT, () => {
      board = server.board = new WebBoard({ settings: {}, realEquipment: true }).setPassword();
      board.console.run("set unit air-source, backup electric, valveOutput cooling, valveSignal o");
    });
    await shows(page.locator(".settings li"), /heaterBanks\s+must be set/);
    await field("heaterBanks").selectOption("2");
    await press("Save");
    await enter(PASSWORD);
    await shows(bar(), "Saved.");
    expect(board.state).toBe("normal");
  });

  test("with a furnace, the cold is the cause, and the stages aren't heaters", async () => {
    const settings = { unit: "air-source", backup: "furnace", compressorLockoutBelow: "23F" };
    await open("status", settings, () => {
      set({ OAT: 14, Y1: 1 });
      board.run(10 * MINUTE_MS);
    });
    await shows(page.locator(".summary"), "Compressor off: it is too cold outdoors, until 25 °F");
    for (const tab of ["Status", "History"]) {
      await view(tab);
      await shows(page.locator("main > :visible"), "Furnace stage 2");
      expect(await page.locator("main").innerText()).not.toMatch(/heaters?\b|with the furnace/i);
    }
  });

  test("each problem has its grade, start, evidence and check, and a wait counts down", async () => {
    await open("status", UNIT, () => {
      board.lockOut();
      board.remotely({ kind: "command", command: "reset" });
      board.lockOut();
      board.run(2 * MINUTE_MS);
    });
    const standing = page.locator(".problem");
    await shows(
      standing.first(),
      /^Alarm: the compressor is locked out.Began: \d+ min.* ago, at .*C[SD]TEvidence: Trip 3 was for high pressure; FP1 70 °F.*Check first: \w/,
    );
    await press("Reset lockout");
    await enter(PASSWORD);
    await shows(alerts(), /once an hour; try again in 3[78] min/);
    await page.clock.fastForward(10 * MINUTE_MS);
    await shows(alerts(), /once an hour; try again in 2[78] min/);
    set({ ESD: 1 });
    board.run(90_000);
    await nextPoll();
    await shows(
      standing.last(),
      /^Notice: .*shutdown.Began: 1 min.*Evidence: FP1.*Check first: \w/,
    );
    expect(await standing.count()).toBe(board.firmware.status().problems.length);
  });

  test("edits, and the refusal of a save under way, outlast a change of tab", async () => {
    await open("settings");
    await field("filterReminder").fill("500");
    await view("History");
    await shows(bar(), "1 setting to save");
    const release = holdWrites();
    await press("Save");
    await enter(PASSWORD);
    await view("Status");
    board.lockOut();
    release();
    await shows(alerts(), "during a retry or a lockout");
    await nextPoll();
    await shows(named("status", "State"), "Lockout");
    await view("Settings");
    await shows(alerts(), "during a retry or a lockout");
    expect(await field("filterReminder").inputValue()).toBe("500");

    set({ Y1: 0, HP: 1 });
    board.run(MINUTE_MS);
    await nextPoll();
    await alerts().waitFor({ state: "detached" });
    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    await (await asked).dismiss();
    expect(await field("filterReminder").inputValue()).toBe("500");
  });

  test("an edit made during a slow save is kept, even one back to the old value", async () => {
    await open("settings");
    await field("fp1Limit").selectOption("10F");
    await field("randomStart").fill("20");
    await field("heaterBanks").selectOption("1");
    const release = holdWrites();
    await press("Save");
    await enter(PASSWORD);
    await shows(bar(), "Saving");
    await field("fp1Limit").selectOption("30F");
    await field("randomStart").fill("40");
    release();
    await shows(bar(), "2 settings to save");
    expect(board.values).toMatchObject({ fp1Limit: "10F", randomStart: "20s", heaterBanks: "1" });
    await press("Save");
    await shows(bar(), "Saved.");
    expect(board.values).toMatchObject({ fp1Limit: "30F", randomStart: "40s", heaterBanks: "1" });
  });

  test("a write tells the board the time, and not the password", async () => {
    await open("settings");
    await field("filterReminder").fill("500");
    const sent = page.waitForRequest((request) => request.method() === "PUT");
    await press("Save");
    await enter(PASSWORD);
    const { "frostline-time": time, authorization } = (await sent).headers();
    const nowMs = await page.evaluate(() => Date.now());
    expect(Math.abs(Date.parse(time) - nowMs)).toBeLessThan(MINUTE_MS);
    await shows(bar(), "Saved.");
    expect(authorization).toMatch(/^Frostline [\da-f ]+$/);
    expect(server.heard).not.toContain(PASSWORD);
  });

  test("after a 429 it asks before it sends a password again", async () => {
    await open("settings");
    await field("filterReminder").fill("500");
    await press("Save");
    const wrong = ["one", "two", "three", "four", "five"];
    for (const guess of wrong) await enter(guess);
    await shows(alerts(), "too many wrong passwords");
    board.run(2000);
    await page.clock.fastForward(2000);
    await shows(alerts(), "The wait is over");
    await press("Save");
    await enter(PASSWORD);
    await shows(bar(), "Saved.");
    expect(server.guesses).toEqual([401, 401, 401, 401, 429, 200]);
  });

  test("a failure is put in plain words, and goes with its cause", async () => {
    await open("settings");
    await field("randomStart").fill("999");
    await press("Save");
    await shows(bar(), "randomStart can't be");
    await field("randomStart").fill("9");
    expect(await alerts().count()).toBe(0);

    const answerWrites = (status, body) => (request, response) =>
      request.method === "PUT" && response.writeHead(status).end(body);
    server.meddle = answerWrites(200, '{"unit":"del');
    await press("Save");
    await enter(PASSWORD);
    await shows(alerts(), /^The board's answer was cut short, so the change may or may not/);
    server.meddle = answerWrites(502, "<h1>Bad Gateway</h1>");
    await press("Save");
    await shows(alerts(), "failed with HTTP 502");

    server.meddle = (request) => request.socket.destroy();
    await press("Save");
    await shows(bar(), "The board didn't answer");
    await nextPoll();
    const notice = alerts().filter({ hasText: "isn't answering" });
    await notice.waitFor();
    await page.evaluate(() => scrollTo(0, 2000));
    expect((await notice.boundingBox()).y).toBeGreaterThanOrEqual(0);
    server.meddle = undefined;
    await nextPoll();
    await notice.waitFor({ state: "detached" });
    expect([await alerts().count(), await field("randomStart").inputValue()]).toEqual([0, "9"]);
  });

  test("the reminder leads to the filter's reset, which asks first and then confirms", async () => {
    await open("status", { ...UNIT, filterReminder: "100h" }, () => {
      set({ G: 1 });
      board.run(101 * HOUR_MS);
      board.lockOut();
    });
    await view("Reset it in History");
    const { y, height } = await named("button", "Reset filter reminder").boundingBox();
    expect(y + height).toBeLessThan(640);
    await named("button", "Reset filter reminder").dblclick({ delay: 40 });
    await shows(named("region", "Air filter"), "Is the filter new or cleaned?");
    await press("Cancel");
    expect(await page.locator("dialog").count()).toBe(0);
    await shows(named("region", "Air filter"), /101.\d h on this filter.*is due/);
    await press("Reset filter reminder");
    await press("Yes, reset it");
    await enter(PASSWORD);
    await shows(named("region", "Air filter"), /filter0 h on this filter.*reminder was reset/);
  });

  test("controls suit a thumb, and the save bar never covers the field in use", async () => {
    await open("settings");
    const reminder = field("filterReminder");
    expect(await reminder.getAttribute("inputmode")).toBe("decimal");
    await field("randomStart").evaluate((input) => input.scrollIntoView({ block: "end" }));
    await field("randomStart").pressSequentially("5");
    await bar().waitFor();
    for (let fields = 0; fields < 5; fields++) {
      const { y, height } = await page.locator(":focus").boundingBox();
      expect(y + height).toBeLessThanOrEqual((await bar().boundingBox()).y);
      await page.keyboard.press("Tab");
    }
    await reminder.fill("500");
    await reminder.locator("..").getByRole("button", { name: "off" }).click();
    expect(await reminder.inputValue()).toBe("off");
    const heights = await page
      .locator("button, input, select, nav a")
      .filter({ visible: true })
      .evaluateAll((all) => all.map((control) => control.offsetHeight));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
  });

  test("this boot's history is dated by the phone, which can store that, and no other is", async () => {
    const dip = () => {
      for (const VAC of [12, 24]) {
        set({ VAC });
        board.run(5 * MINUTE_MS);
      }
    };
    await page.clock.setSystemTime("2027-01-15T02:14:00Z");
    await open("history", UNIT, () => {
      board.lockOut();
      board.rig.powerOff();
      set({ Y1: 0, HP: 1 });
      board.rig.powerOn();
      dip();
      dip();
    });
    const faults = named("region", "Faults");
    const dated = /Jan 14, 2027, 8:0[34].*CST.*2 times. The first: Jan 14, 2027, 7:5[34]/;
    await shows(faults.getByRole("listitem").first(), dated);
    await shows(faults.getByRole("listitem").nth(1), /Locked outundated, before the last start/);
    expect(await faults.innerText()).not.toMatch(/ago|just now/);
    await press("Store the dates");
    await enter(PASSWORD);
    await named("button", "Store the dates").waitFor({ state: "detached" });
    board.run(1000);
    board.rig.powerOff();
    board.rig.powerOn();
    await page.reload();
    await shows(faults.getByRole("listitem").first(), dated);
  });

  test("an update's obstacles last just as long as their causes, and it is sent once", async () => {
    await open("status");
    board = server.board = new UpdateBoard();
    set({ Y1: 1 });
    board.run(6 * MINUTE_MS);
    await view("Update");
    const uploads = [];
    server.meddle = ({ method, url }) => void (method === "POST" && uploads.push(url));
    const choose = (buffer) =>
      page.getByLabel("An update from").setInputFiles({ name: "a.update", mimeType: "", buffer });
    for (const [bytes, why] of [
      [Buffer.alloc(500), "This file isn't a signed update."],
      [signed().subarray(0, -1), "This file is damaged."],
      [signed({ version: "0.5.0" }), /0.5.0 is older than the board's 1.0.0.*tick "Allow an/],
    ]) {
      await choose(bytes);
      await shows(alerts(), why);
    }
    await page.getByLabel("Allow an older version").check();
    await page.getByLabel("Restart even if").check();
    await page.clock.fastForward(5 * MINUTE_MS);
    await shows(alerts(), /^The compressor is running/);
    set({ Y1: 0 });
    board.run(2000);
    await pollUntil(async () => (await alerts().count()) === 0);
    await press("Send the update");
    await enter("a wrong one");
    await enter(PASSWORD);
    await shows(page.locator(".message"), "0.5.0 has arrived. The board restarts now.");
    expect(uploads).toEqual(["/api/update"]);
    expect(await page.locator(":checked[type=checkbox]").count()).toBe(0);
    board.run(2000);
    expect(board.version).toBe("0.5.0");
  });

  test("an update that the board puts off is never said to have waited long enough", async () => {
    await open("status");
    board = server.board = new UpdateBoard();
    await view("Update");
    server.meddle = ({ method }, response) =>
      method === "POST" && response.writeHead(409, { "Retry-After": 30 }).end('{"error":"busy"}');
    const file = { name: "a.update", mimeType: "", buffer: signed() };
    await page.getByLabel("An update from").setInputFiles(file);
    await press("Send the update");
    await enter(PASSWORD);
    await shows(alerts(), "Busy");
    await page.clock.fastForward(31_000);
    await alerts().waitFor({ state: "detached" });
    expect(await named("region", "Firmware").innerText()).not.toMatch(/wait/i);
  });

  test("it draws what led up to a lockout once it has the password, and saves the log", async () => {
    await open("history", UNIT, () => {
      board = server.board = new WebBoard({ services: [recorderService(new VirtualFlash())] });
      board.setPassword();
      set({ FP1: 50, Y1: 1 });
      board.run(6 * MINUTE_MS);
      set({ FP1: 24 });
      board.run(15 * MINUTE_MS);
    });
    await shows(named("region", "Before each lockout"), "it needs the password");
    await press("Show the lockouts");
    await enter(PASSWORD);
    await shows(page.locator("figcaption"), "Water coil too cold");
    // From then on it keeps up by itself, through a failure.
    await view("Status");
    server.meddle = ({ url, socket }) => url.startsWith("/api/log") && socket.destroy();
    await view("History");
    await shows(named("region", "Before each lockout"), "The board didn't answer.");
    server.meddle = undefined;
    await page.clock.fastForward(5000);
    await shows(page.locator("figcaption"), "Water coil too cold");
    const rows = await page.locator(".lead-up li").allInnerTexts();
    expect(rows.map((row) => row.split(/\s/)[0])).toEqual(
      expect.arrayContaining(["Y1", "compressor", "alarm", "FP1"]),
    );
    expect(rows.join()).toContain("24 °F to 50 °F");
    const [saved] = await Promise.all([page.waitForEvent("download"), press("Save the log")]);
    expect(readLog(readFileSync(await saved.path()), "it").trips).toHaveLength(3);
  });

  test("it keeps its colours, and works, without what an older browser lacks", async () => {
    const older = server.html.replace(/light-dark\(|color-mix\(/g, "unknown(");
    server.meddle = ({ url }, response) => url === "/" && response.end(older);
    await page.addInitScript(() => delete AbortSignal.timeout);
    await open("settings");
    await field("filterReminder").fill("500");
    await press("Save");
    const style = (selector, name) =>
      page.locator(selector).evaluate((element, key) => getComputedStyle(element)[key], name);
    expect(await style("dialog .card", "backgroundColor")).toBe("rgb(255, 255, 255)");
    expect(await style("#password", "borderTopWidth")).toBe("1px");
    expect(await style(".badge.info", "backgroundImage")).toContain("rgba(");
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await style("dialog .card", "backgroundColor")).toBe("rgb(22, 30, 40)");
  });
});
