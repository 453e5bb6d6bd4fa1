"""Times xmlref feed against feedparser."""

import os
import subprocess
import sys
import time
from pathlib import Path

import feedparser  # type: ignore[import]

Command = list[str | Path]


def best(commands: dict[str, Command], runs: int) -> dict[str, tuple[float, float]]:
    """The least wall and processor seconds of each command. The commands take turns."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            start = time.perf_counter()
            child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(child.pid, 0)
            if status:
                sys.exit(f"{name} failed")
            times[name].append((time.perf_counter() - start, usage.ru_utime + usage.ru_stime))
    return {name: (min(w for w, _ in t), min(p for _, p in t)) for name, t in times.items()}


def show(title: str, times: dict[str, tuple[float, float]]) -> None:
    print(title, flush=True)
    ours = times["xmlref"]
    for name, (wall, processor) in times.items():
        print(
            f"  {name:10} {wall * 1000:9.1f} ms ({wall / ours[0]:5.1f}x),"
            f" processor {processor * 1000:9.1f} ms ({processor / ours[1]:5.1f}x)"
        )


def compare(xmlref: Path, work: Path) -> None:
    item = (
        "<item><title>News {0} &amp; more</title><link>http://example.org/{0}</link>"
        "<pubDate>Sun, 29 Feb 2004 19:30:00 EST</pubDate><description><![CDATA["
        + '<p>Some <b>words</b> of a café, with <a href="/x">a link</a> and then more.</p>' * 6
        + "]]></description></item>\n"
    )
    file = work / "feed.xml"
    for count in 50, 2000:
        items = "".join(item.format(number) for number in range(count))
        file.write_text(f'<rss version="2.0"><channel>{items}</channel></rss>', "utf-8")
        times = best({"xmlref": [xmlref, "feed", "--json", file]}, 10)
        wall, processor = time.perf_counter(), time.process_time()
        feedparser.parse(file.read_bytes())  # Python's start and the import are not counted.
        times["feedparser"] = (time.perf_counter() - wall, time.process_time() - processor)
        show(f"feed: {count} items, {file.stat().st_size} bytes", times)
