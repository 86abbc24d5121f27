#!/usr/bin/env python3
"""Makes the assets of the short examples and of `lantern new`, with Wick's pens and instruments."""

from math import cos, pi, sin
from pathlib import Path

from PIL import Image

import audio
import images
from images import SKINS, canvas, fill, flame, haze, oval, polygon, rounded, stroke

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


def creature(body, marks):
    """Seen from above, for one tile of Garden."""
    pen = canvas(32, 32)
    oval(pen, 16, 8, 5, 5)
    fill(pen, "2b2140")
    oval(pen, 16, 18, 11, 11)
    fill(pen, "2b2140")
    oval(pen, 16, 18, 9.5, 9.5)
    fill(pen, body)
    marks(pen)
    return pen


def spiral(pen):
    for i in range(40):
        pen.line_to(16 + i / 5.5 * cos(i / 3.2), 18 + i / 5.5 * sin(i / 3.2))
    stroke(pen, "7a4a2b", 1.6)


def spots(pen):
    for x, y in [(12, 15), (20, 15), (11, 21), (21, 21), (16, 24)]:
        oval(pen, x, y, 1.8, 1.8)
        fill(pen, "2b2140")


def stripes(pen):
    for y, half in [(14, 8.5), (19, 9.5), (24, 7.5)]:
        pen.rectangle(16 - half, y - 1, 2 * half, 2.4)
        fill(pen, "2b2140")


def garden():
    folder = ROOT / "examples/own_type"
    pen = canvas(32, 32)
    pen.translate(16, 31)
    pen.scale(0.28, 0.28)
    flame(pen, SKINS["ember"], "idle", 1)
    images.save(pen, folder / "assets/hero.png")
    images.save(tiles(), folder / "assets/tiles.png")
    images.save(creature("e0a868", spiral), folder / "assets/enemies/snail.png")
    images.save(creature("e5484d", spots), folder / "assets/enemies/beetle.png")
    images.save(creature("ffd43b", stripes), folder / "wasps/enemies/wasp.png")
    audio.save(folder / "assets/music/morning.ogg",
               audio.waltz(0.4, "C3 G3 E4, F3 C4 A4, G3 D4 B3, C3 G3 E4", "G5 E5 G5, A5 - F5, D5 G5 B4, C5 - -"), 0.45)
    audio.save(folder / "assets/music/evening.ogg",
               audio.waltz(0.5, "A2 E3 C4, D3 A3 F4, E3 B3 G4, A2 E3 C4", "E5 - C5, F5 E5 D5, B4 - G4, A4 - -"), 0.45)


if __name__ == "__main__":
    for folder in ("tools/lantern/template/assets", "examples/plain_loop/assets", "examples/mod/assets"):
        images.save(hero("ember"), ROOT / folder / "hero.png")
        images.save(star(), ROOT / folder / "star.png")
    images.save(hero("wisp"), ROOT / "examples/mod/mod/hero.png")
    garden()
    audio.save(ROOT / "tools/lantern/template/assets/chime.wav", audio.bell("E6", 0.35), 0.4)

    # SDL2 by itself reads only BMP.
    picture = Image.new("RGB", (96, 128), (18, 24, 68))
    sprite = Image.open(ROOT / "examples/mod/assets/hero.png")
    picture.paste(sprite, mask=sprite)
    picture.quantize(255).save(ROOT / "examples/sdl/assets/hero.bmp")
