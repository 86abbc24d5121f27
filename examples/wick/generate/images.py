#!/usr/bin/env python3
"""Draws Wick's images and sheets into ../assets. Needs python3-cairo, python3-numpy and python3-pil."""

import json
import random
from math import cos, pi, sin
from pathlib import Path

import cairo
import numpy as np
from PIL import Image, ImageFilter

ASSETS = Path(__file__).resolve().parent.parent / "assets"
WIDTH, HEIGHT = 960, 540
SHORE = 372

# ---- Pens ------------------------------------------------------------------------------------------------------------


def canvas(width, height):
    pen = cairo.Context(cairo.ImageSurface(cairo.FORMAT_ARGB32, width, height))
    pen.set_line_cap(cairo.LINE_CAP_ROUND)
    pen.set_line_join(cairo.LINE_JOIN_ROUND)
    return pen


def rgba(color):
    """'rrggbb' or 'rrggbbaa' as four numbers from 0 to 1."""
    return [byte / 255 for byte in bytes.fromhex(color.ljust(8, "f"))]


def with_stops(gradient, colors):
    for i, color in enumerate(colors):
        gradient.add_color_stop_rgba(i / (len(colors) - 1), *rgba(color))
    return gradient


def linear(x0, y0, x1, y1, *colors):
    return with_stops(cairo.LinearGradient(x0, y0, x1, y1), colors)


def radial(x, y, radius, *colors):
    return with_stops(cairo.RadialGradient(x, y, 0, x, y, radius), colors)


def use(pen, paint):
    pen.set_source(cairo.SolidPattern(*rgba(paint)) if isinstance(paint, str) else paint)


def fill(pen, paint):
    use(pen, paint)
    pen.fill()


def stroke(pen, paint, width):
    use(pen, paint)
    pen.set_line_width(width)
    pen.stroke()


def oval(pen, x, y, rx, ry, start=0.0, end=2 * pi):
    pen.save()
    pen.translate(x, y)
    pen.scale(rx, ry)
    pen.new_sub_path()
    pen.arc(0, 0, 1, start, end)
    pen.restore()


def rounded(pen, x, y, width, height, radius):
    pen.new_sub_path()
    for i, (cx, cy) in enumerate([(1, 0), (1, 1), (0, 1), (0, 0)]):
        corner = (x + radius + cx * (width - 2 * radius), y + radius + cy * (height - 2 * radius))
        pen.arc(*corner, radius, (i - 1) * pi / 2, i * pi / 2)
    pen.close_path()


def polygon(pen, points):
    pen.new_sub_path()
    for point in points:
        pen.line_to(*point)
    pen.close_path()


def haze(pen, x, y, rx, ry, color, strength):
    """A soft ellipse of light."""
    pen.save()
    pen.translate(x, y)
    pen.scale(rx, ry)
    use(pen, radial(0, 0, 1, *[f"{color}{round(255 * strength * (1 - i / 12) ** 2.4):02x}" for i in range(13)]))
    pen.paint()
    pen.restore()


def pixels_of(pen):
    """The canvas as premultiplied BGRA."""
    surface = pen.get_target()
    surface.flush()
    return np.ndarray((surface.get_height(), surface.get_width(), 4), np.uint8, surface.get_data())


def save(pen, name):
    pixels = pixels_of(pen)[..., [2, 1, 0, 3]]
    if pixels[..., 3].min() == 255:
        image = Image.fromarray(pixels[..., :3])
    else:
        # Clear pixels take their neighbours' colour, or smooth filtering would draw a dark fringe.
        spread = np.dstack([Image.fromarray(pixels[..., i]).filter(ImageFilter.BoxBlur(2)) for i in range(4)])
        source = np.where(pixels[..., 3:] > 0, pixels, spread).astype(float)
        color = np.clip(source[..., :3] * 255 / np.maximum(source[..., 3:], 1), 0, 255)
        image = Image.fromarray(np.dstack([color.round().astype(np.uint8), pixels[..., 3]]))
    (ASSETS / name).parent.mkdir(parents=True, exist_ok=True)
    image.save(ASSETS / name, optimize=True)


# ---- Backdrops -------------------------------------------------------------------------------------------------------


def pine(pen, x, y, height, color):
    for tier in range(5):
        top, half = y - height * (1 - tier * 0.17), height * (0.09 + tier * 0.04)
        pen.move_to(x, top)
        pen.curve_to(x, top + half, x + half * 0.6, top + height * 0.26, x + half, top + height * 0.32)
        pen.line_to(x - half, top + height * 0.32)
        pen.curve_to(x - half * 0.6, top + height * 0.26, x, top + half, x, top)
        fill(pen, color)


