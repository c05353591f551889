#!/usr/bin/env python3
"""Measures ghostdbg against its speed goals. Commands that are compared take turns, and each keeps its best time."""
import argparse
import json
import os
import random
import shlex
import shutil
import tempfile
from pathlib import Path
from typing import Callable

from drivers import Conversation, Terminal, cpu_seconds, peak_megabytes, wall_seconds

WORKLOADS = Path(__file__).resolve().parent / "workloads"
HOT_STOPS = [f"break *{address} if {condition}" for address, condition in (
    (24, "e == 200"), (27, "[7] > 6"), (32, "$tick == 1"), (33, "a == 7 && b == 1"), (40, "[1] + [2] == 400"),
    (49, "$x > 100"), (56, "g < 128"), (68, "c == 250 || d == 250"))] + ["watch [100]"]


def game(maze: str, lambdaman: str, ghost: str) -> list[str]:
    return ["--maze", maze, "--lambdaman", lambdaman, ghost]


def show(name: str, figure: str, goal: str = "") -> None:
    print(f"{name:<52} {figure:<46} {goal}", flush=True)


class Bench:
    def __init__(self, ghostdbg: str, peer: str, scratch: Path) -> None:
        self.ghostdbg, self.peer, self.scratch = ghostdbg, peer, scratch

    def play(self, *arguments: str) -> list[str]:
        return [self.ghostdbg, "play", *arguments]

    def debug(self, arguments: list[str], *commands: str) -> list[str]:
        return [self.ghostdbg, "--batch", *(word for command in commands for word in ("-ex", command)), *arguments]

    def write(self, name: str, text: str) -> str:
        (self.scratch / name).write_text(text)
        return str(self.scratch / name)

    def peer_rows(self) -> None:
        for name, files, goal in (("Ghost-bound", ("sealed-small-64.txt", "still.gcc", "heavy.ghc"), 10),
                                  ("Engine-bound", ("sealed-small-64.txt", "still.gcc", "idle.ghc"), 50),
                                  ("Lambda-Man-bound", ("small.txt", "lookahead.gcc", "idle.ghc"), 6),
                                  ("A compiler's style", ("small.txt", self.numbered("compiled.gcc"), "idle.ghc"), 15),
                                  ("Other: genius.g, bfs.gcc", ("medium.txt", "bfs.gcc", self.plain("genius")), 0),
                                  ("Other: mc10.g", ("sealed-small-64.txt", "still.gcc", self.plain("mc10")), 0),
                                  ("Other: genius.g", ("sealed-small-4.txt", "still.gcc", self.plain("genius")), 0)):
            ours = self.play(*game(*files))
            times = cpu_seconds([ours, [self.peer, *files]] if self.peer else [ours])
            versus = f", peer {times[1] * 1000:.0f} ms: {times[1] / times[0]:.1f} times" if self.peer else ""
            show(name, f"{times[0] * 1000:.1f} ms, {peak_megabytes(ours):.0f} MB{versus}",
                 f"{goal} times, 32 MB" if goal else "")

    def plain(self, ghost: str) -> str:
        path = str(self.scratch / f"{ghost}.ghc")
        cpu_seconds([[self.ghostdbg, "asm", ghost, "-o", path]], 1)
        return path

    def numbered(self, lambdaman: str) -> str:
        """The peer knows no labels."""
        addresses: dict[str, str] = {}
        instructions: list[list[str]] = []
        for words in (line.partition(";")[0].split() for line in Path(lambdaman).read_text().splitlines()):
            if words and words[0].endswith(":"):
                addresses[words[0][:-1]] = str(len(instructions))
            elif words:
                instructions.append(words)
        return self.write(lambdaman, "".join(
            " ".join(addresses.get(word, word) for word in words) + "\n" for words in instructions))

    def scale_rows(self) -> None:
        ticks = {"sealed-small-64.txt": (981456, 64), "sealed-huge-256.txt": (4000000, 256)}
        times = cpu_seconds([self.play("--until", str(last), *game(maze, "still.gcc", "idle.ghc"))
                             for maze, (last, _) in ticks.items()])
        small, huge = (time / (last / 133 * ghosts) * 1e9 for time, (last, ghosts) in zip(times, ticks.values()))
        show("A ghost move: huge, small", f"{huge:.1f} ns, {small:.1f} ns: {huge / small:.2f} times", "2 times")
        small, huge = (self.cautious_move(maze) for maze in ("small.txt", "huge.txt"))
        show("A move of cautious: huge, small", f"{huge:.2f} us, {small:.2f} us: {huge / small:.2f} times", "10 times")

    def cautious_move(self, maze: str) -> float:
        """Microseconds for each move, with the engine's and the idle ghosts' share included."""
        command = [self.ghostdbg, "arena", "--jobs", "1", "--games", "10", *game(maze, "cautious", "idle.ghc")]
        ticks = sum(record["tick"] for record in Conversation.json_lines([*command, "--json"]))
        return cpu_seconds([command], 3)[0] / (ticks / 132) * 1e6

    def debugger_rows(self) -> None:
        medium = game("sealed-medium-16.txt", "still.gcc", "heavy.ghc")
        ticks = random.Random(1).sample(range(8000000), 200)
        jumps = self.write("jumps", "".join(f"goto {tick}\nreverse-step\n" for tick in ticks))
        play, plain, stops, travel = cpu_seconds([
            self.play(*medium), self.debug(medium, "continue"),
            self.debug(medium, *HOT_STOPS, "continue", "assert $tick > 8000000"),
            self.debug(medium, "continue", f"source {jumps}")])
        show("continue, with history", f"{plain * 1000:.0f} ms: {plain / play:.2f} times play", "1.25 times")
        show("The same, with 8 conditions and a watch", f"{stops / play:.2f} times play", "2 times")
        show("200 of goto and reverse-step", f"{(travel - plain) / play:.2f} times play", "1 times")

    def stops_rows(self) -> None:
        medium = game("sealed-medium-16.txt", "still.gcc", "tidy.g")
        stops = ["catch uninit", "catch wrap", "watch [100]@8", "break weigh if a + b + c == 999",
                 "catch bad-direction", "watch a + b + c > 999", "catch mixed-axes"]
        play, *times = cpu_seconds([self.play(*medium)] + [
            self.debug(medium, stop, "continue", "assert $tick > 8000000") for stop in stops], 3)
        for stop, time in zip(stops, times):
            show(stop, f"{time / play:.1f} times play", "10 times")
        with Conversation([self.ghostdbg, *game("random:128x128:1:4", "none", "tidy.g")]) as session:
            session.time("goto 20000000\ncatch uninit")
            show("Then reverse-step, at tick 20,000,000", f"{session.time('reverse-step') * 1000:.0f} ms", "250 ms")
        with Conversation([self.ghostdbg, *game("sealed-small-4.txt", "compiled.gcc", "idle.ghc")]) as session:
            session.time("set trace none\ngoto 200000\ngoto 190000")
            change = "set var a = 1\nmove 2"
            show("set var at move 1400 of compiled.gcc, and a move",
                 f"{session.time(change) * 1000:.0f} ms", "100 ms")

    def explaining_rows(self) -> None:
        commands = ["whatif", "why", "why not up"]
        arguments = ["--maze", "random:256x256:1", "hunter2"]
        base, *times = cpu_seconds([self.debug(arguments, "choice", *[command] * 10) for command in ["", *commands]])
        for command, time, goal in zip(commands, times, ["100 ms", "", ""]):
            show(f"{command}, on 256 by 256", f"{(time - base) * 100:.1f} ms", goal)

    def huge_rows(self) -> None:
        with Conversation([self.ghostdbg, *game("sealed-huge-256.txt", "still.gcc", "heavy.ghc")]) as session:
            whole = session.time("continue")
            jumps = [session.time(f"goto {tick}") for tick in random.Random(1).sample(range(132000000), 40)]
            steps = [session.time("reverse-step") for _ in range(1000)]
            show("The whole huge game", f"{whole:.0f} s, {session.peak_megabytes():.0f} MB", "256 MB")
        show("Then the slowest of 40 gotos", f"{max(jumps) * 1000:.0f} ms", "250 ms")
        show("Then the slowest of 1000 reverse-steps", f"{max(steps) * 1000:.1f} ms", "16 ms")

    def screen_rows(self) -> None:
        games = {"default": ["brilliant"], "huge": game("sealed-huge-256.txt", "still.gcc", "heavy.ghc")}
        for name, arguments in games.items():
            with Terminal([self.ghostdbg, *arguments], self.scratch) as terminal:
                start = terminal.wait_for(b"(ghostdbg)")
                terminal.press(b"goto 20000\r\x18s")
                keys = sorted(terminal.press(key) for key in [b"s"] * 150 + [b"S"] * 300)
                terminal.press(b":")
                frame = terminal.animation_cpu_seconds(b"animate 30\r", 1) / 30
            show(f"Screen, {name} game: start; key (median, worst)",
                 f"{start * 1000:.0f} ms; {keys[len(keys) // 2] * 1000:.1f}, {keys[-1] * 1000:.1f} ms", "50 ms; 16 ms")
            show(f"Screen, {name} game: a frame of animate", f"{frame * 1000:.1f} ms")

    def arena_rows(self) -> None:
        one, two = wall_seconds([[self.ghostdbg, "arena", "--jobs", jobs, "genius", "mc10"] for jobs in "12"])
        show("arena on 2 threads", f"{400 / two:.0f} games a second: {one / two:.2f} times 1", "1.8 times")

    def growth_rows(self) -> None:
        def straight(count: int) -> str:
            return self.write(f"{count}.g", "".join(
                f"%v{i} :: [{i}]\nl{i}: add %v{i}, %v{i * 7 % count}\njlt l{i * 5 % count}, %v{i}, {i}\ninc %v{i}\n"
                for i in range(count)) + "hlt\n")

        def long_lambdaman(count: int) -> str:
            return self.write(f"{count}.gcc", "LDC 0\nLDF l0\nCONS\nRTN\n" + "".join(
                f"l{i}:\nLD 0 0 ; state\nLDC 1\nCONS\nRTN\n" for i in range(count // 4)))

        def editing(steps: int, *more: str) -> list[str]:
            start = [("launch", {"program": "hunter2", "stopOnEntry": True}), ("configurationDone", {})]
            step = [("next", {}), ("stackTrace", {}), ("variables", {"variablesReference": 512}),
                    *((command, {}) for command in more)]
            bodies = [json.dumps({"seq": 1, "type": "request", "command": command, "arguments": arguments})
                      for command, arguments in [*start, *step * steps]]
            messages = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
            return ["/bin/sh", "-c", 'exec "$0" dap <"$1"', self.ghostdbg, self.write(f"{steps}.dap", messages)]

        def sealed(scale: int, *commands: str) -> list[str]:
            return self.debug(game("sealed-medium-16.txt", "still.gcc", "genius"), f"goto {scale * 400000}", *commands)

        def edited(scale: int) -> list[str]:
            """Each run adds a dead instruction, so the games are compared all the way."""
            ghost = self.write(f"edited-{scale}.ghc", Path(self.plain("genius")).read_text())
            return self.debug(game("sealed-medium-16.txt", "still.gcc", ghost), f"goto {scale * 400000}",
                              f"shell echo hlt >>{shlex.quote(ghost)}", "reload")

        jobs: dict[str, Callable[[int], list[str]]] = {
            "asm, 25 and 241 instructions": lambda n: [self.ghostdbg, "asm", straight(8 * n)],
            "check, the same": lambda n: [self.ghostdbg, "check", straight(8 * n)],
            "lift, the same": lambda n: [self.ghostdbg, "lift", straight(8 * n)],
            "asm, 6,000 and 60,000 uses of a macro": lambda n: [self.ghostdbg, "asm", self.write(
                f"m{n}.g", f"set N = 0\nmacro m\nset N = 1 - N\nendm\nrept {6000 * n}\nm\nendr\nhlt\n")],
            "A script's loop, 10,000 and 100,000 turns": lambda n: self.debug(
                ["miner"], "set $i = 0", f"while $i < {10000 * n}", "set $i++", "end"),
            "dap, 100 and 1000 steps with their variables": lambda n: editing(100 * n),
            "That, and a scene at each": lambda n: editing(100 * n, "scene"),
            "A sweep of 2 and 20 values, 20 games": lambda n: [
                self.ghostdbg, "arena", "--games", "20", "-D", f"FEAR=1..{2 * n}", "hunter2"],
            "Loading a .gcc, 100,000 and 1,000,000": lambda n: self.play(
                "--until", "1", "-l", long_lambdaman(100000 * n), "miner"),
            "goto, tick 400,000 and 4,000,000": sealed,
            "That, and origin of a value set long ago": lambda n: sealed(n, "origin %clock + %bad_way + [200]"),
            "That, and reverse-continue with no hit": lambda n: sealed(n, "watch %me if %me > 99", "reverse-continue"),
            "That, an edit and reload": edited,
            "That, and info profile": lambda n: sealed(n, "info profile"),
            "That, and why, and why not": lambda n: sealed(n, "choice", "why", "why not up"),
            "asm --size, 25 and 241 instructions": lambda n: [self.ghostdbg, "asm", "--size", straight(8 * n)],
            "arena --by maze --worst 3, 20 and 200 games": lambda n: [
                self.ghostdbg, "arena", "--games", str(20 * n), "--by", "maze", "--worst", "3", "genius", "mc10"],
            "tune, 300 and 3000 games": lambda n: [
                self.ghostdbg, "tune", "--games", str(300 * n), "-D", "FEAR=2..20", "hunter2"],
            "hunt with no hit, 20 and 200 games": lambda n: [
                self.ghostdbg, "hunt", "--games", str(20 * n), "--stop", "catch fault", "genius"],
            "test, 60 and 600 games": lambda n: [self.ghostdbg, "test", "--games", str(60 * n), "hunter2"],
            "diff with no difference, 20 and 200 games": lambda n: [
                self.ghostdbg, "diff", "--games", str(20 * n), "genius", "genius"],
            "play --trace, tick 400,000 and 4,000,000": lambda n: self.play(
                "--trace", "--until", str(n * 400000), *game("sealed-medium-16.txt", "still.gcc", "genius")),
        }
        for name, job in jobs.items():
            small, large = cpu_seconds([job(1), job(10)], 3)
            show(name, f"{small * 1000:.1f} ms, {large * 1000:.1f} ms")


def main() -> None:
    groups = ["peer", "scale", "debugger", "stops", "explaining", "screen", "arena", "growth", "huge"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ghostdbg")
    parser.add_argument("--peer", default="", help="a simulator that is called as: PEER MAZE LAMBDAMAN GHOST")
    parser.add_argument("--rows", default="", help="some of: " + " ".join(groups))
    options = parser.parse_args()
    if not shutil.which("time"):
        parser.error("GNU time is needed to measure memory: install the package 'time'")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(os.path.abspath(options.ghostdbg), options.peer and os.path.abspath(options.peer), Path(scratch))
        os.chdir(WORKLOADS)
        show("Work", "Measured", "Goal")
        for group in options.rows.split() or groups:
            getattr(bench, f"{group}_rows")()


if __name__ == "__main__":
    main()
