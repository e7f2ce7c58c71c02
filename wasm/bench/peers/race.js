// Runs in the browser: times one peer on one experiment, by each of its routes.

/** @typedef {import("./model.js").Experiment} Experiment */
/** @typedef {{step(): void, loss?(): number}} Learner A learner without Adam gives no loss to compare. */
/** @typedef {(experiment: Experiment) => Learner | undefined} Route Undefined if it cannot train the network. */
/** @typedef {{route: string, rate: number, loss?: number}} Timed Steps per second, and the loss after checkSteps. */
/** @typedef {{rounds: number, seconds: number, checkSteps: number}} Rules */

/**
 * @param {string} peer The name of a module in this folder.
 * @param {Experiment} experiment
 * @param {Rules} rules
 * @returns {Promise<Timed[]>}
 */
export async function race(peer, experiment, { rounds, seconds, checkSteps }) {
  /** @type {{routes: Record<string, Route>}} */
  const { routes } = await import(`./${peer}.js`);
  return Object.entries(routes).flatMap(([route, start]) => {
    const learner = start(experiment);
    if (!learner) return [];
    for (let step = 0; step < checkSteps; step++) learner.step();
    const loss = learner.loss?.();
    const [, ...rates] = Array.from({ length: rounds + 1 }, () => stepsPerSecond(learner, seconds));
    return [{ route, rate: Math.max(...rates), loss }];
  });
}

/** @type {(learner: Learner, seconds: number) => number} */
function stepsPerSecond(learner, seconds) {
  const start = performance.now();
  for (let steps = 1; ; steps++) {
    learner.step();
    const spent = (performance.now() - start) / 1000;
    if (spent >= seconds) return steps / spent;
  }
}
