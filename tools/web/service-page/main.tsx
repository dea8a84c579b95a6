import { render, type VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Status } from "../../../modules/model/status";
import { Circumstances } from "../views/attempt";
import { ChargingView } from "../views/charging-view";
import type { System } from "../../sim/display/format";
import { Refusal, Segmented } from "../views/parts";
import { StatusView } from "../views/status-view";
import { Tabs, useTab } from "../views/tabs";
import { ThermostatCard } from "../views/thermostat-card";
import { useBoot } from "./boot";
import { Client } from "./client";
import { Asking, HistoryPanel, SettingsPanel } from "./panels";
import { PasswordDialog, type PasswordQuestion } from "./password-dialog";
import { usePolled } from "./polled";
import { TABLES } from "./tables";
import { UpdatePanel } from "./update-panel";

const TABS = ["Status", "Settings", "History", "Charging", "Update"] as const;
const SYSTEMS = [
  ["us", "°F"],
  ["metric", "°C"],
] as const;
const STATUS_GAP_MS = 1000;
const NO_ANSWER = "The board isn't answering, so what is shown may be out of date. Still trying.";

function Page(): VNode {
  const [system, setSystem] = useSystem();
  const [client, question] = useClient();
  const status = usePolled<Status>(client, "/api/status", STATUS_GAP_MS);
  const boot = useBoot(status.value);
  const unit = TABLES.units[status.value?.unit ?? "none"];
  const tabs = TABS.filter((name) => name !== "Charging" || unit?.chargingSizes);
  const tab = useTab(tabs);
  const tripped = status.value?.state === "retry" || status.value?.state === "lockout";
  const recoveries = useEndings(status.stale) + useEndings(tripped);
  const reset = (): Promise<unknown> => client.write("POST", "/api/reset-lockout");
  return (
    <div class="page stack">
      <header class="row">
        <h1>Frostline</h1>
        <p class="muted">{unit?.title}</p>
        <Segmented<System> label="Units" value={system} options={SYSTEMS} onChange={setSystem} />
      </header>
      <Tabs names={tabs} current={tab} />
      <Refusal text={status.stale ? NO_ANSWER : ""} />
      <main class={status.stale ? "stack stale" : "stack"}>
        <Circumstances.Provider value={recoveries}>
          <div hidden={tab !== "Status"}>
            {status.value ? (
              <StatusView
                status={status.value}
                system={system}
                bootUtcMs={boot.utcMs}
                onReset={reset}
              >
                {status.value.zone && (
                  <ThermostatCard
                    zone={status.value.zone}
                    system={system}
                    onSet={(changes) => client.write("PUT", "/api/settings", changes)}
                  />
                )}
              </StatusView>
            ) : (
              <Asking />
            )}
          </div>
          <HistoryPanel
            key={boot.restarts}
            bootUtcMs={boot.utcMs}
            client={client}
            showing={tab === "History"}
            system={system}
            status={status.value}
          />
          <div hidden={tab !== "Charging"}>
            <ChargingView system={system} unit={unit} />
          </div>
          <UpdatePanel client={client} showing={tab === "Update"} status={status.value} />
          <SettingsPanel client={client} showing={tab === "Settings"} system={system} />
        </Circumstances.Provider>
      </main>
      {question && <PasswordDialog {...question} />}
    </div>
  );
}

/** How many times a trouble has ended. */
function useEndings(trouble: boolean): number {
  const seen = useRef({ trouble, endings: 0 }).current;
  if (seen.trouble && !trouble) seen.endings++;
  seen.trouble = trouble;
  return seen.endings;
}

function useClient(): [Client, PasswordQuestion | undefined] {
  const [question, setQuestion] = useState<PasswordQuestion>();
  const ask = (refusal: string): Promise<string | undefined> =>
    new Promise<string | undefined>((answer) => setQuestion({ refusal, answer })).finally(() =>
      setQuestion(undefined),
    );
  return [useMemo(() => new Client(ask), []), question];
}

/** The browser remembers the choice, unless it has been told to store nothing. */
function useSystem(): [System, (system: System) => void] {
  const stored = (): System => (storage()?.getItem("system") === "metric" ? "metric" : "us");
  const [system, setSystem] = useState(stored);
  function choose(chosen: System): void {
    setSystem(chosen);
    storage()?.setItem("system", chosen);
  }
  return [system, choose];
}

function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

render(<Page />, document.body);
