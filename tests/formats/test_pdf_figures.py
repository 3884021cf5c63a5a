from io import BytesIO

import pytest
from formats.pdf_maker import paragraph, pdf, text
from PIL import Image

from climcheck.library.adding import passages_in
from climcheck.library.figure_passages import FigurePassage

RED, BLUE = (255, 0, 0), (0, 0, 255)
PROSE = "The glaciers of the northern valleys have been measured in each summer for years. " * 3


def chart(top, colour, left=100, width=300):
    fill = " ".join(str(part // 255) for part in colour)
    return f"q {fill} rg {left} {792 - top - 150} {width} 150 re f Q\n"


def caption(y, number):
    return text(72, y, f"Figure {number}. The length of the glaciers in the valley.", size=8)


@pytest.fixture
def figures(tmp_path):
    def read(*pages):
        (path := tmp_path / "report.pdf").write_bytes(pdf(*pages))
        return {
            each.text[:8]: Image.open(BytesIO(each.data)).convert("RGB")
            for each in passages_in(path)
            if isinstance(each, FigurePassage)
        }

    return read


def inks(image):
    counts = image.getcolors(image.width * image.height)
    return {colour for count, colour in counts if count > 200} - {(255, 255, 255)}


@pytest.mark.parametrize(("first", "second"), [(335, 545), (160, 370)], ids=["under", "over"])
def test_each_caption_gets_its_own_drawing_and_no_text(figures, first, second):
    drawn = chart(170, RED) + caption(first, 1) + chart(380, BLUE) + caption(second, 2)
    found = figures(paragraph(72, 90, PROSE) + drawn + paragraph(72, 600, PROSE))
    assert {name: inks(image) for name, image in found.items()} == {
        "Figure 1": {RED},
        "Figure 2": {BLUE},
    }
    assert all(image.width >= 600 and 300 <= image.height < 340 for image in found.values())


def test_a_caption_may_come_on_the_next_page(figures):
    found = figures(
        paragraph(72, 90, PROSE) + chart(500, RED), caption(80, 1) + paragraph(72, 130, PROSE)
    )
    assert inks(found["Figure 1"]) == {RED}


def test_a_caption_with_no_drawing_is_only_text(figures):
    assert not figures(paragraph(72, 90, PROSE) + caption(300, 1) + paragraph(72, 400, PROSE))
