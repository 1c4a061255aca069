"""A stand-in for the home network, and a phone's camera."""

import io

import zxingcpp
from PIL import Image

HOME = "192.168.7.5"  # only ever a name: what listens is SECOND_LOOPBACK
SECOND_LOOPBACK = "127.0.0.2"


def read_qr(png):
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(png)))
    return code.text


def read_qr_in_text(text):
    """As a dark terminal draws it: two squares a character, and the blocks are light."""
    lines = [line for line in text.splitlines() if "█" in line or "▀" in line]
    rows = [[255 * (c in lit) for c in line] for line in lines for lit in ("█▀", "█▄")]
    image = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(n for row in rows for n in row))
    [code] = zxingcpp.read_barcodes(image.resize((image.width * 8, image.height * 8), 0))
    return code.text
