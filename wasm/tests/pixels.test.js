import { test } from "node:test";
import { dragFingers, dragMouse, eventually, openLab, pointIn, untilDone } from "./harness/lab.js";
import { rolePixels } from "./harness/plots.js";

for (const [screen, press] of /** @type {const} */ ([
  ["desktop", "click"],
  ["tablet", "tap"],
])) {
  test(`pixels loses its wrong marks, and judges a drawing, driven by ${press}`, async (t) => {
    const page = await openLab(t, "lesson=pixels&autoplay=0&speed=max", { screen });
    const grid = page.locator('[data-plot="images"]');
    const wrongAtFirst = await eventually("images marked wrong", async () => {
      const count = await rolePixels(grid, "bad");
      return count > 1000 && count;
    });
    await page.locator("#play")[press]();
    await untilDone(page);
    await eventually("few wrong marks", async () => (await rolePixels(grid, "bad")) < wrongAtFirst / 4);

    await page.locator("#scene-draw")[press]();
    await untilDone(page);
    const pad = page.locator('[data-plot="pad"]');
    const body = pad.locator(".plot-body");
    for (const [verdict, from, to] of /** @type {const} */ ([
      ["horizontal", [0.29, 0.4], [0.52, 0.4]],
      ["vertical", [0.4, 0.35], [0.4, 0.57]],
    ])) {
      const stroke = [await pointIn(body, ...from), await pointIn(body, ...to)];
      await (press === "tap" ? dragFingers(page, [stroke]) : dragMouse(page, stroke));
      await eventually(verdict, async () => (await pad.locator(".plot-summary").textContent())?.includes(verdict), 15);
    }
  });
}
