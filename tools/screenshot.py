#!/usr/bin/env python3
"""Runs ghostdbg in tmux, types commands, and draws the real screen with its colours.

With no --output it remakes the README's pictures. It needs tmux, rsvg-convert and the DejaVu fonts.
"""
import argparse
import html
import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CELL_WIDTH, CELL_HEIGHT = 9, 18
BASIC = ["000000", "cd3131", "0dbc79", "e5e510", "2472c8", "bc3fbc", "11a8cd", "e5e5e5"]
PROGRAM = str(ROOT / "build" / "ghostdbg")
# By name: the size, the arguments, and what is typed.
README_PICTURES: dict[str, tuple[str, list[str], list[str]]] = {
    "screen": ("132x38", ["hunter2"], ["goto 5590:0:0", "break 198", "continue 2", "next"]),
    "why": ("80x24", ["hunter2"], ["goto 5590:0:0", "break 199", "continue 2", "why right"]),
    "whatif": ("120x33", ["-l", "random", "stupid"], ["tbreak main if $x == 9 && $y == 9", "continue", "whatif"]),
}
# As top, height and opacity: fonts leave gaps between blocks.
BLOCKS = {"█": (0, 1, 1), "▀": (0, 0.5, 1), "▄": (0.5, 0.5, 1),
          "▓": (0, 1, 0.75), "▒": (0, 1, 0.5), "░": (0, 1, 0.3)}


@dataclass(frozen=True)
class Look:
    ink: str = ""
    paper: str = ""
    bold: bool = False
    underline: bool = False
    reverse: bool = False


def colour(index: int) -> str:
    if index < 16:
        return "#" + BASIC[index % 8]
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    levels = [(index - 16) // scale % 6 for scale in (36, 6, 1)]
    return "#" + "".join(f"{level and 55 + 40 * level:02x}" for level in levels)


def restyle(look: Look, parameters: str) -> Look:
    codes = [int(code or 0) for code in parameters.split(";")]
    while codes:
        code = codes.pop(0)
        if code % 10 == 8 and code > 30:
            value, codes = colour(codes[1]), codes[2:]
        else:
            value = colour(code % 10) if code % 10 < 8 else ""
        if code == 0:
            look = Look()
        elif code in (1, 4, 7):
            look = replace(look, bold=look.bold or code == 1, underline=look.underline or code == 4,
                           reverse=look.reverse or code == 7)
        elif code // 10 == 3:
            look = replace(look, ink=value)
        elif code // 10 == 4:
            look = replace(look, paper=value)
    return look


def draw_cell(character: str, look: Look, x: int, y: int, usual: Look) -> str:
    ink, paper = look.ink or usual.ink, look.paper or usual.paper
    if look.reverse:
        ink, paper = paper, ink
    box = f'<rect shape-rendering="crispEdges" x="{x}" width="{CELL_WIDTH}"'
    svg = f'{box} y="{y}" height="{CELL_HEIGHT}" fill="{paper}"/>'
    if look.underline:
        svg += f'{box} y="{y + CELL_HEIGHT - 2}" height="1" fill="{ink}"/>'
    if character in BLOCKS:
        top, height, opacity = BLOCKS[character]
        return (f'{svg}{box} y="{y + top * CELL_HEIGHT}" height="{height * CELL_HEIGHT}" '
                f'fill="{ink}" opacity="{opacity}"/>')
    weight = "bold" if look.bold else "normal"
    return f'{svg}<text x="{x}" y="{y + 14}" fill="{ink}" font-weight="{weight}">{html.escape(character)}</text>'


def draw(capture: str, columns: int, rows: int, usual: Look) -> str:
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{columns * CELL_WIDTH}" '
             f'height="{rows * CELL_HEIGHT}" font-family="DejaVu Sans Mono" font-size="15">'
             f'<rect width="100%" height="100%" fill="{usual.paper}"/>']
    look = Look()
    for row, line in enumerate(capture.split("\n")):
        column = 0
        for parameters, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                parts.append(draw_cell(character, look, column * CELL_WIDTH, row * CELL_HEIGHT, usual))
                column += 1
            else:
                look = restyle(look, parameters)
    return "".join(parts) + "</svg>"


def capture_screen(command: list[str], columns: int, rows: int, keys: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "LC_ALL": "C.UTF-8", "XDG_STATE_HOME": folder, "XDG_CONFIG_HOME": folder}

        def tmux(*arguments: str) -> str:
            return subprocess.run(["tmux", "-u", "-f", os.devnull, "-S", f"{folder}/socket", *arguments],
                                  env=environment, check=True, capture_output=True, text=True).stdout

        def settled() -> str:
            before, now = "", ""
            while not now.strip() or now != before:
                time.sleep(0.2)
                before, now = now, tmux("capture-pane", "-p", "-e", "-N")
            return now

        tmux("new-session", "-d", "-x", str(columns), "-y", str(rows), "env", "TERM=tmux-256color", *command)
        try:
            for key in keys:
                settled()
                tmux("send-keys", *([key[1:]] if key.startswith("@") else [key, "Enter"]))
            return settled()
        finally:
            tmux("kill-server")


def photograph(output: str, size: str, command: list[str], keys: list[str], light: bool) -> None:
    columns, rows = map(int, size.split("x"))
    usual = Look("#202020", "#ffffff") if light else Look("#d8d8d8", "#16161c")
    capture = capture_screen(command, columns, rows, keys)
    subprocess.run(["rsvg-convert", "-o", output], input=draw(capture, columns, rows, usual).encode(), check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output")
    parser.add_argument("--size", default="120x36")
    parser.add_argument("--light", action="store_true", help="a light background")
    parser.add_argument("--type", action="append", default=[], help="a command, or @ and a tmux key name")
    parser.add_argument("command", nargs="*", default=[PROGRAM])
    options = parser.parse_args()
    if options.output:
        photograph(options.output, options.size, options.command, options.type, options.light)
        return
    for name, (size, arguments, keys) in README_PICTURES.items():
        photograph(str(ROOT / "docs" / f"{name}.png"), size, [PROGRAM, *arguments], keys, options.light)


if __name__ == "__main__":
    main()
