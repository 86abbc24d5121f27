#!/usr/bin/env python3
"""Makes the assets of the short examples and of `lantern new`, with Wick's pens and instruments."""

from math import cos, pi, sin
from pathlib import Path

from PIL import Image

import audio
import images
from images import SKINS, canvas, fill, flame, haze, polygon, rounded, stroke

ROOT = Path(__file__).resolve().parents[3]


def hero(skin):
    pen = canvas(96, 128)
    pen.translate(48, 124)
    flame(pen, SKINS[skin], "idle", 1)
    return pen


def star():
    pen = canvas(64, 64)
    haze(pen, 32, 32, 32, 32, "ffd45e", 1)
    radii = [20, 10] * 5
    polygon(pen, [(32 + r * sin(i * pi / 5), 33 - r * cos(i * pi / 5)) for i, r in enumerate(radii)])
    outline = pen.copy_path()
    stroke(pen, "ffd45e", 5)
    pen.append_path(outline)
    fill(pen, "ffe9a0")
    return pen


def tiles():
    pen = canvas(96, 32)
    for i, (top, bottom) in enumerate([("58b57e", "3a7d5e"), ("b4adb3", "8b8494"), ("2f7df0", "2456b0")]):
        pen.rectangle(32 * i, 0, 32, 32)
        fill(pen, bottom)
        rounded(pen, 32 * i + 1, 1, 30, 28, 6)
        fill(pen, top)
    return pen


if __name__ == "__main__":
    for folder in ("tools/lantern/template/assets", "examples/plain_loop/assets", "examples/mod/assets"):
        images.save(hero("ember"), ROOT / folder / "hero.png")
        images.save(star(), ROOT / folder / "star.png")
    images.save(hero("wisp"), ROOT / "examples/mod/mod/hero.png")
    images.save(tiles(), ROOT / "examples/own_type/assets/tiles.png")
    audio.save(ROOT / "tools/lantern/template/assets/chime.wav", audio.bell("E6", 0.35), 0.4)

    # SDL2 by itself reads only BMP.
    picture = Image.new("RGB", (96, 128), (18, 24, 68))
    sprite = Image.open(ROOT / "examples/mod/assets/hero.png")
    picture.paste(sprite, mask=sprite)
    picture.quantize(255).save(ROOT / "examples/sdl/assets/hero.bmp")
