"""Times the replay viewer in Chromium: opening it, and jumping to turns.

python benches/viewer.py PAGE.html...
"""

import random
import shutil
import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

JUMPS = 200
# The browser is still starting its window during these, so their worst is given apart.
FIRST = 15

OPENED = """() => new Promise(done =>
    requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"""

# From the start of a frame until the browser has laid out and painted it.
JUMP = """turn => new Promise(done => requestAnimationFrame(() => {
    const [start, slider] = [performance.now(), document.getElementById("turn")];
    slider.value = turn;
    slider.dispatchEvent(new Event("input"));
    setTimeout(() => done(performance.now() - start));
}))"""


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for file in map(Path, sys.argv[1:]):
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(file.resolve().as_uri())
            opened = page.evaluate(OPENED)
            last = int(page.get_attribute("#turn", "max") or 0)
            turns = random.Random(1).choices(range(last + 1), k=JUMPS)
            jumps = [page.evaluate(JUMP, turn) for turn in turns]
            print(
                f"{file}: {file.stat().st_size / 1000:.0f} kB, opens in {opened:.0f} ms, "
                f"jumps in {median(jumps):.0f} ms, and at most {max(jumps[FIRST:]):.0f} "
                f"({max(jumps[:FIRST]):.0f} among the first {FIRST})"
            )
            page.close()


if __name__ == "__main__":
    main()
