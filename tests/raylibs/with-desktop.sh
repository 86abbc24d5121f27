#!/bin/sh
# with-desktop.sh PROGRAM VARIANT: runs it under a window manager or, for `wayland`, under a compositor that fills the
# display at a scale of 2. The program moves the pointer and changes the display's settings, so that must be a private one.
set -eu
manager=openbox
[ "$2" != wayland ] || manager=weston
for needed in Xvfb xdotool xrdb $manager; do
    command -v "$needed" >/dev/null 2>&1 || { echo "$needed is missing"; exit 77; }
done

XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR
if [ $manager = weston ]; then
    weston --backend=x11-backend.so --use-pixman --no-config --idle-time=0 --width=960 --height=540 --scale=2 \
        --socket=ready >/dev/null 2>&1 &
    export XDG_SESSION_TYPE=wayland WAYLAND_DISPLAY=ready
else
    openbox --sm-disable --startup "touch '$XDG_RUNTIME_DIR/ready'" >/dev/null 2>&1 &
    export XDG_SESSION_TYPE=x11
fi
desktop=$!
trap 'kill "$desktop" 2>/dev/null; rm -rf "$XDG_RUNTIME_DIR"' EXIT
trap 'exit 1' HUP INT TERM
until [ -e "$XDG_RUNTIME_DIR/ready" ]; do
    kill -0 "$desktop"
    sleep 0.05
done
"$@"
