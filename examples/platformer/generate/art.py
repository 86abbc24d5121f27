#!/usr/bin/env python3
"""Draws the level's images, and writes assets/tiles.png and assets/hills.png."""

import math
import struct
import zlib
from pathlib import Path

COLORS = {
    ".": "00000000",
    "#": "1c1836ff",  # outline
    "g": "5fb567ff",  # grass
    "G": "36805aff",
    "e": "6b4a45ff",  # earth
    "E": "54383dff",
    "k": "86604fff",
    "b": "b9803cff",  # wood
    "B": "8a4a36ff",
    "m": "c9d4e6ff",  # metal
    "M": "7c87a8ff",
    "o": "ffa63dff",  # flame
    "y": "ffdf6bff",
    "w": "fffbe0ff",
    "n": "3a3f73ff",  # hills
    "N": "464c85ff",
}

# Each tile is drawn at half its size, with a word for each row.
EARTH = "eeeeeeee eeEeeeek eeeeeeee ekeeeEee eeeeeeee eeeekeee Eeeeeeee eeeeeeEe"
GRASS = "gggggggg ggGgggGg GGEGgGEG EEeEGEeE eeeeEeee eeeekeee Eeeeeeee eeeeeeEe"
PLANK = "bbbbbbbb BBB#BBBB ######## ........ ........ ........ ........ ........"
SPIKES = "........ ........ ........ ........ .m...m.. .mM..mM. mmM.mmM. mMMMmMMM"
BUSH = "........ ........ ........ ...gg... .ggggGg. gggGgggG gGggGgGG GGGGGGGG"
POST = "..MMMM.. ...BB... ...bB... ...bB..."
BEACONS = [
    "...o.... ...yo... ..oywo.. ..owwo.. " + POST,
    "....o... ...oy... ..owyo.. ..ywwo.. " + POST,
    "........ ...oo... ..oyyo.. ..owwy.. " + POST,
]
TILES = [EARTH, GRASS, PLANK, SPIKES, BUSH, *BEACONS]


def save(name: str, rows: list[str]) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = b"".join(bytes.fromhex("00" + "".join(COLORS[letter] for letter in row)) for row in rows)
    header = struct.pack(">IIBB3x", len(rows[0]), len(rows), 8, 6)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels, 9)) + chunk(b"IEND", b"")
    (Path(__file__).resolve().parents[1] / "assets" / name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def tiles() -> list[str]:
    return ["".join(2 * letter for tile in TILES for letter in tile.split()[y // 2]) for y in range(16)]


def hills() -> list[str]:
    width, height = 256, 192

    def letter(x: int, y: int) -> str:
        turn = 2 * math.pi * x / width
        if y > 124 + 10 * math.sin(2 * turn) + 5 * math.sin(5 * turn):
            return "N"
        if y > 84 + 18 * math.sin(turn + 1) + 8 * math.sin(3 * turn):
            return "n"
        return "m" if zlib.crc32(bytes([x, y, x * y % 251])) % 500 == 0 else "."

    return ["".join(letter(x, y) for x in range(width)) for y in range(height)]


if __name__ == "__main__":
    save("tiles.png", tiles())
    save("hills.png", hills())