def ridge(pen, base, swell, phase, paint):
    def top(x):
        return base - swell * (sin(x / 170 + phase) + 0.45 * sin(x / 71 + 2 * phase) + 0.12 * sin(x / 29 + phase))

    polygon(pen, [(0, SHORE)] + [(x, top(x)) for x in range(0, WIDTH + 1, 4)] + [(WIDTH, SHORE)])
    fill(pen, paint)
    return top


def cottage(pen, x, y):
    pen.rectangle(x - 19, y - 22, 38, 26)
    pen.rectangle(x + 8, y - 43, 6, 16)
    fill(pen, "0d1433")
    polygon(pen, [(x - 27, y - 20), (x, y - 42), (x + 27, y - 20)])
    fill(pen, "0d1433")
    haze(pen, x, y - 10, 60, 46, "ffa74f", 0.4)
    for window in (x - 12, x + 4):
        rounded(pen, window, y - 16, 8, 10, 2)
        fill(pen, "ffd489")


def reeds(pen, dice, x, y, count, height, color):
    for i in range(count):
        root, lean, tall = x + dice.gauss(0, 26), dice.gauss(0, 24), height * dice.uniform(0.5, 1)
        tip = (root + lean, y - tall)
        if i % 4:
            pen.move_to(root - 4, y)
            pen.curve_to(root - 4, y - tall * 0.6, root + lean * 0.4, y - tall * 0.9, root + lean * 1.7, y - tall)
            pen.curve_to(root + lean * 0.5, y - tall * 0.8, root + 4, y - tall * 0.5, root + 4, y)
            fill(pen, color)
            continue
        pen.move_to(root, y)
        pen.curve_to(root, y - tall * 0.4, root + lean * 0.5, y - tall * 0.75, *tip)
        stroke(pen, color, 2.2)
        pen.move_to(tip[0] - lean * 0.09, tip[1] + tall * 0.05)
        pen.line_to(tip[0] - lean * 0.33, tip[1] + tall * 0.17)
        stroke(pen, color, 8)


def glints(pen, dice, count, top, color):
    for _ in range(count):
        oval(pen, dice.uniform(0, WIDTH), dice.uniform(top, HEIGHT), dice.uniform(10, 46), 0.9)
        fill(pen, color)


def sky(pen, dice):
    use(pen, linear(0, 0, 0, SHORE, "090c26", "121844", "27275e", "5a3f78"))
    pen.paint()
    for _ in range(230):
        x, y, size = dice.uniform(0, WIDTH), dice.uniform(0, 300), 0.45 + dice.random() ** 6 * 1.3
        oval(pen, x, y, size, size)
        fill(pen, f"e4e6ff{round(dice.uniform(90, 255) * (1 - y / 340)):02x}")
        if size > 1.3:
            haze(pen, x, y, 10, 10, "b9c4ff", 0.35)
    haze(pen, 872, 66, 230, 230, "8f9cf0", 0.36)
    pen.push_group()
    oval(pen, 872, 66, 38, 38)
    fill(pen, linear(846, 98, 896, 38, "fff6dc", "e6dcc8"))
    pen.set_operator(cairo.OPERATOR_CLEAR)
    oval(pen, 856, 55, 34, 34)
    pen.fill()
    pen.pop_group_to_source()
    pen.paint()
    for x, y, length in [(800, 128, 190), (900, 146, 150), (150, 190, 240), (260, 168, 130)]:
        haze(pen, x, y, length, 15, "9d8fd0", 0.34)


