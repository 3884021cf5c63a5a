"""Small images, and tables of captions for them."""

import csv

from PIL import Image

SEA_CAPTION = "Figure 1. Global sea level rise since 1900. The line shows yearly means."
COST_CAPTION = "Figure 2: The falling cost of solar panels and batteries."


def write_figures(folder, **columns):
    folder.mkdir(exist_ok=True)
    with (folder / "captions.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["file", "caption", *columns])
        for name, colour, caption in (
            ("sea.png", "blue", SEA_CAPTION),
            ("cost.jpg", "red", COST_CAPTION),
        ):
            Image.new("RGB", (40, 30), colour).save(folder / name)
            table.writerow([name, caption, *columns.values()])
    return folder
