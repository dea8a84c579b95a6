import type { VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { messageOf } from "../../../modules/base/input-error";
import { meaningOf } from "../../../modules/model/history";
import { SENSORS } from "../../../modules/model/sensors/table";
import type { Status } from "../../../modules/model/status";
import { LOCKOUTS_PATH, LOG_PATH } from "../../../modules/services/http/limits";
import { FILE_SUFFIX, KEPT_LOCKOUTS } from "../../../modules/services/recorder/format";
import { type LeadUp, leadUpsOf } from "../../sim/log/lead-up";
import { readLog } from "../../sim/log/log";
import { Circumstances } from "../views/attempt";
import { download } from "../views/download";
import { capitalised, dateText, type System } from "../../sim/display/format";
import { LeadUpChart } from "../views/lead-up-chart";
import { ActionButton, Card } from "../views/parts";
import type { Client } from "./client";

/** A lockout reaches the flash within this long. */
const WRITTEN_MS = 1000;
const RETRY_MS = 5000;

interface LogProps {
  readonly client: Client;
  readonly status: Status | undefined;
  readonly showing: boolean;
  readonly system: System;
}

/** Saves the recorder's log, and draws what it keeps of the last lockouts. */
export function LogCard({ client, status, showing, system }: LogProps): VNode {
  const [leadUps, setLeadUps] = useState<LeadUp[] | string>();
  const lockedOut = status?.state === "lockout";
  const circumstances = useContext(Circumstances);
  useEffect(() => {
    if (!showing) return;
    let current = true;
    const refresh = async (): Promise<void> => {
      // Only a press of a button asks for the password.
      if (!client.hasPassword) return setLeadUps(undefined);
      try {
        const found = await fetchLeadUps(client);
        if (current) setLeadUps(found);
      } catch (error) {
        if (!current) return;
        setLeadUps(capitalised(messageOf(error)));
        timer = setTimeout(refresh, RETRY_MS);
      }
    };
    let timer = setTimeout(refresh, lockedOut ? WRITTEN_MS : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [showing, lockedOut, circumstances]);

  async function show(): Promise<void> {
    setLeadUps(await fetchLeadUps(client));
  }

  async function save(): Promise<void> {
    const bytes = await client.download(LOG_PATH);
    readLog(bytes, "The log");
    download(`${location.hostname}-${new Date().toISOString().slice(0, 10)}${FILE_SUFFIX}`, bytes);
  }

  const sensors = SENSORS.filter(({ name }) => status?.sensors[name] !== undefined);
  return (
    <Card
      title="Before each lockout"
      tools={<ActionButton onAction={save}>Save the log</ActionButton>}
    >
      {leadUps === undefined && (
        <>
          <p class="muted">
            The log shows when the building is occupied, so it needs the password.
          </p>
          <ActionButton onAction={show}>Show the lockouts</ActionButton>
        </>
      )}
      {typeof leadUps === "string" ? (
        <p class="muted">{leadUps}</p>
      ) : (
        leadUps?.map((leadUp, index) => (
          <figure key={index}>
            <figcaption>
              <b>{capitalised(meaningOf(leadUp.lockout.cause).title)}</b>{" "}
              <span class="muted">
                {leadUp.utcMs ? dateText(leadUp.utcMs) : index ? "an earlier one" : "the latest"}
              </span>
            </figcaption>
            <LeadUpChart leadUp={leadUp} sensors={sensors} system={system} />
          </figure>
        ))
      )}
      <p class="muted">
        A bar is on or closed, and dashes mark the trips. The workbench and{" "}
        <code>frostline run</code> replay a saved log, with the reason for each change.
      </p>
    </Card>
  );
}

async function fetchLeadUps(client: Client): Promise<LeadUp[] | string> {
  const log = readLog(await client.download(LOCKOUTS_PATH), "the log");
  const found = leadUpsOf(log, KEPT_LOCKOUTS);
  return found.length > 0 ? found : "The log holds no lockout.";
}
