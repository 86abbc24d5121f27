#!/usr/bin/env python3
"""Draws the hero, a small lantern-bearer who faces right, and writes assets/hero.aseprite."""

import struct
import zlib
from pathlib import Path
from typing import NamedTuple

WIDTH, HEIGHT = 16, 24
LAYERS = ["body", "lantern", "sparks"]
COLORS = {
    "#": "1c1836",  # outline
    "d": "2c5f7c",  # cloak
    "c": "3f8fa3",
    "l": "7fd0c7",
    "f": "ffd9b0",  # face
    "p": "f59a8c",
    "h": "8a4a36",  # hair and boots
    "r": "e04f4f",  # scarf
    "s": "a8324a",
    "b": "b9803c",  # brass
    "o": "ffa63d",  # flame
    "y": "ffdf6b",
    "w": "fffbe0",
}

HEAD = """
.##.........
#lc####.....
.#ccllc##...
.#dccclll#..
#dccc####l#.
#dcc#hhhh##.
#dc#hfffff#.
#dc#ff#f#f#.
#dc#ff#f#f#.
.#d#fpffff#.
..#ssrrrr#..
"""
BLINK = HEAD.replace("#dc#ff#f#f#.", "#dc#ffffff#.", 1)

CLOAKS = {
    "still": """
..#srccc#...
..#srcclc##.
.#dsrcdccff#
.#ddccc#####
.#ddcccc#...
#dddccccl#..
.########...
""",
    "swept": """
#rrsdccc#...
.##ddcclc##.
.#ddccdccff#
#dddccc#####
#dddcccc#...
.##dcccl#...
...#####....
""",
    "billowing": """
.#rsdccc#...
#r#ddcclc##.
##ddccdccff#
#dddccc#####
.#ddcccc#...
..#dcccl#...
...#####....
""",
}

# The last row of each is the last of the canvas.
LEGS = {
    "stand": """
...#h#h#....
...#h#h#....
...#hh#hh#..
...#######..
""",
    "stride": """
..#hh#hh#...
.#hh#.#hh##.
.#h#...#hhh#
..#.....###.
""",
    "land": """
..#hh#h#....
.#hh##h#....
..##.#hh#...
.....####...
""",
    "pass": """
...#hhh#....
...#h#hh#...
...#h###....
...#hh#.....
...####.....
""",
    "tuck": """
...#hhhh#...
..#hh#hhh#..
..#h#.###...
...#........
............
""",
}

LANTERNS = [
    """
..#..
.#b#.
#bbb#
#oyo#
#ywy#
#bbb#
.###.
""",
    """
..#..
.#b#.
#bbb#
#ywy#
#oyo#
#bbb#
.###.
""",
]

SPARKS = [".. .. .. .. .. .y", ".. .. .. y. .. ..", ".o .. .. .. .. .."]


class Pose(NamedTuple):
    milliseconds: int
    legs: str
    cloak: str
    lift: int = 0  # of the body, in pixels
    swing: int = 0  # of the lantern
    head: str = HEAD


CLIPS = {
    "idle": [
        Pose(420, "stand", "still"),
        Pose(420, "stand", "still", lift=-1),
        Pose(300, "stand", "still"),
        Pose(120, "stand", "still", head=BLINK),
        Pose(420, "stand", "still", lift=-1),
    ],
    "run": [
        Pose(100, "stride", "swept", swing=1),
        Pose(80, "land", "billowing", lift=-1, swing=1),
        Pose(80, "pass", "billowing", lift=1),
    ]
    * 2,
    "jump": [
        Pose(160, "tuck", "billowing", lift=1, swing=1),
        Pose(160, "stride", "swept"),
    ],
}
PLAYED_ONCE = {"jump"}

# The box that collides, and the point between the feet, within that box.
BODY = (3, 4, 10, 20)
FEET = (5, 20)

Canvas = bytearray


def stamp(canvas: Canvas, picture: str, left: int, top: int) -> None:
    for y, row in enumerate(picture.split(), top):
        for x, letter in enumerate(row, left):
            if letter != "." and 0 <= x < WIDTH and 0 <= y < HEIGHT:
                at = 4 * (y * WIDTH + x)
                canvas[at : at + 4] = bytes.fromhex(COLORS[letter] + "ff")


def draw(pose: Pose, number: int) -> list[Canvas]:
    """One picture for each layer."""
    body, lantern, sparks = (Canvas(4 * WIDTH * HEIGHT) for _ in LAYERS)
    legs, top = LEGS[pose.legs], 2 - pose.lift
    stamp(body, legs, 1, HEIGHT - len(legs.split()))
    stamp(body, CLOAKS[pose.cloak], 1, top + 11)
    stamp(body, pose.head, 1, top)
    stamp(lantern, LANTERNS[number % 2], 10, top + 13 - pose.swing)
    stamp(sparks, SPARKS[number % 3], 14, 8)
    return [body, lantern, sparks]


# ---- The file, as Aseprite's docs/ase-file-specs.md describes it ----


def string(text: str) -> bytes:
    return struct.pack("<H", len(text)) + text.encode()


def chunk(kind: int, data: bytes) -> bytes:
    return struct.pack("<IH", 6 + len(data), kind) + data


def palette_chunk() -> bytes:
    entries = b"".join(bytes.fromhex("0000" + color + "ff") for color in COLORS.values())
    return chunk(0x2019, struct.pack("<III8x", len(COLORS), 0, len(COLORS) - 1) + entries)


def layer_chunk(name: str) -> bytes:
    visible_and_editable = 3
    return chunk(0x2004, struct.pack("<H10xB3x", visible_and_editable, 255) + string(name))


def tags_chunk() -> bytes:
    data, first = struct.pack("<H8x", len(CLIPS)), 0
    for name, poses in CLIPS.items():
        repeats = 1 if name in PLAYED_ONCE else 0
        data += struct.pack("<HHxH10x", first, first + len(poses) - 1, repeats) + string(name)
        first += len(poses)
    return chunk(0x2018, data)


def slice_chunk() -> bytes:
    has_pivot = 2
    return chunk(0x2022, struct.pack("<II4x", 1, has_pivot) + string("body") + struct.pack("<7i", 0, *BODY, *FEET))


def cel_chunk(layer: int, canvas: Canvas) -> bytes:
    compressed_image = 2
    header = struct.pack("<H4xBH7xHH", layer, 255, compressed_image, WIDTH, HEIGHT)
    return chunk(0x2005, header + zlib.compress(canvas, 9))


def frame(number: int, pose: Pose) -> bytes:
    chunks = [palette_chunk(), tags_chunk(), *map(layer_chunk, LAYERS), slice_chunk()] if number == 0 else []
    chunks += [cel_chunk(layer, canvas) for layer, canvas in enumerate(draw(pose, number))]
    data = b"".join(chunks)
    return struct.pack("<IHHH2xI", 16 + len(data), 0xF1FA, len(chunks), pose.milliseconds, len(chunks)) + data


def main() -> None:
    poses = [pose for clip in CLIPS.values() for pose in clip]
    frames = b"".join(frame(number, pose) for number, pose in enumerate(poses))
    bits, layers_have_opacity = 32, 1
    header = struct.pack("<IHHHHH", 128 + len(frames), 0xA5E0, len(poses), WIDTH, HEIGHT, bits)
    header += struct.pack("<IH12xHBB4xHH", layers_have_opacity, 100, len(COLORS), 1, 1, 16, 16)
    path = Path(__file__).resolve().parents[1] / "assets" / "hero.aseprite"
    path.write_bytes(header.ljust(128, b"\0") + frames)


if __name__ == "__main__":
    main()
