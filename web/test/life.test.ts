import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { command, PHONE, printed, soon, visit } from "./user.js";

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";

/** Waits until the page has got as far as `quandary life run` says. */
async function reaches(page: Page, run: string): Promise<void> {
  const title = (id: string): Promise<string | null> => page.locator(id).getAttribute("title");
  await soon(async () =>
    assert.equal(`generation ${await title("#generation")}, population ${await title("#population")}`, run),
  );
}

const pixels = (page: Page): Promise<string> =>
  page.locator("canvas").evaluate((it: HTMLCanvasElement) => it.toDataURL());

visit("life", "runs in steps of any size, and is there again after a reload or a link", async (user, page) => {
  await user.fill("Generations in a step", "2^99");
  await user.press("Double the step", "Step");
  const far = printed(["life", "run", "gosper-glider-gun", "-g", "2^100"]);
  await reaches(page, far);
  await page.reload();
  await reaches(page, far);
  await user.followOwnLink();
  await reaches(page, far);
  await user.press("Reset");
  await reaches(page, "generation 0, population 36");
  await user.fill("Generations in a step", "2^1025");
  await user.press("Step");
  await user.sees("#fault", /2\^1024/);
});

visit("life", "identifies what is pasted, and saves it", async (user, page) => {
  await user.paste(GLIDER);
  await reaches(page, "generation 0, population 5");
  await user.press("Identify");
  await user.sees("#findings", /^Spaceship.*xq4_153/s);
  await user.press("Step");
  await reaches(page, "generation 1, population 5");
  for (const format of ["rle", "mc"]) {
    assert.equal(
      printed(["life", "run", "-g", "3"], (await user.saves(format)).toString()),
      "generation 4, population 5",
    );
  }
  assert.match((await user.saves("png")).toString("latin1", 0, 4), /PNG/);
  assert.match((await user.saves("gif")).toString("latin1", 0, 4), /GIF/);
});

visit("life", "opens a file, and says what is wrong with one", async (user, page) => {
  await user.opens(gzipSync(".O.\n..O\nOOO\n"));
  await reaches(page, "generation 0, population 5");
  const bad = GLIDER.replace("2bo", "2b?");
  await user.paste(bad);
  await user.seesFault("#open-fault", command(["life", "identify"], bad).said);
  assert.equal(await page.locator("#draft").inputValue(), bad);
  await user.press("Close", "Undo");
  await reaches(page, "generation 0, population 36");
});

visit("life", "is drawn on by mouse and by keys, and panned and zoomed", async (user, page) => {
  await user.press("Clear");
  await user.sees("#population", "0");
  await user.sees("#scale", "32:1");
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(364, 300, { steps: 4 });
  await page.mouse.up();
  await user.sees("#population", "3");
  await page.locator("canvas").focus();
  for (const key of ["Space", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await user.sees("#population", "5");
  await page.keyboard.press("n");
  await reaches(page, "generation 1, population 3");
  const before = await pixels(page);
  await user.choose("Move");
  await page.locator("canvas").dragTo(page.locator("canvas"), { targetPosition: { x: 700, y: 200 } });
  await soon(async () => assert.notEqual(await pixels(page), before));
  await page.mouse.wheel(0, 100);
  await user.sees("#scale", /^(16|24):1$/);
  await page.reload();
  await reaches(page, "generation 1, population 3");
});

visit(
  "life",
  "is drawn on with a finger, and pinched with two",
  async (user, page) => {
    await user.choose("Draw");
    await page.locator("canvas").tap({ position: { x: 20, y: 100 } });
    await user.sees("#population", "37");
    const [touch, { y = 0 }] = [
      await page.context().newCDPSession(page),
      { ...(await page.locator("canvas").boundingBox()) },
    ];
    for (const [type, apart] of [
      ["touchStart", 120],
      ["touchMove", 60],
      ["touchMove", 10],
    ] as const) {
      const touchPoints = [-apart, apart].map((x, id) => ({ x: 180 + x, y: y + 120, id }));
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await user.sees("#scale", /^1:/);
    await user.sees("#population", "37");
  },
  PHONE,
);

visit("life", "plays the command's soup, and stops a run that has no end in sight", async (user, page) => {
  const soup = printed(["life", "soup", "--size", "256x256", "--seed", "3", "--rule", "B3/S23:T256,256"]);
  await user.press("Soup…");
  await user.fill("Seed", "3");
  await user.press("Make it");
  await reaches(page, printed(["life", "run", "-g", "0"], soup));
  await user.press("Play");
  await user.sees("#generation", /\d\d/);
  await user.press("Pause");
  await user.fill("Rule", "B34/S34:T256,256");
  await user.press("Set");
  await page.locator("#target").fill("2^60");
  await user.press("Go", "Stop");
  await user.sees("#news", /^Generation [\d,]{5,}/);
  assert.equal(await page.locator(".activity").count(), 0);
});
