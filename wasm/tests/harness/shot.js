// Takes screenshots of the built site, all in one launch of the browser.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium, newTab, screens } from "./browser.js";
import { root, serve } from "./server.js";
import { state, untilDone, untilReady, untilStep } from "./waits.js";

const usage = `./build.sh shot [OPTIONS] QUERY...     such as: shot --screen desktop,phone 'lesson=fit&lang=zh-Hant'
  --screen LIST   of ${Object.keys(screens).join(", ")}; embed adds embed=1&autoplay=1
  --dark          the dark colour scheme
  --step N|done   first wait for that step, or for training to end
  --click CSS     then click this element (may be repeated)
  --wait MS       then wait this long (800)
  --full          the whole page, not only the first screen
  --scale N       device pixel ratio (1)
  --out DIR       where the pictures go (.cache/shots)`;

const { values: options, positionals: queries } = parseArgs({
  allowPositionals: true,
  options: {
    screen: { type: "string", default: "desktop" },
    dark: { type: "boolean" },
    step: { type: "string" },
    click: { type: "string", multiple: true, default: [] },
    wait: { type: "string", default: "800" },
    full: { type: "boolean" },
    scale: { type: "string", default: "1" },
    out: { type: "string", default: join(root, ".cache/shots") },
    help: { type: "boolean" },
  },
});
if (options.help || queries.length === 0) {
  console.log(usage);
  process.exit();
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} address
 */
async function prepare(page, address) {
  await page.goto(address);
  await untilReady(page);
  if (options.step) await (options.step === "done" ? untilDone(page) : untilStep(page, Number(options.step)));
  for (const selector of options.click) await page.locator(selector).first().click();
  await page.waitForTimeout(Number(options.wait));
  const { step, running } = await state(page);
  return `step ${step}${running ? ", running" : ""}`;
}

const [host, browser] = await Promise.all([serve(), launchChromium()]);
for (const query of queries) {
  for (const screen of /** @type {(keyof typeof screens)[]} */ (options.screen.split(","))) {
    const colorScheme = options.dark ? "dark" : "light";
    const { page, errors } = await newTab(browser, { screen, colorScheme, deviceScaleFactor: Number(options.scale) });
    const embed = screen === "embed" ? "embed=1&autoplay=1&" : "";
    const outcome = await prepare(page, `${host.url}index.html?${embed}${query}`).catch(String);
    const stem = query.replace("lesson=", "").replace(/\W+/g, "-").slice(0, 60) || "home";
    const path = join(options.out, `${stem}-${screen}${options.dark ? "-dark" : ""}.png`);
    await page.screenshot({ path, fullPage: options.full });
    console.log([`${path} (${outcome})`, ...errors].join("\n  ERROR "));
    await page.context().close();
  }
}
await browser.close();
host.close();
