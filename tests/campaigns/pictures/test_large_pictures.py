"""Whatever a picture's header says, it is drawn in bounded memory, or refused by that header."""

import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageChops, ImageOps

from campaigns.pictures import redraw, uploads
from characters.portraits import reencode
from rules.errors import Invalid
from tests.campaigns.pictures.files import picture

MOST_BYTES = 350 * 10**6
# A process's peak starts from its parent's, so a small parent stands between.
MEASURE = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
linux = pytest.mark.skipif(sys.platform != "linux", reason="It counts memory as Linux does.")


def png(width, height, depth=8):
    """In RGBA, and never held whole."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    packer, row = zlib.compressobj(1), bytes(1 + width * depth // 2)
    rows = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    header = struct.pack(">IIBBBBB", width, height, depth, 6, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    )


def jpeg(width, height, mode="RGB", **options):
    """A small one whose header says that it is large. The decoder fills in the rest."""
    small = picture("JPEG", mode, (99, 77), **options)
    return small.replace(struct.pack(">HH", 77, 99), struct.pack(">HH", height, width), 1)


def webp(width, height):
    small = picture("WEBP", "RGB", (99, 77))
    return small.replace(struct.pack("<HH", 99, 77), struct.pack("<HH", width, height), 1)


def a_scan_for_each_channel(content):
    start = content.index(b"\xff\xda\x00\x0c\x03")
    return content[:start] + b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00" + content[start + 14 :]


def measured(content):
    command = [sys.executable, "-c", MEASURE, *uploads.REDRAW, "whole", "small", "square"]
    output = subprocess.run(command, input=content, capture_output=True, check=True).stdout
    status, kilobytes = map(int, output.split())
    return status, kilobytes * 1024


LARGEST = {
    "16-bit PNG": lambda: png(8000, 8000, 16),
    "wide PNG": lambda: png(65_535, 976),
    "GIF": lambda: picture("GIF", "P", (8000, 8000), transparency=0, disposal=2),
    "lossless WebP": lambda: picture("WEBP", "RGBA", (4000, 4000), lossless=True, method=0),
    "lossy WebP": lambda: picture("WEBP", "RGBA", (4000, 4000), method=0),
    "AVIF": lambda: picture("AVIF", "RGBA", (4160, 3120), subsampling="4:4:4", speed=10),
    "a phone's JPEG": lambda: jpeg(9248, 6920, subsampling="4:4:4"),
    "wide JPEG": lambda: jpeg(65_000, 980, "CMYK"),
    "progressive JPEG": lambda: jpeg(8000, 8000, progressive=True, subsampling="4:2:2"),
    "progressive CMYK": lambda: jpeg(5800, 5800, "CMYK", progressive=True),
}


@linux
@pytest.mark.parametrize("kind", LARGEST)
def test_the_largest_of_each_kind_is_drawn_within_the_bound(kind):
    status, peak = measured(LARGEST[kind]().ljust(uploads.LARGEST_UPLOAD_MB * 2**20, b"\0"))
    assert (status, peak < MOST_BYTES) == (0, True), peak


TOO_LARGE = {
    "WebP can have 16 megapixels": lambda: webp(8000, 8000),
    "can have 44 megapixels": lambda: jpeg(8000, 8000, progressive=True, subsampling="4:4:4"),
    "44 megapixels at most": lambda: a_scan_for_each_channel(jpeg(8000, 8000, subsampling="4:4:4")),
    "65535 pixels": lambda: png(70_000, 1),
    "over 64 megapixels": lambda: jpeg(60_000, 60_000),
}


@linux
@pytest.mark.parametrize("limit", TOO_LARGE)
def test_past_a_limit_nothing_is_decoded_and_the_refusal_names_it(limit):
    content = TOO_LARGE[limit]()
    with pytest.raises(Invalid, match=limit):
        reencode(BytesIO(content))
    assert measured(content)[1] < MOST_BYTES / 5


def test_only_one_is_decoded_at_a_time(monkeypatch):
    running, together, run = [], [], subprocess.run

    def counted(*arguments, **options):
        running.append(None)
        done = run(*arguments, **options)
        together.append(len(running))
        running.pop()
        return done

    monkeypatch.setattr(subprocess, "run", counted)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(reencode, [BytesIO(picture()) for _ in range(3)]))
    assert together == [1, 1, 1]


def test_one_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(uploads, "LONGEST_REDRAW_SECONDS", 0)
    with pytest.raises(Invalid, match="seconds to read"):
        reencode(BytesIO(picture()))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("size", [(40, 90), (90, 40)])
def test_a_photo_is_cropped_as_it_is_seen_upright(orientation, size):
    across = Image.linear_gradient("L")
    photo = Image.merge("RGB", [across, across.rotate(90), across]).resize(size)
    photo.getexif()[ExifTags.Base.Orientation] = orientation
    content = BytesIO()
    photo.save(content, "PNG", exif=photo.getexif())
    wanted = ImageOps.fit(ImageOps.exif_transpose(photo), (40, 40), centering=(0.5, 0.3))
    assert (
        redraw.cut(redraw.upright(content.getvalue()), "square").convert("RGB").tobytes()
        == wanted.tobytes()
    )


def test_16_bit_greys_stay_grey():
    content = BytesIO()
    Image.new("I;16", (2100, 2100), 128 * 257).save(content, "PNG")
    drawn = Image.open(BytesIO(reencode(BytesIO(content.getvalue())))).convert("L")
    assert (drawn.size, drawn.getextrema()) == ((512, 512), (128, 128))


def test_a_picture_that_is_shrunk_in_tiles_has_no_seams():
    source, content = Image.effect_noise((2500, 1300), 20), BytesIO()
    source.save(content, "PNG", compress_level=0)
    whole = redraw.upright(content.getvalue()).convert("L")
    at_once = source.resize((2048, 1065), Image.Resampling.LANCZOS)
    assert ImageChops.difference(whole, at_once).getextrema()[1] <= 2
