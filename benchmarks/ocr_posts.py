"""Whether a screenshot of a post gets the verdicts that its typed text gets.

    python benchmarks/ocr_posts.py [--errors] [--text-only] tuning|unseen [POSTS] [SEED]

Chromium renders claims as posts, at a phone's width: light and dark, in five fonts, and as PNG,
JPEG or WebP. A post counts if the review's verdicts are the same, in number and order.
It needs Debian's fonts-roboto, fonts-inter, fonts-liberation and fonts-noto-color-emoji.
"""

import argparse
import html
import random
import shutil
import time
from collections import Counter
from io import BytesIO

from common import WORK, benchmark_settings, cache_model_scores, read_claims
from PIL import Image
from post_layouts import STYLE, THEMES, TUNING, UNSEEN

from climcheck.desk.desk import Desk
from climcheck.desk.review import open_reviewer
from climcheck.errors import InputError
from climcheck.formats.ocr import engine
from climcheck.reviewing import inputs

FONTS = ["Roboto", "Inter", "Liberation Sans", "Liberation Serif", "DejaVu Sans"]
AUTHORS = [("Sample Poster", "sample_poster"), ("Weather Notes", "weathernotes"), ("Jo", "jo.77")]
# The suffix, the width in pixels and the quality: as taken, and as passed on by a messenger.
SAVINGS = [("png", 1170, 100), ("jpeg", 750, 60), ("jpeg", 480, 40), ("webp", 585, 50)]


def posts(name, count, seed):
    """Each post's file and its text. The two sets share no claim."""
    layouts = list({"tuning": TUNING, "unseen": UNSEEN}[name].items())
    chance = random.Random(seed)
    claims = [
        row["claim"]
        for source in ("viral", "plain")
        for row in chance.sample(read_claims(source)[name == "unseen" :: 2], count // 2)
    ]
    folder = WORK / "posts" / f"{name}-{count}-{seed}"
    folder.mkdir(parents=True, exist_ok=True)
    files, missing = [], []
    for number, claim in enumerate(claims):
        layout, body = layouts[number % len(layouts)]
        theme, (author, handle) = chance.choice(list(THEMES)), chance.choice(AUTHORS)
        suffix, width, quality = chance.choice(SAVINGS)
        style = STYLE.format(font=chance.choice(FONTS), **THEMES[theme])
        body = body.format(text=html.escape(claim), name=author, handle=handle)
        files.append(folder / f"{number:03}-{layout}-{theme}-{width}.{suffix}")
        if not files[-1].exists():
            missing.append(
                (files[-1], f"<style>{style}</style><main>{body}</main>", width, quality)
            )
    if missing:
        render(missing)
    return list(zip(files, claims, strict=True))


def render(wanted):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 440}, device_scale_factor=3)
        for file, source, width, quality in wanted:
            page.set_content(source)
            image = Image.open(BytesIO(page.screenshot(full_page=True))).convert("RGB")
            image.thumbnail((width, image.height), Image.Resampling.LANCZOS)
            image.save(file, quality=quality)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("name", choices=["tuning", "unseen"])
    parser.add_argument("count", type=int, nargs="?", default=60)
    parser.add_argument("seed", type=int, nargs="?", default=1)
    parser.add_argument("--errors", action="store_true")
    parser.add_argument("--text-only", action="store_true")
    options = parser.parse_args()
    engine.THREADS = 1
    cache_model_scores()
    desk = Desk(benchmark_settings())

    def verdicts(article):
        return [each.verdict for each in open_reviewer(desk, ["primer"]).review(article).claims]

    counts, seconds = Counter(), 0
    for file, claim in posts(options.name, options.count, options.seed):
        started = time.process_time()
        try:
            read = inputs.from_file(file)
        except InputError:
            read = None
        seconds += time.process_time() - started
        if read and read.text == claim:
            counts["identical"] += 1
            continue
        outcome = "other text"
        if not options.text_only:
            typed, found = verdicts(inputs.from_text(claim)), read and verdicts(read)
            outcome = "same verdicts" if typed == found else "other verdicts"
        counts[outcome] += 1
        if options.errors:
            print(f"{outcome}, {file.name}\n  {claim!r}\n  {read and read.text!r}", flush=True)
            if outcome == "other verdicts":
                print(f"  {typed} became {found}")
    print(f"{counts.total()} posts: {dict(counts)}. {seconds / counts.total():.1f} s of CPU each.")


if __name__ == "__main__":
    main()
