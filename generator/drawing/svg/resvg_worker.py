"""The program that `resvg.py` starts: for each SVG a PNG, or no bytes if it fails."""

import faulthandler
import pickle
import sys

import resvg_py

if __name__ == "__main__":
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        svg, seconds = pickle.load(sys.stdin.buffer)
        # Unlike a thread of Python's, this timer runs while resvg does.
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, dpi=96)
        except BaseException:  # A panic in Rust is no `Exception`.
            png = b""
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(png, sys.stdout.buffer)
        sys.stdout.buffer.flush()
