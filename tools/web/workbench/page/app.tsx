import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { UNIT_NAMES, unitNamed, UNITS } from "../../../../modules/control/units/table";
import { snapshotOf } from "../../../../modules/model/history";
import { Circumstances, useAttempt } from "../../views/attempt";
import { ChargingView } from "../../views/charging-view";
import type { System } from "../../../sim/display/format";
import { HistoryView } from "../../views/history-view";
import { useLeaveWarning } from "../../views/leaving";
import { Card, Refusal, Segmented } from "../../views/parts";
import { StatusView } from "../../views/status-view";
import { Tabs, useTab } from "../../views/tabs";
import { equipmentFor } from "../../../sim/house/equipment";
import type { Bench } from "../run/bench";
import { LogSession } from "../run/log-session";
import { DrivePanel } from "./drive/drive-panel";
import { usePreference } from "./preference";
import type { PageProps } from "./props";
import { LogSummary } from "./scenarios/log-summary";
import { ScenariosView } from "./scenarios/scenarios-view";
import { UnitPanel } from "./schematic/unit-panel";
import { SeasonView } from "./season/season-view";
import { SettingsPanel } from "./settings/settings-panel";
import { TimingDiagram } from "./timing/timing-diagram";
import { Transport } from "./transport";

const TABS = ["Bench", "Status", "Settings", "History", "Charging", "Season", "Scenarios"] as const;
const SYSTEMS = [
  ["us", "°F"],
  ["metric", "°C"],
] as const;
const THEMES = [
  ["auto", "Auto"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function App({ bench }: { bench: Bench }): VNode {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  bench.onUpdate = () => redraw(undefined);
  const tab = useTab(TABS);
  const [system, setSystem] = usePreference<System>("system", SYSTEMS);
  const { unit } = bench.session.settings;
  const charging = useMemo(
    () => <ChargingView system={system} unit={unitNamed(unit)} anySize />,
    [system, unit],
  );
  useLeaveWarning(bench.unsaved);
  return (
    <Circumstances.Provider value={bench.revision}>
      <header class="masthead">
        <h1>
          <img src="icon.svg" alt="" width={26} height={26} />
          Frostline <span class="muted">workbench</span>
        </h1>
        <Tabs names={TABS} current={tab} />
        <div class="row">
          <Segmented<System> label="Units" value={system} options={SYSTEMS} onChange={setSystem} />
          <Theme />
        </div>
      </header>
      <Transport bench={bench}>
        <UnitPicker bench={bench} />
      </Transport>
      <main>
        <View tab={tab} bench={bench} system={system} />
        {/* These stay in the page, so that what was typed outlasts a look at another view. */}
        <div hidden={tab !== "Charging"}>{charging}</div>
        <div hidden={tab !== "Season"}>
          <SeasonView bench={bench} system={system} />
        </div>
      </main>
    </Circumstances.Provider>
  );
}

function View({ tab, ...props }: PageProps & { tab: (typeof TABS)[number] }): VNode | null {
  const { bench, system } = props;
  const { board } = bench.session;
  switch (tab) {
    case "Bench":
      return (
        <div class="bench">
          <UnitPanel {...props} />
          {bench.session instanceof LogSession ? (
            <LogSummary bench={bench} session={bench.session} />
          ) : (
            <DrivePanel {...props} />
          )}
          <TimingDiagram {...props} />
        </div>
      );
    case "Settings":
      return <SettingsPanel {...props} />;
    case "Scenarios":
      return <ScenariosView {...props} />;
    case "Charging":
    case "Season":
      return null;
  }
  if (bench.session instanceof LogSession) {
    return <Card title="This is a board's log">The Bench and Scenarios views show it.</Card>;
  }
  if (!board)
    return <Card title="The power is off">Turn it on, in the Bench view, to read the board.</Card>;
  if (tab === "History") {
    const resetFilter = (): void =>
      bench.update(() => board.controller.submit({ kind: "reset-filter" }));
    return (
      <HistoryView
        history={snapshotOf(board.controller.history)}
        system={system}
        furnace={board.firmware.status().furnace}
        onResetFilter={resetFilter}
      />
    );
  }
  const reset = (): void => bench.act({ kind: "command", command: "reset" });
  return <StatusView status={board.firmware.status()} system={system} onReset={reset} />;
}

function UnitPicker({ bench }: { bench: Bench }): VNode {
  const { settings } = bench.session;
  const { unit } = settings;
  const { run, error } = useAttempt();
  return (
    <>
      <select
        aria-label="Heat pump"
        value={unit}
        onChange={({ currentTarget }) =>
          run(() => bench.startOver([["unit", currentTarget.value]]))
        }
      >
        {unit === "none" && <option value="none">No unit</option>}
        {UNIT_NAMES.map((name) => (
          <option key={name} value={name}>
            {equipmentFor({ ...settings, unit: name }).twoStage && "Two-stage "}
            {UNITS[name].title}
          </option>
        ))}
      </select>
      <Refusal text={error} />
    </>
  );
}

function Theme(): VNode {
  const [theme, setTheme] = usePreference<string>("theme", THEMES);
  useLayoutEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
  return (
    <select
      aria-label="Theme"
      value={theme}
      onChange={({ currentTarget }) => setTheme(currentTarget.value)}
    >
      {THEMES.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
