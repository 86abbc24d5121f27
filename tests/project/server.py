"""server.py FOLDER PORT_FILE: serves a folder's files to this machine, for five minutes at most.

The first part of a path says how: whole, cut (half of the file), wrong (other bytes), page (HTML), or absent.
Any further folders in the path are ignored. Each request is written to stdout.
"""

import http.server
import os
import signal
import sys
from pathlib import Path

folder, port_file = map(Path, sys.argv[1:])


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        print(self.path, flush=True)
        way, file = self.path.split("/")[1], folder / self.path.split("/")[-1]
        if way == "absent" or not file.is_file():
            self.send_error(404)
            return
        body = {"wrong": file.read_bytes()[::-1], "page": b"<html>Please sign in</html>"}.get(way, file.read_bytes())
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if way == "cut" else body)

    def log_message(self, *arguments):
        pass


signal.alarm(300)
server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
draft = port_file.with_suffix(".draft")
draft.write_text(f"{server.server_port} {os.getpid()}")
draft.rename(port_file)
server.serve_forever()
