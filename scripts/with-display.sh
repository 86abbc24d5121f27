#!/bin/sh
# Runs a command on a private virtual display with a silent sound card. Without Xvfb it uses the real ones.
set -eu
command -v Xvfb >/dev/null 2>&1 || exec "$@"

scratch=$(mktemp -d)
mkfifo "$scratch/display"
Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 1920x1080x24 3>"$scratch/display" >/dev/null 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null; rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
read -r number <"$scratch/display"

# ALSA's null device alone takes samples as fast as a whole core can make them. A pipe holds it to about real time.
cat >"$scratch/alsa.conf" <<'END'
pcm.!default { type file; slave.pcm { type null }; format raw
    file "|while [ $(head -c 38400 | wc -c) -gt 0 ]; do sleep 0.1; done" }
END
unset WAYLAND_DISPLAY
DISPLAY=:$number ALSA_CONFIG_PATH=$scratch/alsa.conf PULSE_SERVER=unix:$scratch/none "$@"