def night():
    pen, dice = canvas(WIDTH, HEIGHT), random.Random(3)
    sky(pen, dice)
    ridge(pen, 286, 26, 0.6, linear(0, 240, 0, SHORE, "2b2a60", "45386f"))
    ridge(pen, 326, 17, 3.9, linear(0, 290, 0, SHORE, "1b1f4c", "2c2a5c"))
    bank = ridge(pen, 361, 6, 1.3, "0d1433")
    for x in list(range(-6, 132, 15)) + list(range(232, 280, 19)) + list(range(724, 970, 14)):
        pine(pen, x, bank(x) + 5, dice.uniform(26, 46) + max(0, abs(x - 480) - 270) * dice.uniform(0.2, 0.46), "0d1433")
    cottage(pen, 180, bank(180))

    pixels = pixels_of(pen)
    for y in range(SHORE, HEIGHT):
        depth = y - SHORE
        sway = round(sin(depth**0.8 * 1.9) * (1 + depth / 30))
        pixels[y] = pixels[SHORE - 1 - round(depth * 1.25)][np.clip(np.arange(WIDTH) + sway, 0, WIDTH - 1)]
    pen.get_target().mark_dirty()
    pen.rectangle(0, SHORE, WIDTH, HEIGHT)
    fill(pen, linear(0, SHORE, 0, HEIGHT, "141c4860", "0a1030b8", "070b22f0"))
    glints(pen, dice, 46, SHORE + 4, "8c96e61c")
    for y in range(SHORE + 22, HEIGHT - 20, 7):
        oval(pen, 862 + dice.gauss(0, 9), y, dice.uniform(8, 30), 1.1)
        fill(pen, f"f3ecdc{round(74 * sin((y - SHORE) / 52) ** 2):02x}")
    for x, count, height in [(24, 22, 200), (104, 11, 110), (940, 20, 176), (872, 8, 84)]:
        reeds(pen, dice, x, HEIGHT + 4, count, height, "040718")
    save(pen, "backdrops/night.png")


def leaf(pen, x, y, radius, notch, paint):
    oval(pen, x, y, radius, radius * 0.72, notch + 0.24, notch + 2 * pi - 0.24)
    pen.line_to(x, y)
    pen.close_path()
    fill(pen, paint)


def lotus(pen, x, y, size):
    haze(pen, x, y - size * 0.4, size * 3, size * 2.4, "c58be0", 0.22)
    for angle in (-1.35, 1.35, -0.9, 0.9, -0.45, 0.45, 0):
        pen.save()
        pen.translate(x, y)
        pen.rotate(angle)
        pen.move_to(0, 0)
        pen.curve_to(-size * 0.5, -size * 0.3, -size * 0.2, -size * 0.8, 0, -size)
        pen.curve_to(size * 0.2, -size * 0.8, size * 0.5, -size * 0.3, 0, 0)
        fill(pen, linear(0, 0, 0, -size, "4c3a7c", "b58fcb"))
        pen.restore()


def pond():
    pen, dice = canvas(WIDTH, HEIGHT), random.Random(8)
    use(pen, radial(480, 270, 600, "15294f", "112144", "0b1532", "060a1e"))
    pen.paint()
    haze(pen, 850, 150, 330, 250, "5c68c4", 0.3)
    haze(pen, 110, 400, 330, 220, "1d7a86", 0.18)
    for _ in range(110):
        oval(pen, dice.uniform(0, WIDTH), dice.uniform(0, HEIGHT), 1.3, 0.8)
        fill(pen, f"c4d0ff{dice.randrange(14, 84):02x}")
    glints(pen, dice, 60, 0, "7f9be012")
    for row in range(-8, 9):
        oval(pen, 868 + dice.gauss(0, 9), 150 + row * 6.5, (10 - abs(row)) * dice.uniform(2, 4.6), 1.1)
        fill(pen, f"e9e6f4{76 - abs(row) * 7:02x}")
    for x, y, radius in [(22, 150, 40), (66, 196, 24), (14, 236, 28), (934, 330, 38), (892, 376, 22), (950, 268, 20)]:
        leaf(pen, x, y + 3, radius, x, "060c2080")
        leaf(pen, x, y, radius, x, linear(x, y - radius, x, y + radius, "17414f", "0e2a3c"))
    lotus(pen, 30, 152, 24)
    lotus(pen, 928, 332, 21)
    for x, count, height in [(10, 20, 190), (84, 9, 90), (950, 18, 140)]:
        reeds(pen, dice, x, HEIGHT + 4, count, height, "040718")
    save(pen, "backdrops/pond.png")


# ---- What stands in the pond -----------------------------------------------------------------------------------------


def stone_outline(pen, x, y, bumps, grow=0.0):
    def point(angle):
        radius = (abs(cos(angle)) ** 3.1 + abs(sin(angle)) ** 3.1) ** (-1 / 3.1)
        radius *= 1 + 0.03 * sin(3 * angle + bumps) + 0.018 * sin(5 * angle + 2 * bumps)
        return x + (30 + grow) * radius * cos(angle), y + (21 + grow) * radius * sin(angle)

    polygon(pen, [point(i * pi / 40) for i in range(80)])


