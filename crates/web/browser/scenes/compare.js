import assert from "node:assert/strict";
import { worldloom } from "../harness.js";
import { scene } from "../user.js";

const percent = (share) => `${(share * 100).toFixed(1)}%`;

scene(
  "compare: zoomed out, its figures are the command line's",
  "?view=compare&game=java-1.16&seed=404&game-b=java-1.21&seed-b=404&scale=8&markers=&relief=off",
  async (user) => {
    await user.sees("of the view agrees");
    const command = (await user.text("code")).replace("worldloom ", "");
    const { agreement, biomes } = JSON.parse(worldloom(`${command} --json`));
    await user.sees(`${percent(agreement)} of the view agrees`);
    const { shares } = biomes.find(({ biome }) => biome === "river");
    await user.sees(new RegExp(`^\\s*River\\s+${percent(shares[0])}\\s+${percent(shares[1])}`), ".shares tr");
    await user.look("compare");

    await user.page.focus(".side-b .overlay");
    await user.press("ArrowRight");
    await user.addressHas("x", "768");
    await user.settled();
    const [a, b] = await user.texts(".coordinates");
    assert.equal(a, b);
  },
);

scene(
  "compare: seed B can be typed straight after A, and a lost option is named",
  "?view=compare&game=java-1.16&seed=1&type=large-biomes&scale=2&markers=&relief=off",
  async (user) => {
    await user.type("Seed A", "7");
    await user.type("Seed B", "1");
    await user.until(() => document.title.includes("7"));
    await user.settled();
    await user.page.keyboard.type("23\n");
    await user.addressHas("seed-b", "123");
    await user.choose("Game B", "bedrock-1.16.221");
    await user.sees("has no Large Biomes, so B shows Default");
  },
);
