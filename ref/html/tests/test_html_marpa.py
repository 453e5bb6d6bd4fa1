"""The element structure of random tag soups, against Marpa::R2::HTML's. `-s` shows the figures.

The grammar is the default of release 0.1, which has Marpa's HTML 4.01. So this also shows that a
stored grammar keeps its meaning.

Two of Marpa's faults are in half of all such soups, and hide whatever else differs. So the soups
are counted twice: as they come, and as drawn until there are as many without those two. Which
soups those are is decided by Marpa's answer and the soup alone.
"""

import os
import random
import subprocess
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

COUNT = 500
GRAMMAR = Path(__file__).with_name("release-0.1.cfg")
PERL = "/usr/bin/perl"
TAKEN_FOR_CONTAINERS = "embed keygen wbr".split()
VOID = "area base basefont br col hr img input isindex link meta param".split()
TEXT_ONLY = "script style textarea title xmp".split()
OTHERS = """
a abbr acronym address applet audio b bdo big blink blockquote button caption center cite
code colgroup dd dfn dir div dl dt em fieldset font form h1 h2 h3 h4 h5 h6 i kbd label li map mark
menu meter nobr noframes noscript object ol optgroup option output p pre progress q rb rp rt ruby s
samp select small span strike strong sub sup table tbody td tfoot th thead time tr tt u ul var
video""".split()

# By the token at which the trees part.
KINDS = {
    "</table>": "Marpa supplies an empty table for a stray end tag",
    "<object>": "Marpa ends a table at an object, where xmlref supplies a cell",
    "<dt>": "Marpa starts a new dl in an unclosed dd",
    "<dd>": "Marpa starts a new dl in an unclosed dd",
    "<textarea>w</textarea>": "Marpa puts a textarea in the head",
    "<param>": "Marpa starts an object for a param, though one is open",
    "<noscript>": "xmlref allows noscript in the head",
    "<script>w</script>": "Marpa ends a list or table at a script or isindex",
    "<isindex>": "Marpa ends a list or table at a script or isindex",
}


def make_soup(chance):
    tokens, started = [], []
    for _ in range(chance.randint(4, 16)):
        kind = chance.random()
        if kind < 0.3:
            tokens.append("w")
        elif kind < 0.45 and started:
            tokens.append(f"</{started.pop(chance.randrange(len(started)))}>")
        else:
            name = chance.choice(TAKEN_FOR_CONTAINERS + VOID + TEXT_ONLY + OTHERS)
            tokens.append(f"<{name}>w</{name}>" if name in TEXT_ONLY else f"<{name}>")
            started += [name] * (name in OTHERS)
    return tokens


def by_marpa(soups):
    lines = "".join("".join(soup) + "\n" for soup in soups)
    command = [PERL, Path(__file__).with_name("marpa.pl")]
    return subprocess.check_output(command, input=lines, text=True).splitlines()


def shape(element):
    return f"{element.tag}({''.join(map(shape, element))})"


def by_xmlref(xmlref, soup):
    return shape(
        ElementTree.fromstring(
            xmlref("html", "--xml", "--compile", GRAMMAR, input="".join(soup).encode()).stdout
        )
    )


def common_fault(soup, answer):
    if "!" in answer:
        return "Marpa discards a tag, and first ends every open element"
    if any(f"<{name}>" in soup for name in TAKEN_FOR_CONTAINERS):
        return "Marpa takes embed, keygen and wbr for containers"
    return None


def kind_of(xmlref, soup):
    starts = [soup[:length] for length in range(1, len(soup) + 1)]
    pairs = zip(starts, by_marpa(starts))
    start = next(start for start, answer in pairs if answer != by_xmlref(xmlref, start))
    if start[-1] not in KINDS and "<button>" in start:
        return "Marpa allows no block in a button"
    return KINDS.get(start[-1], "".join(start))


def agreement(xmlref, title, answered):
    kinds = Counter(
        common_fault(soup, answer) or kind_of(xmlref, soup)
        for soup, answer in answered
        if answer.replace("!", "") != by_xmlref(xmlref, soup)
    )
    print(f"\n{title}: {len(answered) - kinds.total()} of {len(answered)} agree")
    for kind, count in kinds.most_common():
        print(f"{count:5} {kind}")
    return 1 - kinds.total() / len(answered)


def test_soups(xmlref):
    if subprocess.run([PERL, "-MMarpa::R2::HTML", "-e1"], capture_output=True).returncode:
        pytest.skip("libmarpa-r2-perl is not installed")
    chance = random.Random(int(os.environ.get("XMLASSAY_SEED", 1)))
    soups = [make_soup(chance) for _ in range(COUNT * 5 // 2)]
    answered = list(zip(soups, by_marpa(soups)))
    clear = [pair for pair in answered if not common_fault(*pair)][:COUNT]
    assert len(clear) == COUNT
    agreement(xmlref, "As they come", answered[:COUNT])
    assert agreement(xmlref, "Without the two common faults", clear) >= 0.95
