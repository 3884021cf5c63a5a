"""A post and a scanned page, drawn in Pillow's own font."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

POST = "Global warming stopped in 1998."


def drawn(size, lines, ground="white", ink="black", mode="RGB"):
    """Each line is its left, its top and its text."""
    image = Image.new(mode, size, ground)
    for left, top, text in lines:
        ImageDraw.Draw(image).text((left, top), text, ink, ImageFont.load_default(20))
    return image


def post(**colours):
    lines = [(10, 8, "@weathernotes"), (10, 48, POST), (10, 88, "87 likes")]
    return drawn((330, 120), lines, **colours)


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
