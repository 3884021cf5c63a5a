"""A screenshot or photograph as the text of a post."""

from collections.abc import Callable

from PIL import Image, ImageOps

from climcheck.errors import InputError
from climcheck.formats.files import File
from climcheck.formats.ocr.engine import TooMuchTextError, read_lines, require_engine
from climcheck.formats.ocr.posts import Post, post_of
from climcheck.formats.pictures import decoded

SCRIPTS = "Latin, Chinese and Japanese scripts are read"
_FORMATS = ("PNG", "JPEG", "GIF", "WebP", "AVIF", "BMP", "TIFF")


def read_screenshot(path: File, warn: Callable[[str], None]) -> Post:
    if path.suffix.lower() in (".heic", ".heif"):
        raise InputError(f"{path}: is a HEIC picture, which is not read. Export it as JPEG or PNG.")
    with decoded(path, _FORMATS) as image:
        if image.format != "MPO" and getattr(image, "is_animated", False):
            warn(f"{path}: has several frames or pages, and only the first was read.")
        picture = _as_shown(image)
    require_engine(f"{path}: reading a picture")
    try:
        sight = read_lines(picture)
    except TooMuchTextError as error:
        raise InputError(f"{path}: was not read, as {error}. Cut it into parts.") from None
    post = post_of(sight.lines)
    if not post.paragraphs or sight.illegible > len(sight.lines):
        raise InputError(
            f"{path}: has no text that can be read. It may be too small or blurred, and only "
            f"the {SCRIPTS}. A picture itself is not judged."
        )
    if sight.illegible:
        warn(f"{path}: {sight.illegible} of its lines could not be read. Only the {SCRIPTS}.")
    if post.unsure:
        warn(f"{path}: may have been misread at “{'”, “'.join(post.unsure[:5])}”.")
    return post


def _as_shown(image: Image.Image) -> Image.Image:
    """Upright, in RGB, and on a ground against which its text shows."""
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda level: level / 256)
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    greys = image.convert("L").histogram(image.getchannel("A"))
    is_light = sum(greys[128:]) > sum(greys[:128])
    ground = Image.new("RGB", image.size, "black" if is_light else "white")
    ground.paste(image, mask=image)
    return ground
