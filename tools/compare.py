#!/usr/bin/env python3
"""Plays seeded random games in ghostdbg and in another simulator, and compares their traces.

The other is called as: COMMAND --until TICK MAZE LAMBDAMAN.gcc GHOST.ghc...
"""
import argparse
import random
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GHOSTDBG = str(ROOT / "build" / "ghostdbg")


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def random_ghost(generator: random.Random) -> str:
    length = generator.randint(5, 60)

    def operand(constants: bool) -> str:
        cells = ["a", "a", "b", "c", "[a]", "[c]", "[0]", "[1]", "[255]"]
        return generator.choice(cells + constants * ["pc", "0", "1", "2", "3", str(generator.randrange(256))])

    def instruction(address: int) -> str:
        target = generator.choice([address + generator.randrange(6)] * 6 + [generator.randrange(length)])
        return generator.choice([
            f"{generator.choice('mov mov add sub mul div and or xor'.split())} {operand(False)},{operand(True)}"] * 4
            + [f"{generator.choice(['inc', 'dec'])} {operand(False)}", f"int {generator.randrange(9)}",
               f"{generator.choice(['jlt', 'jeq', 'jgt'])} {target},{operand(True)},{operand(True)}"] * 2
            + [f"mov pc,{generator.choice([str(target), operand(True)])}"])

    return "\n".join([instruction(address) for address in range(length)] + ["and a,3", "int 0", "int 8", "hlt"])


def random_lambdaman(generator: random.Random) -> str:
    """A step function of random instructions, most of which fail in some way."""
    words = ("LD 0 1,LD 0 1,LD 0 0,LD 1 0,LDC 1,LDC -7,CDR,CDR,CAR,CONS,ADD,SUB,MUL,DIV,CEQ,CGT,CGTE,ATOM,DBUG,ST 1 0,"
             "LDF 4,LDF 12,AP 0,TAP 1,DUM 1,RAP 1,SEL 12 14,TSEL 13 15,JOIN,RTN,BRK,STOP").split(",")
    return "\n".join(["LDC 0", "LDF 4", "CONS", "RTN", "LD 0 0", "LDC 5", "LDC 9", *generator.choices(words, k=3),
                      "DBUG", "LD 0 0", "LDC 1", "ADD", f"LDC {generator.randrange(4)}", "CONS", "RTN"])


def make_game(generator: random.Random, folder: Path) -> list[str]:
    size = f"{generator.randint(7, 19)}x{generator.randint(7, 15)}"
    samples = sorted(ROOT.glob("samples/*.g*"))
    workloads = ROOT / "tests" / "bench" / "workloads"
    texts = {"maze.txt": output(GHOSTDBG, "maze", size, "--seed", str(generator.randrange(10 ** 9)),
                                "--ghosts", str(generator.randint(1, 6))),
             "lambdaman.gcc": generator.choice([random_lambdaman(generator), (workloads / "bfs.gcc").read_text(),
                                                (workloads / "wander.gcc").read_text()]),
             "random.ghc": random_ghost(generator),
             "sample.ghc": output(GHOSTDBG, "asm", "--listing", str(generator.choice(samples)))}
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [str(folder / name) for name in texts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--until", default="8000")
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()
    differing = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.games):
            maze, lambdaman, *ghosts = make_game(random.Random(seed), Path(folder))
            ours = output(GHOSTDBG, "play", "--trace", "--until", options.until, "-m", maze, "-l", lambdaman, *ghosts)
            if ours != output(*options.command, "--until", options.until, maze, lambdaman, *ghosts):
                differing.append(seed)
                print(f"seed {seed} differs", flush=True)
    print(f"{options.games - len(differing)} passed, {len(differing)} failed")
    raise SystemExit(bool(differing))


if __name__ == "__main__":
    main()
