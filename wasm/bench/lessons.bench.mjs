// Times each scene flat out, from Play: to its first result, to its end, and the longest that a tap would have had to wait.
// Arguments name lessons or scenes.
import { follow, scenesOf } from "../tests/harness/course.js";
import { inChosenEngine } from "./engine.js";

/** Runs in the page, once the scene is open. */
async function watch() {
  const start = performance.now();
  if (!window.approxlab.state().done) window.approxlab.play();
  let [last, first, stall] = [start, 0, 0];
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 10));
    const [now, state] = [performance.now(), window.approxlab.state()];
    [last, stall] = [now, Math.max(stall, now - last - 10)];
    if (state.step > 0 || state.finished > 0) first ||= now - start;
    if (state.done) return { first: first || now - start, whole: now - start, stall };
  }
}

await inChosenEngine(async (lab) => {
  await lab.open("speed=max");
  await lab.call(watch); // so that the workers have started
  console.log("Targets: a first result within 1 s, and the end within 20 s.\n");
  console.log("| Scene | First result, s | End, s | Longest stall, ms |\n|---|---|---|---|");
  for (const scene of scenesOf(process.argv.slice(2))) {
    await lab.call(follow, `${scene.query}&autoplay=0&speed=max`);
    const { first, whole, stall } = await lab.call(watch);
    console.log(
      `| ${scene.name} | ${(first / 1000).toFixed(2)} | ${(whole / 1000).toFixed(1)} | ${Math.round(stall)} |`,
    );
  }
});
