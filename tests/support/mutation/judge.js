// The verdict on one mutant, alone. Each test passes without it just before it is tried with it.

/** A mutant hangs when its tests so far have taken this much longer than they do without it. */
const HANG = { times: 20, plusMs: 3000 };

/** Processor time, so that a busy machine can't make a hang. */
function timed(work) {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  return { result, ms: (user + system) / 1000 };
}

/** A run can be stopped only by the clock, so one that had too little of the processor is repeated. */
function runWithin(allowedMs, run) {
  for (let limitMs = 1.5 * allowedMs; ; limitMs *= 2) {
    const { result: trouble, ms } = timed(() => run(limitMs));
    if (trouble?.kind !== "late" || ms >= allowedMs) return { trouble, ms };
  }
}

/** Gives Stryker's result for a mutant. */
export function judge(suite, id, tests) {
  let allowedMs = HANG.plusMs;
  let nrOfTests = 0;
  for (const test of tests) {
    nrOfTests++;
    allowedMs = Math.max(allowedMs, 1) + HANG.times * timed(() => suite.refreshFor(test)).ms;
    const { trouble, ms } = runWithin(allowedMs, (limitMs) => suite.run(test, [id], limitMs));
    allowedMs -= ms;
    if (!trouble) continue;
    const { kind, message } = trouble;
    if (kind === "unloadable") return { status: "error", errorMessage: message };
    if (kind === "late") return { status: "timeout", reason: `"${test.name}" hangs` };
    return { status: "killed", killedBy: [test.id], failureMessage: message, nrOfTests };
  }
  return { status: "survived", nrOfTests };
}
