import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { terminalName } from "../../../../../hosts/esp32/wiring/terminals";
import type { Wire } from "../../../../../hosts/esp32/wiring/validator";
import { messageOf } from "../../../../../modules/base/input-error";
import { SECOND_MS } from "../../../../../modules/base/timeline";
import { unitNamed } from "../../../../../modules/control/units/table";
import type { Output, Signal } from "../../../../../modules/model/signals";
import { roleOf } from "../../../../ship/boards/roles";
import { capitalised } from "../../../../sim/display/format";
import { MustWait, useAttempt } from "../../../views/attempt";
import { ActionButton, Card, Lamp, Refusal } from "../../../views/parts";
import type { Board } from "../board";
import { basisOf, type Check, judge } from "../checks";
import { FindingRow } from "../finding-row";
import { relayFindings } from "../findings";
import { relaysOf } from "../fitted";
import type { Job } from "../job";
import { countOf, endTestMode, pause, type Step, type StepProps, useWatch } from "../step";

export const PROVE: Step = {
  name: "relays",
  title: "Prove the relays",
  View: ProveStep,
  needsUnit: true,
  practice: ["skip 5min", "relays"],
  progress: (props) => countOf(relayFindings(props)),
};

function ProveStep(props: StepProps & { next(): void }): VNode {
  const { job, board, record, next } = props;
  /** The relays whose proof has run, and of which someone must say what they did. */
  const [asking, setAsking] = useState<readonly string[]>([]);
  const [doing, setDoing] = useState("");
  const [tried, setTried] = useState<Signal>();
  /** Whether each Yes leads on to the next proof. */
  const [inTurn, setInTurn] = useState(false);
  const { run, busy, error } = useAttempt();
  const findings = relayFindings(props);
  const unproved = findings.filter(({ mark }) => mark !== "passed").map(({ wire }) => wire);
  // A proof says nothing of a relay whose settings have changed since.
  const keyOf = (wire: Wire): string => `${wire.signal} ${basisOf(board, wire)}`;
  useWatch(() => job.watch("status"));

  function prove(wire: Wire): void {
    const { signal } = wire;
    setAsking([]);
    setTried(signal);
    void run(async () => {
      setDoing(await begin(job, signal));
      await waitForEnd(job).finally(() => setDoing(""));
      // One start shows both of the compressor's relays, which spares a second rest.
      const also = relaysOf(board).filter(
        (other) => signal === "compressorHigh" && other.signal === "compressor",
      );
      setAsking([wire, ...also].map(keyOf));
    });
  }

  function followerOf(wire: Wire): Wire | undefined {
    return inTurn && asking.length === 1 ? unproved.find((other) => other !== wire) : undefined;
  }

  function answer(wire: Wire, verdict: Check["verdict"]): void {
    judge(record.checks, board, wire, verdict);
    job.changed();
    setAsking(asking.filter((key) => key !== keyOf(wire)));
    const follower = followerOf(wire);
    if (verdict === "wrong") setInTurn(false);
    else if (follower) prove(follower);
    else if (inTurn && asking.length === 1) next();
  }

  function start(wire: Wire, goOn: boolean): void {
    setInTurn(goOn);
    prove(wire);
  }

  const all = unproved.length > 0 && (
    <button class="primary" disabled={busy} onClick={() => start(unproved[0], true)}>
      Prove each in turn
    </button>
  );
  // It would cost the compressor's proof a five-minute wait.
  const mustWait = ({ signal }: Wire): boolean =>
    board.status.furnace &&
    signal.startsWith("heat") &&
    findings.some(({ wire, mark }) => wire.signal === "compressor" && mark === "unchecked");

  return (
    <>
      <p class="message warn">
        Each proof runs whatever is wired to that relay. Keep clear of the fans. To start nothing,
        take a wire off the contactor's coil, and watch that wire with a meter.
      </p>
      <Card title="Close each relay, and say what it did" tools={all}>
        <p class="muted">
          Turn the thermostat off. A safety or a call ends a proof at once. The compressor needs
          five minutes of rest before its proof, and takes five after it.
          {board.status.furnace && " The furnace's proof begins that rest again, so it comes last."}
        </p>
        <ul class="rows checklist relays">
          {findings.map((finding) => {
            const { wire } = finding;
            const asked = asking.includes(keyOf(wire));
            const closed = isClosed(board, wire);
            const now = <Lamp on={closed}>{closed ? "closed" : "open"}</Lamp>;
            const follower = followerOf(wire);
            return (
              <FindingRow key={wire.signal} board={board} finding={finding} now={now}>
                <button
                  aria-label={`Prove ${wire.signal}`}
                  disabled={busy || mustWait(wire)}
                  onClick={() => start(wire, false)}
                >
                  Prove
                </button>
                {asked && (
                  <div class="message info row">
                    <p>{questionOn(board, wire)}</p>
                    <button class="primary" onClick={() => answer(wire, "proved")}>
                      Yes{follower && `, now ${follower.signal}`}
                    </button>
                    <button onClick={() => answer(wire, "wrong")}>No</button>
                  </div>
                )}
                {finding.mark === "failed" && !asked && (
                  <p class="message bad">
                    Trace the wire from {terminalName(board.wiring.map, wire.pin)}, and check that R
                    reaches that relay's common terminal.
                  </p>
                )}
                {tried === wire.signal && <Refusal text={capitalised(error)} />}
              </FindingRow>
            );
          })}
        </ul>
      </Card>
      {doing ? (
        <div class="card save-bar row" role="status">
          <p>{doing}</p>
          <ActionButton onAction={() => job.tell("prove off")}>Stop</ActionButton>
        </div>
      ) : (
        <p class="muted">{board.status.summary}</p>
      )}
    </>
  );
}

function isClosed({ status: { outputs } }: Board, { signal }: Wire): boolean {
  return Boolean(signal === "fanLow" ? outputs.fan && !outputs.fanHigh : outputs[signal as Output]);
}

function questionOn({ wiring, settings }: Board, { signal, pin }: Wire): string {
  const role = roleOf(signal, settings).replace(/^[A-Z](?=[a-z])/, (it) => it.toLowerCase());
  const question = `Did ${terminalName(wiring.map, pin)} switch the ${role}`;
  const stated = unitNamed(settings.unit)?.required?.includes("valveOutput");
  if (signal !== "valve" || !stated) return `${question}?`;
  return `${question}, and does the unit's diagram have it energised in ${settings.valveOutput}?`;
}

async function begin(job: Job, signal: string): Promise<string> {
  await job.watch("status");
  await endTestMode(job);
  try {
    return (await job.tell(`prove ${signal}`)).join(" ");
  } catch (error) {
    const [, minutes, seconds] = /try again in (\d+):(\d+)/.exec(messageOf(error)) ?? [];
    if (!minutes) throw error;
    throw new MustWait(messageOf(error), (60 * Number(minutes) + Number(seconds)) * SECOND_MS);
  }
}

async function waitForEnd(job: Job): Promise<void> {
  for (;;) {
    const [report] = await job.ask("prove");
    if (report.endsWith("ran its full time.")) return;
    if (report.startsWith("Nothing")) throw new Error("the board restarted; check its supply");
    if (!report.startsWith("Proving")) throw new Error(report);
    await pause();
  }
}