def stones():
    pen, dice = canvas(80 * 4, 80), random.Random(5)
    for variant in range(4):
        x, bumps = 40 + 80 * variant, variant * 1.7
        stone_outline(pen, x, 47, bumps, 4)
        fill(pen, "03061870")
        stone_outline(pen, x, 46, bumps, 4.5)
        stroke(pen, "a9c4ff2c", 1.2)
        for y in range(45, 36, -1):
            stone_outline(pen, x, y, bumps)
            fill(pen, linear(0, 48, 0, 68, "8b8494", "4a4762"))
        stone_outline(pen, x, 36, bumps)
        fill(pen, linear(0, 14, 0, 58, "f1ebe4", "d5cdc9"))
        stone_outline(pen, x, 36, bumps, -1.8)
        fill(pen, linear(x - 12, 14, x + 12, 58, "d9d2cd", "b4adb3"))
        pen.save()
        stone_outline(pen, x, 37, bumps, 1)
        pen.clip()
        for _ in range(9):
            size = dice.uniform(0.8, 2.4)
            oval(pen, x + dice.uniform(-24, 24), 36 + dice.uniform(-16, 16), size, size * 0.65)
            fill(pen, dice.choice(["7d768a40", "ffffff40"]))
        moss = (x + 27 * cos(bumps * 2 + 2.4), 36 + 19 * sin(bumps * 2 + 2.4))
        for _ in range(22 if variant else 0):
            size = dice.uniform(1.5, 4)
            oval(pen, dice.gauss(moss[0], 5.5), dice.gauss(moss[1], 3), size, size * 0.75)
            fill(pen, dice.choice(["7fa678", "93b884", "6c9670"]))
        pen.restore()
    save(pen, "pond/stones.png")


def lily():
    pen = canvas(80, 80)
    oval(pen, 40, 43, 35, 25)
    stroke(pen, "a9c4ff28", 1.2)
    leaf(pen, 40, 44, 32, 0.9, "03061870")
    leaf(pen, 40, 42, 31, 0.9, "3a7d5e")
    leaf(pen, 40, 39, 31, 0.9, "a5e6a0")
    leaf(pen, 40, 39, 29, 0.9, radial(40, 39, 30, "93dc94", "58b57e"))
    for i in range(1, 9):
        angle = 0.9 + i * 2 * pi / 9
        pen.move_to(40 + 4 * cos(angle), 39 + 3 * sin(angle))
        pen.line_to(40 + 24 * cos(angle), 39 + 17 * sin(angle))
        stroke(pen, "d2f7bc66", 1.1)
    oval(pen, 27, 33, 2.6, 2)
    fill(pen, "ffffffa0")
    save(pen, "pond/lily.png")


def candle():
    pen = canvas(96, 112)
    oval(pen, 48, 96, 42, 14)
    fill(pen, "0a0a2050")
    oval(pen, 48, 93, 36, 13)
    fill(pen, "8a5426")
    oval(pen, 48, 89, 36, 13)
    fill(pen, linear(12, 0, 84, 0, "d99a45", "ffdc8c", "c98638", "a86a2c"))
    oval(pen, 48, 89, 28, 9)
    fill(pen, "96592a90")
    wax = linear(28, 0, 68, 0, "f0d3b4", "fbe9cf", "ecc9a8", "c79a8a")
    pen.rectangle(28, 30, 40, 57)
    fill(pen, wax)
    oval(pen, 48, 87, 20, 7)
    fill(pen, wax)
    for shade, drop in (("b98a7860", 2), ("fff8ea", 0)):
        for x, length in [(30, 15), (38, 30), (47, 13), (57, 21), (65, 10)]:
            pen.move_to(x, 33)
            pen.line_to(x, 31 + length + drop)
            stroke(pen, shade, 8.5)
    oval(pen, 48, 30, 22, 8.5)
    fill(pen, "fffaf0")
    oval(pen, 48, 30, 15, 5)
    fill(pen, "f2d9b6")
    pen.move_to(48, 30)
    pen.curve_to(47, 24, 48, 20, 51, 16)
    stroke(pen, "3a2a30", 3.6)
    save(pen, "pond/candle.png")


