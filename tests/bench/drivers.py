"""Ways to run ghostdbg and time it: as a whole process, over a pipe, and in a terminal."""
import fcntl
import json
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from pathlib import Path
from typing import Callable, Self

Commands = list[list[str]]


def run_once(command: list[str]) -> tuple[float, float]:
    """Returns the CPU time and the wall time. Findings, which give status 1, are not failures."""
    start = time.perf_counter()
    quiet = [(os.POSIX_SPAWN_OPEN, descriptor, os.devnull, os.O_WRONLY, 0) for descriptor in (1, 2)]
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=quiet), 0)
    if os.waitstatus_to_exitcode(status) not in ((0, 1) if "check" in command else (0,)):
        raise SystemExit(f"failed: {command}")
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - start


def best_of(commands: Commands, rounds: int, measure: Callable[[list[str]], float]) -> list[float]:
    return [min(times) for times in zip(*([measure(command) for command in commands] for _ in range(rounds)))]


def cpu_seconds(commands: Commands, rounds: int = 7) -> list[float]:
    return best_of(commands, rounds, lambda command: run_once(command)[0])


def wall_seconds(commands: Commands) -> list[float]:
    return best_of(commands, 5, lambda command: run_once(command)[1])


def peak_megabytes(command: list[str]) -> float:
    report = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, check=True).stderr
    return int(report.split()[-1]) * 1024 / 1e6


class Conversation:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    @staticmethod
    def json_lines(command: list[str]) -> list[dict[str, int]]:
        return [json.loads(line) for line in subprocess.check_output(command).splitlines()]

    def time(self, command: str) -> float:
        assert self.process.stdin and self.process.stdout
        start = time.perf_counter()
        print(f"{command}\necho done\\n", file=self.process.stdin, flush=True)
        if "done\n" not in self.process.stdout:
            raise SystemExit(f"failed: {command}")
        return time.perf_counter() - start

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


class Terminal:
    def __init__(self, command: list[str], home: Path) -> None:
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 60, 200, 0, 0))
        self.start = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave,
                                        env={"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "HOME": str(home),
                                             "VISUAL": "false"})
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def wait_for(self, text: bytes) -> float:
        seen = b""
        while text not in seen:
            seen += os.read(self.master, 65536)
        return time.perf_counter() - self.start

    def press(self, keys: bytes) -> float:
        """The time to the last byte of the repaint."""
        start = time.perf_counter()
        os.write(self.master, keys)
        last, patience = start, 1.0
        while select.select([self.master], [], [], patience)[0]:
            os.read(self.master, 65536)
            last, patience = time.perf_counter(), 0.02
        return last - start

    def animation_cpu_seconds(self, keys: bytes, seconds: float) -> float:
        def used() -> float:
            return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e9

        before, deadline = used(), time.perf_counter() + seconds
        os.write(self.master, keys)
        while time.perf_counter() < deadline:
            if select.select([self.master], [], [], 0.01)[0]:
                os.read(self.master, 65536)
        return used() - before
