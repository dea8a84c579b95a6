// A Stryker runner for synchronous jest tests. Jest takes longer to start than most mutants take
// to kill, so this bundles the tests once and calls them in Stryker's own processes.
// Its dry run also sifts the mutants, and reports as a mutant's coverage only the tests that
// the sifting chose for it. Stryker then has each mutant judged alone by those.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { declareClassPlugin, PluginKind } from "@stryker-mutator/api/plugin";
import { TestStatus } from "@stryker-mutator/api/test-runner";
import { bundle, mutantsIn } from "./bundle.js";
import { judge } from "./judge.js";
import { groupsOf, isDone, suspectOf } from "./sift.js";
import { Suite, survey } from "./suite.js";

class InProcessRunner {
  static inject = ["options", "logger"];

  constructor(options, log) {
    this.files = options.inProcess.files;
    this.threads = options.concurrency;
    this.log = log;
  }

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    this.code = await bundle(this.files);
    this.mutants = mutantsIn(this.code);
    const { tests, statics, measure } = survey(this.code);
    this.tests = new Map(tests.map((test) => [test.id, test]));
    this.measure = measure;
    this.suite = new Suite(this.code, this.mutants, statics);
  }

  async dryRun() {
    const measured = [...this.tests.values()].map(this.measure).sort((a, b) => a.ms - b.ms);
    const tests = measured.map(({ id, name, ms, trouble }) => ({
      id,
      name,
      timeSpentMs: ms,
      status: trouble ? TestStatus.Failed : TestStatus.Success,
      failureMessage: trouble?.message,
    }));
    if (measured.some(({ trouble }) => trouble)) return { status: "complete", tests };
    // Stryker keeps this order, so the quickest tests are tried first.
    const perTest = Object.fromEntries(measured.map(({ id }) => [id, {}]));
    for (const { id, judges } of await this.siftAll(measured)) {
      for (const at of judges) perTest[measured[at].id][id] = 1;
    }
    return { status: "complete", tests, mutantCoverage: { static: {}, perTest } };
  }

  async siftAll(measured) {
    const tests = measured.map(({ file, index, name, ms }) => ({ file, index, name, ms }));
    const workerData = { code: this.code, tests, statics: this.suite.statics };
    const script = new URL("sift-thread.js", import.meta.url);
    const workers = Array.from({ length: this.threads }, () => new Worker(script, { workerData }));
    const done = [];
    let owing = this.mutants.map((id) => suspectOf(id, measured));
    while (owing.length > 0) {
      const groups = groupsOf(owing);
      owing = [];
      const work = async (worker) => {
        while (groups.length > 0) {
          worker.postMessage(groups.pop());
          const [sifted] = await once(worker, "message");
          for (const suspect of sifted) (isDone(suspect) ? done : owing).push(suspect);
          this.log.info(`Sifted ${done.length} of ${this.mutants.length} mutants`);
        }
      };
      await Promise.all(workers.map(work));
    }
    await Promise.all(workers.map((worker) => worker.terminate()));
    return done;
  }

  async mutantRun({ activeMutant, testFilter }) {
    const tests = testFilter.map((id) => this.tests.get(id));
    return judge(this.suite, Number(activeMutant.id), tests);
  }
}

export const strykerPlugins = [
  declareClassPlugin(PluginKind.TestRunner, "in-process", InProcessRunner),
];

export const strykerValidationSchema = { properties: { inProcess: { type: "object" } } };