def teardrop(pen, x, y, radius, height, sway):
    """A drop that stands on (x, y), with its tip pushed aside by `sway`."""
    middle = y - radius * 0.92
    pen.move_to(x + sway, y - height)
    pen.curve_to(x + sway * 0.2 + radius * 0.3, y - height * 0.74, x + radius, middle - radius * 0.75, x + radius, middle)
    oval_end = radius * 0.58
    pen.curve_to(x + radius, middle + oval_end, x + oval_end, y, x, y)
    pen.curve_to(x - oval_end, y, x - radius, middle + oval_end, x - radius, middle)
    pen.curve_to(x - radius, middle - radius * 0.85, x - sway * 0.5 - radius * 0.3, y - height * 0.7, x + sway, y - height)
    pen.close_path()


def oil():
    pen = canvas(48, 56)
    oval(pen, 24, 35, 15, 15)
    rounded(pen, 19, 12, 10, 14, 2)
    fill(pen, "5b6f9a")
    oval(pen, 24, 35, 13, 13, -0.35, pi + 0.35)
    fill(pen, linear(0, 28, 0, 48, "ffe680", "eb9a1e"))
    oval(pen, 24, 30.5, 12, 2.6)
    fill(pen, "fff6c0")
    oval(pen, 24, 35, 15, 15, -1.25, pi + 1.25)
    pen.line_to(19, 13)
    pen.line_to(29, 13)
    pen.close_path()
    stroke(pen, "e6f2ff", 1.8)
    rounded(pen, 19.5, 5, 9, 8, 2)
    fill(pen, "c98a52")
    oval(pen, 24, 35, 10, 10, 2.2, 3)
    stroke(pen, "ffffffd0", 2.2)
    save(pen, "pond/oil.png")


def fire():
    pen = canvas(48 * 8, 64)
    for frame in range(8):
        x, phase = 24 + 48 * frame, frame * pi / 4
        height, sway = 48 + 4 * sin(2 * phase), 4 * sin(phase)
        teardrop(pen, x, 60, 14, height, sway)
        fill(pen, linear(0, 10, 0, 60, "ff7a33", "ffb547"))
        teardrop(pen, x, 58, 9, height * 0.66, sway * 0.5)
        fill(pen, linear(0, 26, 0, 58, "ffe58a", "fffdf0"))
    save(pen, "pond/fire.png")
    table = dict(texture="pond/fire.png", w=48, h=64, columns=8, rows=1, count=8)
    (ASSETS / "pond/fire.toml").write_text(
        "[FrameTable]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
    )


# ---- The flame -------------------------------------------------------------------------------------------------------

SKINS = {
    "ember": ("ff5a2e", "ff9d36", "ffd45e", "fff8d6", "ff6f61"),
    "wisp": ("2f7df0", "3cc4f2", "8ff0f0", "f0fffd", "7fa0ff"),
    "bloom": ("b846e8", "ff6fb5", "ffb3d4", "fff3f6", "ff5f9a"),
}
MOODS = ("idle", "cheer", "faint")
BLINK = 23  # the last cell of the last row
CLIPS = {"idle": [*range(8), *range(8), *range(7), BLINK], "cheer": range(8, 16), "faint": range(16, BLINK)}
CELL_WIDTH, CELL_HEIGHT = 96, 128


def face(pen, mood, blush):
    ink = "40202c"
    for side in (-1, 1):
        oval(pen, side * 21, -21, 6, 3.8)
        fill(pen, blush + "98")
        if mood == "idle":
            oval(pen, side * 12, -30, 4.4, 6.2)
            fill(pen, ink)
            oval(pen, side * 12 + 1.4, -32.4, 1.7, 2)
            fill(pen, "ffffff")
        else:
            oval(pen, side * 12, -28, 5, 5 if mood == "cheer" else 2.6, *((pi, 2 * pi) if mood == "cheer" else (0, pi)))
            stroke(pen, ink, 2.8)
    if mood == "cheer":
        oval(pen, 0, -22, 6, 8.5, 0, pi)
        fill(pen, ink)
        oval(pen, 0, -16, 3.4, 2.2)
        fill(pen, "ff7d7d")
    elif mood == "faint":
        oval(pen, 0, -17, 2.6, 3)
        fill(pen, ink)
    else:
        oval(pen, 0, -22, 4.4, 3.8, 0.25, pi - 0.25)
        stroke(pen, ink, 2.3)


