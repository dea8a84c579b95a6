// The verdict on one mutant, alone. Each test passes without it just before it is tried with it.

/** A mutant hangs when one test, or all so far, take this much longer than they do without it. */
const HANG = { times: 3, plusOneMs: 5000, plusAllMs: 15_000 };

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
  let spareMs = HANG.plusAllMs;
  let nrOfTests = 0;
  for (const test of tests) {
    nrOfTests++;
    const ownMs = HANG.times * timed(() => suite.refreshFor(test)).ms;
    const allowedMs = ownMs + Math.max(1, Math.min(spareMs, HANG.plusOneMs));
    const { trouble, ms } = runWithin(allowedMs, (limitMs) => suite.run(test, [id], limitMs));
    spareMs += ownMs - ms;
    if (!trouble) continue;
    const { kind, message } = trouble;
    if (kind === "unloadable") return { status: "error", errorMessage: message };
    if (kind === "late") return { status: "timeout", reason: `"${test.name}" hangs` };
    return { status: "killed", killedBy: [test.id], failureMessage: message, nrOfTests };
  }
  return { status: "survived", nrOfTests };
}
