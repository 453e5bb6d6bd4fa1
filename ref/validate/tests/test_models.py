"""Content models against the textbook construction that Appendix E of XML 1.0 cites."""

import json
import re
from collections import defaultdict
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

NAMES = "bcd"
WORDS = ["".join(word) for size in range(6) for word in product(NAMES, repeat=size)]
REPEATS = st.sampled_from(["", "", "?", "*", "+"])


def groups(inner):
    return st.tuples(st.sampled_from(",|"), REPEATS, st.lists(inner, min_size=1, max_size=4))


MODELS = groups(
    st.recursive(st.tuples(st.sampled_from(NAMES), REPEATS, st.just([])), groups, max_leaves=5)
)


def written(particle):
    symbol, repeat, parts = particle
    return (f"({symbol.join(map(written, parts))})" if parts else symbol) + repeat


def glushkov(particle, follow):
    """Returns whether it can be empty, and its first and last positions."""
    symbol, repeat, parts = particle
    if parts:
        empty, first, last = glushkov(parts[0], follow)
    else:
        position = {(symbol, object())}
        empty, first, last = False, position, position
    for part in parts[1:]:
        part_empty, part_first, part_last = glushkov(part, follow)
        if symbol == "|":
            empty, first, last = empty or part_empty, first | part_first, last | part_last
            continue
        for position in last:
            follow[position] |= part_first
        first = first | part_first if empty else first
        last = last | part_last if part_empty else part_last
        empty = empty and part_empty
    for position in last if repeat in ("*", "+") else ():
        follow[position] |= first
    return empty or repeat in ("?", "*"), first, last


def first_mistake(word, follow, final):
    """The column of the first tag that cannot come, and the names that could have."""
    state = {"start"}
    for index, letter in enumerate([*word, None]):
        following = set().union(*(follow[position] for position in state))
        if letter is None and state & final:
            return None
        state = {position for position in following if position[0] == letter}
        if not state:
            return 4 * index + 4, {name for name, _ in following}


def check(xmlref, model, content, names=NAMES):
    leaves = "".join(f"<!ELEMENT {name} EMPTY>" for name in names)
    document = f"<!DOCTYPE r [<!ELEMENT r ANY><!ELEMENT a {model}>{leaves}]><r>\n{content}</r>"
    done = xmlref("check", "--valid", "--json", "-", input=document.encode())
    return done.returncode, json.loads(done.stdout)["files"][0]["problems"]


def element(names):
    return "<a>" + "".join(f"<{name}/>" for name in names) + "</a>\n"


@settings(max_examples=200)
@given(MODELS)
def test_verdicts_expectations_and_determinism(xmlref, model):
    follow = defaultdict(set)
    empty, follow["start"], last = glushkov(model, follow)
    final = last | {"start"} if empty else last
    _, problems = check(xmlref, written(model), "".join(map(element, WORDS)))
    ambiguous = any(len({name for name, _ in each}) < len(each) for each in follow.values())
    assert [problem["rule"] for problem in problems if problem["line"] == 1] == (
        ["deterministic-content-model"] if ambiguous else []
    )
    found = {}
    for problem in problems[ambiguous:]:
        expected = re.search("expected (.*), found", problem["message"])[1]
        names = set(re.findall("'(.)'", expected))
        found.setdefault(WORDS[problem["line"] - 2], (problem["column"], names))
    mistakes = {word: first_mistake(word, follow, final) for word in WORDS}
    assert found == {word: mistake for word, mistake in mistakes.items() if mistake}


@pytest.mark.parametrize("ending, status", [("b" + "c" * 60, 0), ("c" * 61, 1)])
def test_a_model_whose_automaton_is_exponential(xmlref, ending, status):
    model = "((b|c)*,b" + ",(b|c)" * 60 + ")"
    assert check(xmlref, model, element("bbcbccc" * 1000 + ending))[0] == status


@pytest.mark.parametrize(
    "separator, each, whole", [(",", "?", ""), ("|", "", "*"), (",", "*", "+")]
)
def test_a_model_whose_automaton_is_quadratic_is_within_the_limit(xmlref, separator, each, whole):
    names = [f"n{number}" for number in range(30000)]
    model = "((" + separator.join(name + each for name in names) + f"){whole},z,n0)"
    assert check(xmlref, model, element([*names, "z", "n0"]), [*names, "z"]) == (0, [])


def test_the_deepest_model(xmlref):
    assert check(xmlref, "(" * 10000 + "b" + ")*" * 10000, element("b" * 100000)) == (0, [])


def test_too_much_ambiguity_is_refused(xmlref):
    status, problems = check(xmlref, "(" + "b?," * 30000 + "c)", element("b" * 30000 + "c"))
    assert (status, problems[-1]["rule"]) == (3, "limit-content-model")


@pytest.mark.parametrize("word", ["bd", "brcd", "bccd", "bc"])
def test_one_mistake_is_one_error(xmlref, word):
    assert len(check(xmlref, "(b,c,d)+", element("bcd" + word))[1]) == 1


def test_each_mistake_in_an_element_is_reported(xmlref):
    assert len(check(xmlref, "(b,c,d)+", element("bcd" + "bd" + "bcd" + "bccd"))[1]) == 2
