// Times each scene flat out: to its first result, to its end, and the longest that a tap would have had to wait.
// Arguments name lessons or scenes. ENGINE is chromium, firefox or webkit; SLOWDOWN slows Chromium's page.
import { follow, scenesOf } from "../tests/harness/course.js";
import { engines } from "../tests/harness/engines.js";
import { serve } from "../tests/harness/server.js";
import { eventually } from "../tests/harness/waits.js";

/** Runs in the page, once the scene is open. */
async function watch() {
  const start = performance.now();
  let [last, first, stall] = [start, 0, 0];
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 10));
    const [now, state] = [performance.now(), window.approxlab.state()];
    [last, stall] = [now, Math.max(stall, now - last - 10)];
    if (state.step > 0 || state.finished > 0) first ||= now - start;
    if (state.done) return { first: first || now - start, whole: now - start, stall };
  }
}

const name = /** @type {keyof typeof engines} */ (process.env.ENGINE ?? "chromium");
const [host, engine] = await Promise.all([serve(), engines[name](Number(process.env.SLOWDOWN ?? 1))]);
try {
  await engine.goto(`${host.url}index.html?speed=max`);
  await eventually("the landing lesson to end", () => engine.evaluate("window.approxlab?.state?.().done"));
  console.log(`${name}. Targets: a first result within 1 s, and the end within 20 s.\n`);
  console.log("| Scene | First result, s | End, s | Longest stall, ms |\n|---|---|---|---|");
  for (const scene of scenesOf(process.argv.slice(2))) {
    const query = JSON.stringify(`${scene.query}&autoplay=1&speed=max`);
    const { first, whole, stall } = await engine.evaluate(`((${follow})(${query}), (${watch})())`);
    console.log(
      `| ${scene.name} | ${(first / 1000).toFixed(2)} | ${(whole / 1000).toFixed(1)} | ${Math.round(stall)} |`,
    );
  }
} finally {
  await engine.close();
  host.close();
}
