"""One process of libFuzzer or AFL++. Both grow one corpus for each target, so either can resume."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from .builds import Target
from .findings import HANG_SECONDS

LONGEST_INPUT = 4096
# An engine times an input by the clock, so on a busy machine it needs a wide margin.
ENGINE_TIMEOUT = 10 * HANG_SECONDS


def store(folder: Path, data: bytes) -> None:
    """Under the name that libFuzzer would give it."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(data).hexdigest()).write_bytes(data)


def processor_seconds(pid: int) -> float:
    """Of a process and all that descend from it. One that ends meanwhile is left out this time."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except (FileNotFoundError, ProcessLookupError):
        return 0
    own = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return own + sum(processor_seconds(int(child)) for child in children)


class Run:
    """It goes on until it is interrupted, which is due after `seconds` of processor time."""

    def __init__(self, target: Target, work: Path, seconds: float, seed: int, mutator: Path | None):
        self.target, self.mutator, self.seconds = target, mutator, seconds
        self.corpus = work / "corpus" / target.name
        shutil.copytree(target.committed, self.corpus, dirs_exist_ok=True)
        self.scratch = Path(tempfile.mkdtemp(prefix="run-", dir=work))
        self.log = self.scratch / "log"
        self.cpu_seconds = 0.0
        self.interrupted = False
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                self.command(seed),
                env=os.environ | self.environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def command(self, seed: int) -> list[str]:
        raise NotImplementedError

    def environment(self) -> dict[str, str]:
        return {}

    def progress(self) -> tuple[int, int]:
        """How many inputs have run, and how many edges they have reached."""
        raise NotImplementedError

    def collect(self) -> list[Path]:
        """After the end: keeps the new inputs of the corpus, and lists those that failed."""
        raise NotImplementedError

    def finished(self) -> bool:
        pid, status, usage = os.wait4(self.process.pid, os.WNOHANG)
        if pid:
            self.process.returncode = os.waitstatus_to_exitcode(status)
        used = usage.ru_utime + usage.ru_stime if pid else processor_seconds(self.process.pid)
        self.cpu_seconds = max(self.cpu_seconds, used)
        return bool(pid)

    def interrupt(self) -> None:
        self.interrupted = True
        os.kill(self.process.pid, signal.SIGINT)


class LibFuzzer(Run):
    def command(self, seed: int) -> list[str]:
        dictionary = [f"-dict={self.target.dictionary}"] if self.target.dictionary else []
        return [
            str(self.target.program),
            f"-seed={seed}",
            f"-max_len={LONGEST_INPUT}",
            "-entropic_scale_per_exec_time=1",
            f"-timeout={ENGINE_TIMEOUT}",
            f"-report_slow_units={ENGINE_TIMEOUT}",
            f"-artifact_prefix={self.scratch}/failed-",
            *dictionary,
            str(self.corpus),
        ]

    def progress(self) -> tuple[int, int]:
        lines = re.findall(rb"^#(\d+)\s.*?cov: (\d+)", self.log.read_bytes(), re.MULTILINE)
        return (int(lines[-1][0]), int(lines[-1][1])) if lines else (0, 0)

    def collect(self) -> list[Path]:
        return list(self.scratch.glob("failed-*"))


class Afl(Run):
    def command(self, seed: int) -> list[str]:
        return [
            *("afl-fuzz", "-i", str(self.corpus), "-o", str(self.scratch)),
            *("-G", str(LONGEST_INPUT), "-t", str(ENGINE_TIMEOUT * 1000)),
            *(("-s", str(seed)) if seed else ()),
            *(("-x", str(self.target.dictionary)) if self.target.dictionary else ()),
            *("--", str(self.target.program)),
        ]

    def environment(self) -> dict[str, str]:
        """AFL++ would otherwise refuse to start until root has tuned the machine for it."""
        switches = "NO_UI NO_AFFINITY SKIP_CPUFREQ FAST_CAL I_DONT_CARE_ABOUT_MISSING_CRASHES"
        settings = {f"AFL_{name}": "1" for name in switches.split()}
        if self.target.corpus == "xml":
            settings["AFL_CUSTOM_MUTATOR_LIBRARY"] = str(self.mutator)
        return settings

    def progress(self) -> tuple[int, int]:
        plot = self.scratch / "default" / "plot_data"
        rows = plot.read_text().splitlines()[1:] if plot.exists() else []
        fields = rows[-1].split(",") if rows else ["0", "0"]
        return int(fields[-2]), int(fields[-1])

    def collect(self) -> list[Path]:
        """AFL++ passes over an input of the corpus that fails, with only a warning."""
        output = self.scratch / "default"
        for path in output.glob("queue/id:*"):
            if ",orig:" not in path.name:
                store(self.corpus, path.read_bytes())
        log = self.log.read_text(errors="replace")
        skipped = re.findall(r"Test case '.*?orig:(.*?)' results in a", log)
        failed = [*output.glob("crashes/id:*"), *output.glob("hangs/id:*")]
        return failed + [self.corpus / name for name in skipped]


ENGINES: dict[str, type[Run]] = {"libfuzzer": LibFuzzer, "afl": Afl}
