#!/usr/bin/env python3
"""Synthesises Wick's music and sounds into ../assets. Needs python3-numpy and vorbis-tools."""

import subprocess
import wave
from pathlib import Path

import numpy as np

ASSETS = Path(__file__).resolve().parent.parent / "assets"
RATE = 22050
NOISE = np.random.default_rng(1)


def clock(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note):
    """'A4' is 440."""
    return 440 * 2 ** (("C.D.EF.G.A.B".index(note[0]) - 9) / 12 + int(note[1]) - 4)


def pluck(time, decay):
    """An envelope that starts and ends without a click."""
    return np.minimum(time / 0.004, 1) * np.exp(-time * decay) * np.minimum((time[-1] - time) / 0.02, 1)


def bell(note, seconds=2.4):
    time = clock(seconds)
    partials = [(1, 1, 2.4), (2, 0.22, 4), (4.02, 0.09, 9), (5.4, 0.03, 18)]
    return sum(level * np.sin(2 * np.pi * hertz(note) * ratio * time) * pluck(time, decay)
               for ratio, level, decay in partials if hertz(note) * ratio < RATE / 2)


def pad(note, seconds):
    time = clock(seconds)
    voices = [(0.998, 1), (1.002, 0.7), (2.001, 0.2), (3, 0.05)]
    tone = sum(level * np.sin(2 * np.pi * hertz(note) * ratio * time) for ratio, level in voices)
    return tone * np.sin(np.pi * time / seconds) ** 2


def glide(start, end, seconds, decay):
    time = clock(seconds)
    return np.sin(2 * np.pi * np.cumsum(np.geomspace(start, end, len(time))) / RATE) * pluck(time, decay)


def breath(seconds, decay, softness):
    time = clock(seconds)
    hiss = np.convolve(NOISE.normal(size=len(time)), np.hanning(softness), "same")
    return hiss / np.abs(hiss).max() * pluck(time, decay)


def mix(seconds, parts):
    """Adds up (start, level, samples). What runs past the end comes in at the start, so that music loops."""
    track = np.zeros(round(seconds * RATE))
    for start, level, samples in parts:
        track[(round(start * RATE) + np.arange(len(samples))) % len(track)] += level * samples
    return track


def with_echoes(track):
    room = np.fft.rfft(breath(2.6, 2.4, 7), len(track))
    echoes = np.fft.irfft(np.fft.rfft(track) * room, len(track))
    return track + 0.4 * echoes * track.std() / echoes.std()


def waltz(beat, chords, melody):
    """A chord and three notes to a bar; '-' is a rest."""
    parts = []
    for bar, chord in enumerate(chords.split(",")):
        for i, note in enumerate(chord.split()):
            parts.append(((bar * 3 - 1) * beat, 0.09, pad(note, 5.5 * beat)))
            parts.append(((bar * 3 + i) * beat, 0.3, bell(note)))
    notes = melody.replace(",", " ").split()
    parts += [(i * beat, 0.5, bell(note)) for i, note in enumerate(notes) if note != "-"]
    return with_echoes(mix(len(notes) * beat, parts))


def with_intro(beat, notes, loop):
    """Returns the whole piece, and where its loop starts. The intro rings on for a while into the first pass, so the
    loop starts after that, and the piece's start is repeated at its end."""
    start, ringing = round(len(notes.split()) * beat * RATE), round(4 * RATE)
    bells = [(i * beat, 0.4, bell(note)) for i, note in enumerate(notes.split()) if note != "-"]
    piece = np.concatenate([np.zeros(start), loop, loop[:ringing]])
    # The loop starts with what its end leaves ringing, so it is led into by that end, fading in.
    lead = round(2 * beat * RATE)
    piece[start - lead:start] += loop[-lead:] * np.linspace(0, 1, lead) ** 2
    piece[:start + ringing] += mix((start + ringing) / RATE, bells)
    return piece, start + ringing


def save(name, samples, peak, loop_start=0):
    path = ASSETS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    data = (samples / np.abs(samples).max() * peak * 32767).astype("<i2").tobytes()
    if path.suffix == ".ogg":
        raw = ["--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
        tags = []
        if loop_start:
            # An encoder blurs the very end of a file, so a little more of the loop follows the point where it repeats.
            tags = ["-c", f"LOOPSTART={loop_start}", "-c", f"LOOPEND={len(samples)}"]
            data += data[2 * loop_start:][:2 * 2048]
        command = ["oggenc", "--quiet", "--quality=2", "--serial=1", *raw, *tags, "-o", path, "-"]
        subprocess.run(command, input=data, check=True)
        return
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(data)


def music():
    lullaby, loop_start = with_intro(0.56, "G5 - E5 C5 - - D5 - B4 G4 - -", waltz(
        0.56,
        "C3 G3 E4, A2 E3 C4, F3 C4 A4, G3 D4 B3, C3 G3 E4, A2 E3 C4, D3 A3 F4, G3 D4 B3,"
        "F3 C4 A4, E3 B3 G4, D3 A3 F4, A2 E3 C4, F3 C4 A4, G3 D4 B3, C3 G3 E4, C3 G3 D4",
        "E5 - G5, A5 - E5, C5 D5 E5, D5 - -, E5 - G5, C6 B5 A5, F5 - E5, D5 - -,"
        "A5 - C6, G5 - E5, F5 E5 D5, E5 - C5, A4 C5 E5, D5 - B4, C5 - -, - - -"))
    save("music/lullaby.ogg", lullaby, 0.55, loop_start)
    save("music/ripples.ogg", waltz(
        0.68,
        "A2 E3 B3, A2 E3 C4, F3 C4 G4, F3 C4 E4, C3 G3 D4, C3 G3 E4, G3 D4 A4, G3 D4 B3,"
        "D3 A3 E4, D3 A3 F4, A2 E3 C4, A2 E3 B3, F3 C4 E4, F3 C4 G4, G3 D4 A4, E3 B3 G4",
        "E5 - -, - D5 C5, A4 - -, - - C5, G5 - -, E5 - D5, D5 - -, - - -,"
        "A5 - -, - G5 E5, C5 - -, - - D5, E5 - G5, A5 - -, D5 - -, - - -"), 0.45)


def sounds():
    save("sounds/click.wav", glide(660, 880, 0.07, 45), 0.3)
    save("sounds/hop.wav", glide(260, 520, 0.12, 24), 0.35)
    save("sounds/sink.wav", mix(0.3, [(0, 1, glide(420, 150, 0.16, 16)), (0.12, 0.5, glide(300, 760, 0.1, 30))]), 0.35)
    save("sounds/oil.ogg", mix(0.8, [(i * 0.06, 1, bell(note, 0.6)) for i, note in enumerate(["G5", "C6", "E6"])]), 0.4)
    save("sounds/light.ogg", mix(1.6, [(0, 0.5, breath(0.4, 9, 24)), (0.03, 1, bell("C5", 1.5))]), 0.6)
    save("sounds/out.ogg", mix(0.9, [(0, 0.6, breath(0.8, 5, 8)), (0, 1, glide(392, 196, 0.7, 4))]), 0.4)
    fanfare = [(0.25 + i * 0.11, 1, bell(note, 1.8)) for i, note in enumerate("C5 E5 G5 C6 G5 C6 E6".split())]
    save("sounds/win.ogg", mix(2.8, fanfare), 0.6)


if __name__ == "__main__":
    music()
    sounds()
