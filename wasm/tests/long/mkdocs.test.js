// A real MkDocs site with twelve embeds on one page, read from end to end on a tablet.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runIn, scratchFolder, unzip } from "../harness/commands.js";
import * as lab from "../harness/lab.js";
import { need } from "../harness/programs.js";

const lessons = "fit step bumps epsilon creases towers spectral-bias composite memorise pixels waves fit".split(" ");

/** @param {string} folder */
function buildCourse(folder) {
  mkdirSync(join(folder, "docs"));
  unzip("approxlab.zip", join(folder, "docs/lab"));
  const sections = lessons.map((id) => {
    const frame = `<iframe src="lab/index.html?lesson=${id}&amp;embed=1&amp;autoplay=1" title="${id}" width="100%" height="500" loading="lazy" style="border:0"></iframe>`;
    return `## ${id}\n\n${"Some notes on this week's reading. ".repeat(12)}\n\n${frame}\n`;
  });
  writeFileSync(join(folder, "docs/index.md"), `# Course\n\n${sections.join("\n")}`);
  writeFileSync(
    join(folder, "mkdocs.yml"),
    "site_name: Course\ntheme: {name: mkdocs, highlightjs: false}\nplugins: []\n",
  );
  runIn(folder, need("mkdocs"), "build", "--quiet");
  return join(folder, "site");
}

/**
 * Swipes upward from the lowest point of the screen that does not take a touch for itself.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<boolean>} Whether the swipe began on a plot.
 */
async function swipe(page) {
  const start = await page.evaluate(async () => {
    const x = innerWidth / 3;
    const under = async (x, y) => {
      const element = document.elementFromPoint(x, y);
      if (!(element instanceof HTMLIFrameElement)) return element;
      while (!element.contentWindow.approxlab?.state) await new Promise(requestAnimationFrame);
      const { left, top } = element.getBoundingClientRect();
      return element.contentDocument.elementFromPoint(x - left, y - top);
    };
    // The browser gives a touch to any control within a fingertip of it.
    const around = [-24, 0, 24];
    for (let y = innerHeight - 40; ; y -= 30) {
      const touched = await Promise.all(around.flatMap((dx) => around.map((dy) => under(x + dx, y + dy))));
      if (!touched.some((element) => element?.closest("[data-grabs-touch], button, input, select, [role=slider]"))) {
        return { x, y, onPlot: Boolean(touched[4]?.closest("[data-plot]")) };
      }
    }
  });
  const before = await page.evaluate(() => scrollY);
  await lab.dragFingers(page, [[start, { x: start.x, y: start.y - 150 }, { x: start.x, y: start.y - 300 }]]);
  await lab.eventually(`a swipe from ${JSON.stringify(start)} to scroll`, () =>
    page.evaluate((y) => scrollY > y, before),
  );
  return start.onPlot;
}

test("twelve embeds scroll by touch, each draws, and none reloads or hoards a context", async (t) => {
  const host = await lab.openHost(t, { dir: buildCourse(scratchFolder(t)) });
  const page = await lab.openTab(t, { screen: "tablet", expectErrors: /Failed to load resource/ });
  await page.addInitScript(lab.countResources);
  await page.goto(host.url);
  const atEnd = () => page.evaluate(() => scrollY + innerHeight >= document.documentElement.scrollHeight - 2);

  let swipesOnPlots = 0;
  for (const index of lessons.keys()) {
    const element = page.locator("iframe").nth(index);
    while (
      !(await atEnd()) &&
      (await element.evaluate((frame) => frame.getBoundingClientRect().bottom > innerHeight))
    ) {
      swipesOnPlots += Number(await swipe(page));
    }
    const frame = await lab.frameOf(page, index);
    await lab.untilReady(frame);
    await lab.untilDrawn(frame);
    await lab.eventually("the frames left behind to let go", async () => {
      const started = await Promise.all(lessons.slice(0, index + 1).map((_, i) => lab.frameOf(page, i)));
      const held = await Promise.all(started.map(lab.resources));
      return held.filter(({ contexts, workers }) => contexts + workers > 0).length <= 3;
    });
  }
  assert.ok(swipesOnPlots > 0, "no swipe began on a plot");

  await page.locator("iframe").first().scrollIntoViewIfNeeded();
  await lab.untilDrawn(await lab.frameOf(page));
  const pageLoads = host.sent.filter(({ name }) => name.endsWith("index.html"));
  assert.equal(pageLoads.length, 1 + lessons.length);
});
