"""A program that reads a picture, and writes it afresh as a small square WebP.

It has a process of its own, so the server never holds the memory that decoding takes, and outlives
a decoder that crashes. It imports only Pillow, to start quickly.
"""

import re
import sys
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, PngImagePlugin
from PIL.JpegImagePlugin import JpegImageFile

FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]
SIDE = 512
MOST_MEGAPIXELS = 64
# Pillow keeps a pixel in four bytes. The limits below hold costlier kinds to about as much in all.
MOST_WEBP_MEGAPIXELS = 16  # It is held four times over.
MOST_MULTI_SCAN_BYTES = 280 * 10**6
LONGEST_SIDE = 65_535  # Each row and column has a cost of its own.
MOST_PNG_TEXT = 4 * 2**20

# Faces are usually above the middle. Which way is up depends on the EXIF orientation.
FACE_AT = {3: (0.5, 0.7), 4: (0.5, 0.7), 5: (0.3, 0.5), 6: (0.3, 0.5), 7: (0.7, 0.5), 8: (0.7, 0.5)}
UPRIGHT_FACE_AT = (0.5, 0.3)

JPEG_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)
START_OF_SCAN = b"\xda"

OVER_A_LIMIT = 3  # An exit status. The output is then the limit's name and its value.


class OverLimit(Exception):
    pass


def main() -> int:
    PngImagePlugin.MAX_TEXT_MEMORY = MOST_PNG_TEXT
    try:
        square = _upright_square(sys.stdin.buffer.read())
    except OverLimit as over:
        sys.stdout.write("{} {}".format(*over.args))
        return OVER_A_LIMIT
    square.info.clear()
    square.save(sys.stdout.buffer, "WEBP", quality=82)
    return 0


def _upright_square(content: bytes) -> Image.Image:
    try:
        source = Image.open(BytesIO(content), formats=FORMATS)
    except Image.DecompressionBombError:
        raise OverLimit("megapixels", MOST_MEGAPIXELS) from None
    _check_size(source)
    pixels = source.width * source.height
    source.draft("RGB", (2 * SIDE, 2 * SIDE))
    if isinstance(source, JpegImageFile):
        _check_scans(source, content, pixels)
    orientation = source.getexif().get(ExifTags.Base.Orientation, 1)
    square = _square(source, FACE_AT.get(orientation, UPRIGHT_FACE_AT))
    square.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(square)


def _check_size(source: Image.Image) -> None:
    megapixels = source.width * source.height / 10**6
    if source.format == "WEBP" and megapixels > MOST_WEBP_MEGAPIXELS:
        raise OverLimit("webp", MOST_WEBP_MEGAPIXELS)
    if megapixels > MOST_MEGAPIXELS:
        raise OverLimit("megapixels", MOST_MEGAPIXELS)
    if max(source.size) > LONGEST_SIDE:
        raise OverLimit("side", LONGEST_SIDE)


def _check_scans(source: JpegImageFile, content: bytes, pixels: int) -> None:
    """A JPEG is shrunk as it is read, but one in several scans is first held whole."""
    if not source.info.get("progressive") and _channels_in_first_scan(content) == source.layers:
        return
    samples = [across * down for _id, across, down, _table in source.layer]
    needed = 2 * pixels * sum(samples) // max(samples) + 4 * source.width * source.height
    if needed > MOST_MULTI_SCAN_BYTES:
        raise OverLimit("progressive", pixels * MOST_MULTI_SCAN_BYTES // needed // 10**6)


def _channels_in_first_scan(content: bytes) -> int:
    position = 0
    while segment := JPEG_SEGMENT.search(content, position):
        if segment[1] == START_OF_SCAN:
            return int.from_bytes(content[segment.end() : segment.end() + 1])
        position = segment.start(2) + int.from_bytes(segment[2])
    return 0


def _square(source: Image.Image, centre: tuple[float, float]) -> Image.Image:
    """Shrunk a strip at a time, since any step on the whole picture would copy it."""
    side = min(source.size)
    factor = max(1, side // (2 * SIDE))
    side -= side % factor
    left, top = (round((whole - side) * at) for whole, at in zip(source.size, centre, strict=True))
    square = Image.new("RGBA", (side // factor, side // factor))
    for row in range(0, side, 16 * factor):
        strip = source.crop((left, top + row, left + side, top + min(side, row + 16 * factor)))
        square.paste(_in_colour(strip).reduce(factor), (0, row // factor))
    square.thumbnail((SIDE, SIDE))
    return square


def _in_colour(strip: Image.Image) -> Image.Image:
    if strip.mode == "I;16":  # Converting would cut its greys off at 255, and leave it white.
        strip = strip.point(lambda grey: grey / 257)
    return strip.convert("RGBA")


if __name__ == "__main__":
    sys.exit(main())
