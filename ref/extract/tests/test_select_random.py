"""select against xmllint, on random documents and random paths with every form of the subset."""

import json
import os
import random
import re
import subprocess

import pytest

PATHS = int(os.environ.get("SELECT_PATHS", 500))
SEED = os.environ.get("SELECT_SEED", "select")
GROUPS = 5
TEXTS = ["1", "2", "x", " x  y ", "-1", "1.50", "\n", "<!---->", " " * 300, "0" * 300]
NUMBERS = ["1", "2", "1.5", "-1", "0"]
STRINGS = ["'1'", "'x'", "'x y'", "''", '"2"', "' '", "'01'"]
SIGNS = ["=", "!=", "<", "<=", ">", ">="]


class Maker(random.Random):
    def any_of(self, *makers):
        return self.choice(makers)()

    def element(self, depth):
        name = self.choice("abc")
        given = self.sample("kj", self.randrange(3))
        tag = name + "".join(f' {key}="{self.choice(TEXTS[:6])}"' for key in given)
        parts = [
            self.element(depth - 1) if depth and self.random() < 0.7 else self.choice(TEXTS)
            for _ in range(self.randrange(2 if depth > 2 else 0, 5 if depth else 2))
        ]
        return f"<{tag}>{''.join(parts)}</{name}>"

    def step(self, test, depth, least=0):
        count = max(least, self.choice([0, 0, 0, 1, 1, 2]) if depth else 0)
        return test + "".join(f"[{self.predicate(depth - 1)}]" for _ in range(count))

    def steps(self, depth, count):
        tests = [self.choice("ab**") for _ in range(count)]
        tests += self.choice([[], [], [], ["@k"], ["@*"], ["text()"]])
        return "".join(self.choice(["/", "/", "//"]) + self.step(test, depth) for test in tests)

    def path(self, depth):
        start = self.choice([".", ".", ".", ".", "..", "..", "../..", "/*"])
        whole = start + self.steps(depth, self.choice([0, 1, 1, 2]))
        return whole if whole.startswith(".//") else whole.removeprefix("./")

    def string(self, depth):
        return self.any_of(
            lambda: self.path(depth),
            lambda: self.path(depth),
            lambda: f"normalize-space({self.choice(['', self.path(depth)])})",
        )

    def comparison(self, depth):
        sides = [self.string(depth), self.choice([*NUMBERS, *STRINGS, self.string(0)])]
        self.shuffle(sides)
        return f" {self.choice(SIGNS)} ".join(sides)

    def test(self, depth, nesting=2):
        def inner():
            return self.any_of(self.position, *[lambda: self.test(depth, nesting - 1)] * 3)

        simple = [
            lambda: self.string(depth),
            lambda: self.comparison(depth),
            lambda: self.comparison(depth),
            lambda: f"contains({self.string(depth)}, {self.choice([*STRINGS, '@k'])})",
            lambda: f"starts-with({self.string(depth)}, {self.choice([*STRINGS, '@k'])})",
        ]
        compound = [
            lambda: f"not({inner()})",
            lambda: f"{inner()} or {inner()}",
            lambda: f"({inner()}) and {inner()}",
        ]
        return self.any_of(*simple, *(compound if nesting else []))

    def position(self):
        sides = self.sample(["position()", "last()", "last() - 1", "2"], 2)
        return f" {self.choice(SIGNS)} ".join(sides)

    def predicate(self, depth):
        place = self.choice(["1", "2", "last()", "last()-1", self.position()])
        return place if self.random() < 0.3 else self.test(depth)

    def loop(self):
        depth = self.choice([0, 1, 1, 1, 2])
        start = self.choice(["//", "//", "//", "/*/"])
        start += self.step(self.choice("ab**"), depth, least=min(depth, 1))
        return start + (self.steps(1, self.randrange(2)) if self.random() < 0.4 else "")

    def fields(self):
        fields = {"first": self.path(1), "all[]": self.path(1), "test": self.comparison(0)}
        fields["text"] = f"normalize-space({self.path(0)})"
        fields["above"] = f"normalize-space({self.choice(['../@k', '../../@j', '../../b'])})"
        return dict(self.sample(sorted(fields.items()), self.randint(1, 3)))


def claims(row, fields):
    """XPath that is true if the values are right, with the row as its context."""
    for (name, path), value in zip(fields.items(), row.values(), strict=True):
        if name.endswith("[]"):
            yield f"count({path}) = {len(value)}"
            yield from (f"({path})[{i + 1}] = '{value[i]}'" for i in range(0, len(value), 7))
        elif name == "first":
            yield f"not({path})" if value is None else f"{path} and string({path}) = '{value}'"
        else:
            yield f"string({path}) = '{value}'"


@pytest.mark.parametrize("group", range(GROUPS))
def test_any_path_as_xmllint_reads_it(xmlref, tmp_path, group):
    file, with_rows = tmp_path / "any.xml", 0
    for number in range(group, PATHS, GROUPS):
        make = Maker(f"{SEED} {number}")
        file.write_text(make.element(4))
        loop, fields = make.loop(), make.fields()
        options = [f"--field={name}={path}" for name, path in fields.items()]
        done = xmlref("select", "--loop", loop, *options, "--chunk=7", file)
        assert done.returncode == 0, (number, done.stderr)
        rows = [json.loads(line) for line in done.stdout.splitlines()]
        checked = range(0, len(rows), len(rows) // 5 + 1)
        parts = [f"count({loop}) = {len(rows)}"]
        parts += [f"({loop})[{i + 1}][{' and '.join(claims(rows[i], fields))}]" for i in checked]
        if "first" in fields:
            crowded = done.stderr.partition(b"several matches in ")[2].partition(b" ")[0]
            parts.append(f"count(({loop})[count({fields['first']}) > 1]) = {int(crowded or 0)}")
        test = "concat(''" + "".join(f", number(boolean({part}))" for part in parts) + ")"
        theirs = subprocess.check_output(["xmllint", "--nonet", "--xpath", test, file], text=True)
        assert theirs.strip() == "1" * len(parts), (number, loop, fields)
        with_rows += bool(rows)
    assert with_rows > PATHS / GROUPS / 3


def test_an_unread_entity_never_changes_a_row(xmlref):
    """A part of each document moves into an entity that is not read."""
    outcomes = []
    for number in range(PATHS // 2):
        make = Maker(f"{SEED} unread {number}")
        whole = f"<a k='1'>{make.element(3)}{make.element(2)}</a>"
        form, name = make.choice(
            [(r"<(.)[^<>]*>[^<>]*</\1>", "e"), (r'(?<=[>"])[^<>"=]+(?=[<"])', "copy")]
        )
        part = make.choice(list(re.finditer(form, whole)) or [re.search("1", whole)])
        cut = f"<!DOCTYPE a SYSTEM 'x'>{whole[: part.start()]}&{name};{whole[part.end() :]}"
        arguments = ["select", "--loop", make.loop(), "-"]
        arguments += [f"--field={name}={path}" for name, path in make.fields().items()]
        done = xmlref(*arguments, input=cut.encode())
        outcomes.append(done.returncode)
        if done.returncode:
            assert f"the entity '{name}'".encode() in done.stderr, (number, done.stderr)
        else:
            assert done.stdout == xmlref(*arguments, input=whole.encode()).stdout, number
    assert min(outcomes.count(0), outcomes.count(2)) > len(outcomes) / 10
