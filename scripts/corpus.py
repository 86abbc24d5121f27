"""corpus.py TOOL DATA [PACKAGE...]: runs `check` and `pack` on the games that are unpacked in DATA.

ImageMagick, FFmpeg and SoX stand for the usual viewers and players. A file that Lantern refuses must be one that they refuse
too, or one in a format that the manual says is not read. A sample of each pack's images and sounds must decode as it
does in those programs.
"""

import array
import json
import math
import random
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

GAMES = """
    lbreakout2-data frozen-bubble-data chromium-bsu-data torus-trooper-data monsterz-data funnyboat tuxmath-data
    pingus-data blobwars-data enigma-data neverball-data extremetuxracer-data warmux-data teeworlds-data supertux-data
    hedgewars-data minetest-data flare-game
""".split()

SAMPLE_SIZE = 40
IMAGES = {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif"}
SOUNDS = {".ogg", ".wav", ".mp3"}
UNREAD_FORMAT = "which is not supported"


def run(*command) -> subprocess.CompletedProcess:
    return subprocess.run([str(word) for word in command], capture_output=True, check=False)


def pixels_of(path: Path) -> bytes | None:
    """RGBA as the file has it, without the gamma or colour profile that a game would not apply."""
    result = run("convert", "-regard-warnings", f"{path}[0]", "-auto-orient", "-set", "colorspace", "sRGB",
                 "-depth", "8", "-alpha", "on", "rgba:-")
    return result.stdout or None


def ffmpeg(path: Path) -> subprocess.CompletedProcess:
    return run("ffmpeg", "-v", "error", "-i", path, "-vn", "-f", "s16le", "-")


def sox(path: Path) -> subprocess.CompletedProcess:
    return run("sox", "--no-dither", path, "-t", "s16", "-L", "-")


def samples_of(path: Path, player=ffmpeg) -> array.array | None:
    result = player(path)
    return array.array("h", result.stdout) if result.returncode == 0 and result.stdout else None


def image_difference(ours: Path, theirs: Path) -> str | None:
    a, b = pixels_of(ours), pixels_of(theirs)
    if a == b:
        return None
    if not a or not b or len(a) != len(b):
        return "the sizes differ"
    if theirs.read_bytes().startswith(b"\xff\xd8"):
        # Decoders of JPEG may round and smooth its colours in their own ways.
        mean = sum(abs(x - y) for x, y in zip(a[::7], b[::7])) / len(a[::7])
        return f"the pixels differ by {mean:.2f} on average" if mean > 1 else None
    for at in range(0, len(a), 4):
        if (a[at + 3] or b[at + 3]) and any(abs(a[at + i] - b[at + i]) > 1 for i in range(4)):
            return f"pixel {at // 4} is {list(a[at:at + 4])}, and not {list(b[at:at + 4])}"
    return None


def difference_in(player, ours: Path, theirs: Path) -> str | None:
    """A player keeps up to a packet more or less at either end, so the two are lined up first."""
    a, b = samples_of(ours, player), samples_of(theirs, player)
    most_slip = 8192
    if not a or not b or abs(len(a) - len(b)) > most_slip:
        return f"it has {len(a or [])} samples, and not {len(b or [])}"
    middle = range(len(a) // 4, len(a) // 2)
    places = middle[:: max(len(middle) // 500, 1)]
    least = math.inf
    for slip in sorted(range(-most_slip, most_slip + 1), key=abs):
        gaps = [(a[i] - b[i + slip]) ** 2 for i in places if 0 <= i + slip < len(b)]
        least = min(least, math.sqrt(sum(gaps) / len(gaps)) if gaps else math.inf)
        if least <= 8:
            return None
    return f"the samples differ by {least:.0f}"


def sound_difference(ours: Path, theirs: Path) -> str | None:
    """The two players round Microsoft's ADPCM differently, so to agree with either is enough."""
    difference = difference_in(ffmpeg, ours, theirs)
    return difference if difference and difference_in(sox, ours, theirs) else None


class Game:
    def __init__(self, tool: Path, package: Path, work: Path):
        self.tool, self.work, self.name = tool, work, package.name
        self.root, self.pack = work / "assets", work / "assets.pack"
        self.problems: list[str] = []
        # Links into other packages would lead nowhere.
        shutil.copytree(package / "usr/share", self.root, symlinks=True, ignore=shutil.ignore_patterns("doc", "man"))
        for link in [path for path in self.root.rglob("*") if path.is_symlink() and not path.exists()]:
            link.unlink()

    def check(self, root: Path) -> dict:
        return json.loads(run(self.tool, "check", root, "--json").stdout)

    def judge_refusal(self, fault: dict) -> None:
        path = self.root / fault["name"].split("?")[0]
        decode = samples_of if fault["type"] in ("sound", "music") else pixels_of
        if UNREAD_FORMAT not in fault["cause"] and (fault["type"] not in ("texture", "sound", "music") or decode(path)):
            self.problems.append(f"{fault['name']} is refused: {fault['cause']}")
        print(f"{self.name}: refused {fault['name']}: {fault['cause']}", file=sys.stderr)

    def make_pack(self, refused: list[str]) -> None:
        if refused:
            (self.root / "lantern.toml").write_text(f"[[asset]]\nmatch = {json.dumps(refused)}\nignore = true\n")
        result = run(self.tool, "pack", self.root, "--out", self.pack)
        if result.returncode != 0:
            self.problems.append(f"pack failed: {result.stderr.decode()[-500:]}")
        elif faults := self.check(self.pack)["faults"]:
            self.problems.append(f"the pack has faults, such as {faults[0]}")

    def compare(self, name: str) -> None:
        is_image = Path(name).suffix.lower() in IMAGES
        out = self.work / f"{abs(hash(name))}.{'png' if is_image else 'wav'}"
        shown = run(self.tool, "show", self.pack, name, "--out", out)
        compare = image_difference if is_image else sound_difference
        difference = compare(out, self.root / name) if shown.returncode == 0 else shown.stderr.decode()
        if difference:
            self.problems.append(f"{name}: {difference}")
        out.unlink(missing_ok=True)

    def try_all(self) -> list[int]:
        """Returns the counts of assets, warnings, refusals, and images and sounds that were compared."""
        report = self.check(self.root)
        for fault in report["faults"]:
            self.judge_refusal(fault)
        refused = sorted({fault["name"].split("?")[0] for fault in report["faults"]})
        flawed = {warning["name"] for warning in report["warnings"]}
        self.make_pack(refused)

        counts = [report["assets"], len(flawed), len(refused)]
        names = sorted(str(path.relative_to(self.root)) for path in self.root.rglob("[!.]*") if path.is_file())
        for extensions in (IMAGES, SOUNDS):
            kind = [name for name in names if Path(name).suffix.lower() in extensions and name not in refused]
            random.Random(1).shuffle(kind)
            sample = sorted(kind, key=lambda name: name not in flawed)[:SAMPLE_SIZE // 4]
            sample += [name for name in kind if name not in sample][:SAMPLE_SIZE - len(sample)]
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(self.compare, sample))
            counts.append(len(sample))
        return counts


def main(tool: str, data: str, *packages: str) -> int:
    print("| Package | Assets | With a warning | Refused | Images compared | Sounds compared |")
    print("|---|--:|--:|--:|--:|--:|")
    totals, problems = [0] * 5, []
    for package in packages or GAMES:
        with tempfile.TemporaryDirectory() as work:
            game = Game(Path(tool), Path(data) / package, Path(work))
            counts = game.try_all()
        print(f"| {package} | " + " | ".join(f"{count:,}" for count in counts) + " |", flush=True)
        totals = [total + count for total, count in zip(totals, counts)]
        problems += [f"{package}: {problem}" for problem in game.problems]
    print("| All | " + " | ".join(f"{count:,}" for count in totals) + " |")
    print("\n" + ("\n".join(problems) or "No file is refused that should load, and each sample decodes alike."))
    return 1 if problems else 0


if __name__ == "__main__":
    if sys.argv[1:] == ["--list"]:
        print(*GAMES)
    else:
        sys.exit(main(*sys.argv[1:]))
