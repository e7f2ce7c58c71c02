// The lab in a frame on someone else's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  countResources,
  coursePage,
  eventually,
  frameOf,
  iframe,
  openHost,
  openTab,
  resources,
  state,
  untilDrawn,
  untilMessage,
  untilReady,
  untilStep,
} from "./harness/lab.js";

/**
 * Opens a course page on another site than the lab's.
 * @param {import("node:test").TestContext} t
 * @param {(lab: string) => string} body Is given the lab's address, ready for more of the query.
 * @param {{headers?: Record<string, string>, expectErrors?: RegExp}} [options]
 */
async function openCourse(t, body, { headers, expectErrors } = {}) {
  const lab = await openHost(t, { headers });
  const course = await openHost(t, { pages: { "index.html": coursePage(body(`${lab.url}index.html?embed=1`)) } });
  const page = await openTab(t, { expectErrors });
  await page.addInitScript(countResources);
  await page.goto(course.otherSiteUrl);
  return { page, frame: await frameOf(page), lab };
}

test("a cross-origin frame waits, fits, and obeys its parent alone", async (t) => {
  const { page, frame } = await openCourse(t, (lab) => `${iframe(lab)}<iframe srcdoc="a neighbour"></iframe>`);
  /** @param {unknown} order */
  const send = (order) => page.evaluate((order) => frames[0].postMessage(order, "*"), order);
  await untilMessage(page, { subject: "approxlab.ready", lesson: "fit" });
  assert.ok((await untilMessage(page, { subject: "lti.frameResize" })).height >= 500);
  const room = await frame.evaluate(() => [
    document.documentElement.scrollWidth,
    document.documentElement.scrollHeight,
  ]);
  assert.deepEqual(room, [700, 500]);

  await (await frameOf(page, 1)).evaluate(() => parent.frames[0].postMessage({ subject: "approxlab.play" }, "*"));
  for (const noise of [null, "hello", 7, [], { subject: 3 }]) await send(noise);
  await send({ subject: "approxlab.set", settings: { width: 1e9 } });
  await untilMessage(page, { subject: "approxlab.error", field: "width", code: "json.range" });
  await send({ subject: "approxlab.set", settings: { target: "x+".repeat(20_000) } });
  await untilMessage(page, { subject: "approxlab.error", code: "embed.long" });
  const { step, running } = await state(frame);
  assert.deepEqual({ step, running }, { step: 0, running: false });

  await send({ subject: "approxlab.set", settings: { width: 8, seed: 5 } });
  await eventually("the settings in the address", () => /width=8\b.*seed=5/.test(frame.url()));
  await send({ subject: "approxlab.play" });
  await untilMessage(page, { subject: "approxlab.progress", running: true });
  await untilStep(frame, 5);
  await untilDrawn(frame);
  await send({ subject: "approxlab.pause" });
  await eventually("a pause", async () => !(await state(frame)).running);
});

test("a frame starts when seen, lets go when away, and carries on when back", async (t) => {
  const gap = '<div style="height:4000px"></div>';
  const { page, frame, lab } = await openCourse(t, (lab) => gap + iframe(`${lab}&autoplay=1&speed=slow`));
  await frame.locator("#loading").waitFor();
  await page.waitForTimeout(300);
  assert.ok(!lab.sent.some(({ name }) => name.includes("program")), "an unseen frame fetched the program");

  await page.locator("iframe").scrollIntoViewIfNeeded();
  await untilReady(frame);
  await untilStep(frame, 2);
  await untilDrawn(frame);
  const held = await resources(frame);
  assert.ok(held.contexts === 1 && held.workers > 0, JSON.stringify(held));

  await page.evaluate(() => scrollTo(0, 0));
  await eventually("the release", async () => Object.values(await resources(frame)).every((count) => count === 0));
  const { step } = await state(frame);
  await page.waitForTimeout(300);
  assert.equal((await state(frame)).step, step);
  assert.ok(step >= 2);

  await page.locator("iframe").scrollIntoViewIfNeeded();
  await untilStep(frame, step + 1);
  await untilDrawn(frame);
});

test("a sandboxed frame trains in a worker, though its host sends no CORS header", async (t) => {
  const { frame } = await openCourse(t, (lab) => iframe(`${lab}&autoplay=1`, 'sandbox="allow-scripts"'));
  await untilReady(frame);
  await untilStep(frame, 10);
  await untilDrawn(frame);
  assert.ok((await resources(frame)).workers > 0);
});

test("a strict policy that forbids workers still trains", async (t) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; worker-src 'none'";
  const { frame } = await openCourse(t, (lab) => iframe(`${lab}&autoplay=1`), {
    headers: { "Content-Security-Policy": policy },
    expectErrors: /worker-src/,
  });
  await untilReady(frame);
  await untilStep(frame, 10);
  await untilDrawn(frame);
  assert.equal((await resources(frame)).workers, 0);
});
