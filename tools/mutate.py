#!/usr/bin/env python3
"""Measures the share of one-token slips in the samples that `ghostdbg check` catches."""
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MUTANTS_OF_EACH_KIND = 50


def choices(text: str) -> dict[str, tuple[str, list[str]]]:
    """For each kind of slip, a pattern for the token and what it may become."""
    labels = re.findall(r"^(\w+):", text, re.M)
    return {"label": (r"(?<![%\w])(?:" + "|".join(labels or ["$^"]) + r")\b(?!:)", labels),
            "register": (r"(?<![%\w])[a-h]\b", list("abcdefgh")),
            "interrupt": (r"(?<=int )\d", list("012345678"))}


def main() -> None:
    generator = random.Random(2014)
    tried: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for path in sorted(ROOT.glob("samples/*.g*")):
        text = re.sub(r";.*", "", path.read_text())
        for kind, (pattern, tokens) in choices(text).items() if path.name != "brilliant.g" else []:
            slips = [(match, token) for match in re.finditer(pattern, text) for token in tokens if token != match[0]]
            for match, token in generator.sample(slips, min(len(slips), MUTANTS_OF_EACH_KIND)):
                status = subprocess.run([ROOT / "build" / "ghostdbg", "check", "/dev/stdin"], capture_output=True,
                                        input=text[:match.start()] + token + text[match.end():], text=True).returncode
                tried.update([kind, "all"] if status < 2 else [])
                caught.update([kind, "all"] if status == 1 else [])
    for kind in ("label", "register", "interrupt", "all"):
        print(f"{kind:<10} {caught[kind]:>5} of {tried[kind]:>5}  {caught[kind] / tried[kind]:.0%}")


if __name__ == "__main__":
    main()
