"""select, feed and expand take time and memory in proportion to their input.

A shape is a command and a document in which each {part} is repeated. In a part, # is its number.
Time is counted in instructions, which needs no clock. No shape has a URL that is not a file's."""

import re
import subprocess
from typing import NamedTuple

import pytest

SMALL, LARGE, HUGE = 200, 2000, 9000  # the last is within the default limit on depth
MOST = 20  # for ten times the input; a square law would give 100


class Shape(NamedTuple):
    command: list
    document: str
    status: int = 0

    def write(self, path, count):
        def repeat(found):
            return "".join(found[1].replace("#", str(number)) for number in range(count))

        path.write_text(re.sub(r"\{(.*?)\}", repeat, self.document))
        return [*self.command, path]


def select(loop, document, field="f=@none", *more):
    return Shape(["select", "--ns=n=urn:n", f"--loop={loop}", f"--field={field}", *more], document)


def feed(document, *options):
    return Shape(["feed", *options], document)


def expand(document, status=0):
    return Shape(["expand", "--parallel=1"], document, status)


DIGITS, LETTERS, SPACES = ("{" + character * 100 + "}" for character in "7x ")
NESTED = "{<a>}%s{</a>}"
CHANNEL = "<rss><channel%s>%s</channel></rss>"
INLINE = "<parse>&lt;a/></parse>"
SHAPES = {
    "a parent's long number": select("/r/a[../@k=7]", f"<r k='{DIGITS}'>{{<a/>}}</r>"),
    "the same against the row's": select("/r/a[@j < ../@k]", f"<r k='{DIGITS}'>{{<a j='#'/>}}</r>"),
    "the same searched": select("/r/a[contains(../@k, 'x')]", f"<r k='{DIGITS}'>{{<a/>}}</r>"),
    "a parent's many attributes": select(
        "/r/a", "<r{ xmlns:p#='u#' p#:k=''}>{<a/>}</r>", "f=../@k"
    ),
    "a long namespace": select(
        "//n:a[@n:k]", f"<r xmlns='{LETTERS}' xmlns:p='{LETTERS}'>{{<a p:k=''/>}}</r>"
    ),
    "nested, by a descendant": select('//a[.//b="x"]', NESTED % "{<b>y</b>}"),
    "nested, by two descendants": select("//a[.//a[.//b]//c]", NESTED % "<b/>"),
    "nested, with a descendant": select("//a", NESTED % "<b>y</b>", "f=.//b"),
    "nested, by number": select("//a[. > 7]", NESTED % (SPACES + DIGITS + SPACES)),
    "nested, searched": select("//a[contains(., 'xy')]", "{<a>}" + LETTERS + "{<a>x</a></a>}"),
    "nested, normalised": select("//a[normalize-space() = 'x']", NESTED % (SPACES + LETTERS)),
    "a later sibling": select("/r/a", "<r>{<a/><c/>}<b>y</b></r>", "f=../b"),
    "many siblings": select("//a[../b = 'x']", "<r>{<a/><b>#</b>}</r>"),
    "all of a few siblings": select("//a", "<r><b/>{<a/>}<b/></r>", "f[]=../b"),
    "the last": select("//a[not(b)][last()]", "<r>{<a/><c/>}</r>"),
    "the last sibling": select("//a", "<r>{<a>#</a>}</r>", "f=../a[last()]"),
    "unread entities": select(
        "/r[not(b)]", "<!DOCTYPE r SYSTEM 'x'><r>{<a>&e#;</a>}</r>", "f=a/@k"
    ),
    "repairs": select("//a", "<r>{<a k=#>&}", "f=@k", "--liberal"),
    "items": feed(CHANNEL % ("", "{<item><title>#</title><link>http://h.invalid/#</link></item>}")),
    "items left open": feed(CHANNEL % ("", "{<item><title>#</title>}"), "--json"),
    "ampersands": feed(CHANNEL % ("", "<title>{&&&&&&&&}</title>"), "--json"),
    "a long base": feed(
        CHANNEL % (f" xml:base='http://h.invalid/{LETTERS}/'", "{<item><link>a</link></item>}")
    ),
    "a feed's long namespace": feed(
        CHANNEL % (f" xmlns:p='{LETTERS}'", "<item>{<p:a p:k=''/>}</item>")
    ),
    "nested HTML": feed(CHANNEL % ("", "<item><description>{&lt;b>#}</description></item>")),
    "categories": feed(CHANNEL % ("", "<item>{<category>#</category>}</item>"), "--json"),
    "siblings": expand(f"<r>{{{INLINE}}}</r>"),
    "nested requests": expand("<r>{<parse>&lt;a/>}{</parse>}</r>"),
    "nested waits": expand(f"{{<g async='false'>}}{{{INLINE}}}{{</g>}}"),
    "a long base-url": expand(
        f"<parse base-url='file:///{LETTERS}/'>{{<parse url='a'/>}}</parse>", 1
    ),
    "nested bases": expand(
        "<parse base-url='file:///'>{<parse base-url='folder/'>}{</parse>}</parse>", 1
    ),
    **{
        f"a long inherited {name}": expand(f"<parse {name}='{LETTERS}'>{{{INLINE}}}</parse>", 1)
        for name in ["content-type", "inherit", "proxy", "proxy-user-password"]
    },
}
# Each node of one path is compared with each of the other, as the manual says.
CONTROL = select("/r[a/@k = b/@k]", "<r>{<a k='#'/><b k='-'/>}</r>")


def test_time(build, tmp_path):
    # The first loads the module that fetches.
    runs = [(SHAPES["siblings"], 1), (CONTROL, SMALL // 4), (CONTROL, LARGE // 4)]
    runs += [(shape, count) for shape in SHAPES.values() for count in (SMALL, LARGE)]
    command = ["valgrind", "--quiet", "--tool=callgrind", "--callgrind-out-file=counts"]
    command += ["--zero-before=measured", "--dump-after=measured", "--combine-dumps=yes"]
    command += [build / "tests" / "command_growth", "statuses"]
    for number, (shape, count) in enumerate(runs):
        command += [*shape.write(tmp_path / f"{number}.xml", count), ";"]
    nowhere = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(command, cwd=tmp_path, check=True, **nowhere)
    assert (tmp_path / "statuses").read_text().split() == [str(shape.status) for shape, _ in runs]
    totals = re.findall(r"^totals: (\d+)", (tmp_path / "counts").read_text(), re.MULTILINE)
    _, *totals, _ = map(int, totals)
    control, *ratios = (round(b / a, 1) for a, b in zip(totals[::2], totals[1::2], strict=True))
    growth = sorted(zip(ratios, SHAPES, strict=True))
    print("The steepest:", *growth[-5:], (control, "the control"), sep="\n")
    assert control > MOST and [each for each in growth if each[0] > MOST] == []


def peak(build, arguments):
    """In bytes. Python's own figure would count the process that it forks."""
    report = arguments[-1].with_suffix(".peak")
    command = ["/usr/bin/time", "-qo", report, "-f%M", build / "bin" / "xmlref", *arguments]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return int(report.read_text()) * 1024


@pytest.mark.parametrize("name", SHAPES)
def test_memory(build, tmp_path, name):
    """Past what a tiny document takes, a constant for each repeat: less than a square law needs."""
    shape, path = SHAPES[name], tmp_path / "shape.xml"
    least, most = (peak(build, shape.write(path, count)) for count in (1, HUGE))
    each = 6000 if shape.command[0] == "expand" else 1000
    print(name, (most - least) // HUGE, "bytes for each repeat")
    assert most - least < each * HUGE