def flame(pen, colors, mood, frame):
    tip, body, inner, core, blush = colors
    phase = frame * pi / 4
    height = {"idle": 94, "cheer": 102, "faint": 70, "blink": 94}[mood] + 4 * sin(2 * phase + 1)
    radius, sway = 33 - 0.9 * sin(2 * phase + 1), 9 * sin(phase)
    outer = linear(0, -height, 0, 0, tip, body, body)
    for side in (-1, 1):
        pen.save()
        pen.translate(side * 13, -16)
        pen.rotate(side * (0.42 if mood == "cheer" else 0.2))
        teardrop(pen, 0, 0, 16, height * (0.58 + 0.07 * sin(phase + side * 1.7)), 4 * sin(phase + side))
        pen.restore()
        fill(pen, outer)
    teardrop(pen, 0, 0, radius, height, sway)
    fill(pen, outer)
    teardrop(pen, 0, -3, radius - 5, height * 0.78, 6 * sin(phase - 0.8))
    fill(pen, radial(0, -22, 46, core, core, inner, inner))
    rise = frame % 8 / 8
    teardrop(pen, -9 * sin(rise * 4), -height + 4 - rise * 14, 4 * (1 - rise), 11 * (1 - rise), 0)
    fill(pen, body)
    face(pen, mood, blush)


def skin(name, colors):
    """A row of cells for each mood, and a sheet in Aseprite's format that strings them into clips."""
    pen = canvas(CELL_WIDTH * 8, CELL_HEIGHT * len(MOODS))
    for row, mood in enumerate(MOODS):
        for column in range(8):
            pen.save()
            pen.translate((column + 0.5) * CELL_WIDTH, (row + 1) * CELL_HEIGHT - 4)
            flame(pen, colors, "blink" if (mood, column) == ("faint", 7) else mood, column)
            pen.restore()
    save(pen, f"skins/{name}.png")

    frames, tags = [], []
    for clip, cells in CLIPS.items():
        tags.append({"name": clip, "from": len(frames), "to": len(frames) + len(cells) - 1, "direction": "forward"})
        for cell in cells:
            box = dict(x=cell % 8 * CELL_WIDTH, y=cell // 8 * CELL_HEIGHT, w=CELL_WIDTH, h=CELL_HEIGHT)
            frames.append(dict(frame=box, duration=140 if clip == "faint" else 90))
    lines = [",\n".join("  " + json.dumps(item) for item in items) for items in (frames, tags)]
    (ASSETS / f"skins/{name}.json").write_text(
        f'{{"frames": [\n{lines[0]}\n], "meta": {{"image": "{name}.png", "frameTags": [\n{lines[1]}\n]}}}}\n'
    )


# ---- Light and the interface -----------------------------------------------------------------------------------------


def effects():
    pen = canvas(128, 128)
    haze(pen, 64, 64, 63, 63, "ffffff", 1)
    save(pen, "effects/glow.png")

    pen = canvas(32, 32)
    haze(pen, 16, 16, 15, 15, "ffffff", 0.7)
    pen.move_to(16, 2)
    for x, y in [(30, 16), (16, 30), (2, 16), (16, 2)]:
        pen.curve_to(16, 16, 16, 16, x, y)
    fill(pen, "ffffff")
    save(pen, "effects/spark.png")

    pen = canvas(128, 96)
    for shrink, color in ((0, "ffffff"), (14, "ffffff70")):
        oval(pen, 64, 48, 60 - shrink, 42 - shrink * 0.7)
        stroke(pen, color, 2)
    save(pen, "effects/ripple.png")


def interface():
    pen = canvas(64, 64)
    rounded(pen, 1, 1, 62, 62, 20)
    fill(pen, "0c1130ee")
    rounded(pen, 1.5, 1.5, 61, 61, 20)
    stroke(pen, "8f96d860", 1.4)
    save(pen, "ui/panel.png")

    pen = canvas(96, 48)
    for x, inside, edge in ((0, "171d48d8", "7d84c870"), (48, "4a2c3cee", "ffc46b")):
        rounded(pen, x + 2, 2, 44, 44, 14)
        fill(pen, inside)
        rounded(pen, x + 2, 2, 44, 44, 14)
        stroke(pen, edge, 2)
    save(pen, "ui/button.png")

    pen = canvas(16, 16)
    pen.move_to(4.5, 11)
    pen.curve_to(8, 10, 8, 6, 11.5, 5)
    stroke(pen, linear(0, 2, 0, 14, "fff1d6", "c99a66"), 6.5)
    save(pen, "ui/wick.png")


if __name__ == "__main__":
    for draw in (night, pond, stones, lily, candle, oil, fire, effects, interface):
        draw()
    for skin_name, skin_colors in SKINS.items():
        skin(skin_name, skin_colors)
