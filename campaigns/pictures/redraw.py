"""A program that reads a picture, and writes it afresh as WebP, in each cut that it is asked for.

It has a process of its own, so the server never holds the memory that decoding takes, and outlives
a decoder that crashes. It imports only the decoders, to start quickly.
"""

import math
import re
import struct
import sys
from contextlib import suppress
from io import BytesIO
from itertools import product

from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin
from PIL.JpegImagePlugin import JpegImageFile

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF"]
# The cuts. A square may be followed by its crop, as in "square 0.1 0 0.5".
WHOLE, SMALL, SQUARE = "whole", "small", "square"
SIDES = {WHOLE: 2048, SMALL: 640, SQUARE: 512}
FACE_AT = (0.5, 0.3)  # Faces are usually above the middle.
HEADER = struct.Struct(">III")  # before each cut: its width, its height and its length

MOST_MEGAPIXELS = 64
# Pillow keeps a pixel in four bytes. The limits below hold costlier kinds to about as much in all.
MOST_MEGAPIXELS_OF = {"webp": 16, "avif": 13, "heif": 25, "deep-heif": 13}
MOST_MULTI_SCAN_BYTES = 280 * 10**6
MOST_MULTI_SCAN_PIXELS_IN_DETAIL = 24 * 10**6
LONGEST_SIDE = 65_535  # Each row and column has a cost of its own.
MOST_PNG_TEXT = 4 * 2**20
TILE = 1024

JPEG_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)
START_OF_SCAN = b"\xda"

OVER_A_LIMIT = 3  # An exit status. The output is then the limit's name and its value.


class OverLimit(Exception):
    pass


def main(cuts: list[str]) -> int:
    PngImagePlugin.MAX_TEXT_MEMORY = MOST_PNG_TEXT
    try:
        whole = upright(sys.stdin.buffer.read())
    except OverLimit as over:
        sys.stdout.write("{} {}".format(*over.args))
        return OVER_A_LIMIT
    for each in cuts:
        image, file = cut(whole, each), BytesIO()
        image.info.clear()
        image.save(file, "WEBP", quality=82, method=3)
        sys.stdout.buffer.write(HEADER.pack(*image.size, file.tell()) + file.getvalue())
    return 0


def upright(content: bytes) -> Image.Image:
    source = _open(content)
    _check_size(source)
    if isinstance(source, JpegImageFile):
        _shrink_as_it_is_read(source, content)
    whole = _shrunk(source)
    if source.mode in ("RGB", "RGBA") and (profile := source.info.get("icc_profile")):
        with suppress(ImageCms.PyCMSError):  # A phone's wide colours would look dull without it.
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(whole, BytesIO(profile), srgb, inPlace=True)
    whole.getexif()[ExifTags.Base.Orientation] = _orientation(source)
    source.close()
    return ImageOps.exif_transpose(whole)


def cut(whole: Image.Image, asked: str) -> Image.Image:
    name, *crop = asked.split()
    image = whole.crop(_square(whole, *map(float, crop))) if name == SQUARE else whole.copy()
    image.thumbnail((SIDES[name], SIDES[name]))
    return image


def _square(whole: Image.Image, *crop: float) -> tuple[int, int, int, int]:
    across, down, size = crop or (*FACE_AT, 1)
    side = max(1, round(min(whole.size) * size))
    left, top = round((whole.width - side) * across), round((whole.height - side) * down)
    return left, top, left + side, top + side


def _open(content: bytes) -> Image.Image:
    is_boxed = content[4:8] == b"ftyp"  # as AVIF and HEIC are
    if is_boxed:
        # Here, since it is slow to load.
        import pi_heif  # type: ignore[import-untyped]

        pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        return Image.open(BytesIO(content), formats=FORMATS if is_boxed else FORMATS[:4])
    except Image.DecompressionBombError:
        raise OverLimit("megapixels", MOST_MEGAPIXELS) from None


def _check_size(source: Image.Image) -> None:
    megapixels, kind = source.width * source.height / 10**6, str(source.format).lower()
    plain = source.mode == "RGB" and source.info.get("bit_depth") == 8
    if kind == "heif" and not (plain and source.info.get("chroma") == 420):
        kind = "deep-heif"
    if megapixels > MOST_MEGAPIXELS_OF.get(kind, math.inf):
        raise OverLimit(kind, MOST_MEGAPIXELS_OF[kind])
    if megapixels > MOST_MEGAPIXELS:
        raise OverLimit("megapixels", MOST_MEGAPIXELS)
    if max(source.size) > LONGEST_SIDE:
        raise OverLimit("side", LONGEST_SIDE)


def _shrink_as_it_is_read(source: JpegImageFile, content: bytes) -> None:
    """One that is in several scans is first held whole, which leaves less room for the result."""
    pixels = source.width * source.height
    in_one = not source.info.get("progressive") and _first_scan_channels(content) == source.layers
    in_detail = in_one or pixels <= MOST_MULTI_SCAN_PIXELS_IN_DETAIL
    source.draft("RGB", _fitted(source, SIDES[WHOLE] if in_detail else SIDES[WHOLE] // 2))
    if in_one:
        return
    samples = [across * down for _id, across, down, _table in source.layer]
    needed = 2 * pixels * sum(samples) // max(samples) + 4 * source.width * source.height
    if needed > MOST_MULTI_SCAN_BYTES:
        raise OverLimit("progressive", pixels * MOST_MULTI_SCAN_BYTES // needed // 10**6)


def _first_scan_channels(content: bytes) -> int:
    position = 0
    while segment := JPEG_SEGMENT.search(content, position):
        if segment[1] == START_OF_SCAN:
            return int.from_bytes(content[segment.end() : segment.end() + 1])
        position = segment.start(2) + int.from_bytes(segment[2])
    return 0


def _fitted(source: Image.Image, side: int) -> tuple[int, int]:
    scale = min(1, side / max(source.size))
    return max(1, round(source.width * scale)), max(1, round(source.height * scale))


def _shrunk(source: Image.Image) -> Image.Image:
    """A tile at a time, since any step on the whole picture would copy it."""
    source.load()
    whole = Image.new("RGBA", _fitted(source, SIDES[WHOLE]))
    across, down = source.width / whole.width, source.height / whole.height
    step, margin = int(TILE / max(across, down)), math.ceil(3 * max(across, down))
    for x, y in product(range(0, whole.width, step), range(0, whole.height, step)):
        size = min(step, whole.width - x), min(step, whole.height - y)
        right = min(source.width, (x + size[0]) * across)
        bottom = min(source.height, (y + size[1]) * down)
        # With a margin for the filter to read, or the tiles would show seams.
        left, top = max(0, int(x * across) - margin), max(0, int(y * down) - margin)
        end = min(source.width, int(right) + margin), min(source.height, int(bottom) + margin)
        tile = _in_colour(source.crop((left, top, *end)))
        box = (x * across - left, y * down - top, right - left, bottom - top)
        whole.paste(tile.resize(size, Image.Resampling.LANCZOS, box), (x, y))
    return whole


def _in_colour(tile: Image.Image) -> Image.Image:
    if tile.mode == "I;16":  # Converting would cut its greys off at 255, and leave it white.
        tile = tile.point(lambda grey: grey / 257)
    return tile.convert("RGBA")


def _orientation(source: Image.Image) -> object:
    try:
        return source.getexif().get(ExifTags.Base.Orientation, 1)
    except (struct.error, SyntaxError, ValueError):  # Its pixels are sound, though its EXIF isn't.
        return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
