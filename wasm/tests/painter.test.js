// The canvas: when it is painted, and what it survives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { changedPixels, eventually, openLab, state } from "./harness/lab.js";
import { drawing, paintedFrames, rolePixels, untilDrawn } from "./harness/plots.js";

test("the painter", async (t) => {
  const page = await openLab(t, "lesson=step&scene=bump", { screen: "landscape" });
  const plot = page.locator("[data-plot]").first();
  const canvas = page.locator(".plot-canvas");
  const loseContext = () =>
    canvas.evaluate((/** @type {HTMLCanvasElement} */ canvas) =>
      canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext(),
    );
  /** @param {import("playwright-core").ElementHandle | null} old */
  const untilGone = (old) => page.waitForFunction((canvas) => !canvas?.isConnected, old, { polling: 50 });
  await untilDrawn(plot, "built");

  await t.test("rests while nothing changes", async () => {
    const before = await paintedFrames(page);
    await page.waitForTimeout(600);
    assert.equal(await paintedFrames(page), before);
  });

  await t.test("paints a change in the very next frame", async () => {
    const frames = await page.locator('.plot-handle[data-moves="y"]').evaluate(async (handle) => {
      const { painted } = Object(handle.closest(".plot-stage"));
      const before = painted.frames;
      handle.dispatchEvent(new KeyboardEvent("keydown", { key: "PageUp", bubbles: true }));
      await new Promise(requestAnimationFrame);
      return painted.frames - before;
    });
    assert.equal(frames, 1);
  });

  await t.test("draws the same picture after its context is lost, with no reload", async () => {
    const [before, { knobs }, old] = [await drawing(plot), await state(page), await canvas.elementHandle()];
    await loseContext();
    await untilGone(old);
    await eventually("the same picture", async () => changedPixels(before, await drawing(plot)) === 0);
    assert.deepEqual((await state(page)).knobs, knobs);
  });

  await t.test("stops restarting if losses go on, until the visitor acts", async () => {
    await page.evaluate(() => {
      const getContext = HTMLCanvasElement.prototype.getContext;
      const refusals = { count: 0, end: () => Object.assign(HTMLCanvasElement.prototype, { getContext }) };
      Object.assign(HTMLCanvasElement.prototype, { getContext: () => void refusals.count++ });
      Object.assign(window, { refusals });
      // Without the delays, a loop would show at once.
      Object.assign(window, {
        setTimeout: (/** @type {() => void} */ run) => queueMicrotask(run),
        clock: window.setTimeout,
      });
      Object(document.querySelector(".plot-canvas")).dispatchEvent(new Event("webglcontextlost"));
    });
    const tries = await page.evaluate(() => {
      const { refusals, clock } = Object(window);
      Object.assign(window, { setTimeout: clock });
      refusals.end();
      return refusals.count;
    });
    assert.ok(tries >= 1 && tries <= 3, `${tries} tries`);
    assert.equal(await canvas.count(), 0);
    await page.keyboard.press("Shift");
    await untilDrawn(plot, "built");
  });

  await t.test("follows the dark scheme", async () => {
    await page.emulateMedia({ colorScheme: "dark" });
    await untilDrawn(plot, "built");
    assert.ok((await rolePixels(plot, "target")) > 100);
  });

  await t.test("follows a rotation", async () => {
    const { knobs } = await state(page);
    await page.setViewportSize({ width: 768, height: 1024 });
    await untilDrawn(plot, "built");
    const [drawn, stage] = [await canvas.boundingBox(), await page.locator(".plot-stage").boundingBox()];
    assert.ok(drawn && stage && Math.abs(drawn.width - stage.width) + Math.abs(drawn.height - stage.height) < 2);
    assert.deepEqual((await state(page)).knobs, knobs);
  });

  await t.test("has a pixel for each of the screen's when the ratio changes", async () => {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Emulation.setDeviceMetricsOverride", {
      width: 760, // an emulated ratio is announced only along with a new size
      height: 1024,
      deviceScaleFactor: 2.5,
      mobile: true,
    });
    await eventually("a sharper canvas", () =>
      canvas.evaluate(
        (/** @type {HTMLCanvasElement} */ canvas) =>
          Math.abs(canvas.width / canvas.getBoundingClientRect().width - 2.5) < 0.001,
      ),
    );
  });
});
