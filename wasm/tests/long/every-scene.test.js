// Opens every scene, some way into its training, on each screen in one theme and language.
import assert from "node:assert/strict";
import { test } from "node:test";
import { notices, overflow, violations } from "../harness/access.js";
import { follow, scenes } from "../harness/course.js";
import { openLab } from "../harness/lab.js";

for (const [screen, colorScheme, lang] of /** @type {const} */ ([
  ["desktop", "light", "en"],
  ["landscape", "dark", "zh-Hans"],
  ["tablet", "light", "zh-Hant"],
  ["phone", "dark", "en"],
  ["embed", "light", "en"],
  ["embed", "dark", "zh-Hant"],
])) {
  test(`${screen}, ${colorScheme}, ${lang}: no violation, no notice, no stray scrolling`, async (t) => {
    const embed = screen === "embed";
    const page = await openLab(t, "autoplay=0", { screen, colorScheme });
    const faults = [];
    for (const { name, query } of scenes) {
      await page.evaluate(follow, `${query}&lang=${lang}&embed=${Number(embed)}&autoplay=1&speed=max`);
      await page.waitForTimeout(400);
      await page.evaluate(() => window.approxlab.pause());
      const { across, down } = await overflow(page);
      if (across > 0 || (embed && down > 0)) faults.push(`${name} overflows by ${across} × ${down}`);
      for (const fault of [...(await violations(page)), ...(await notices(page))]) faults.push(`${name}: ${fault}`);
    }
    assert.deepEqual(faults, []);
  });
}
