from measure.mutation.mutants import macros, mutants_of, shuffled
from measure.mutation.peers import EXPAT, PEERS, listed_functions

EVERY_LINE = range(1000)


def changed(text, lines=EVERY_LINE):
    return [mutant.apply(text) for mutant in mutants_of("a.c", text, lines)]


def test_each_mutant_changes_one_token():
    assert changed("if (!p->a && n <= 0x7F) n++;") == [
        "if (p->a && n <= 0x7F) n++;",
        "if (!p->a || n <= 0x7F) n++;",
        "if (!p->a && n < 0x7F) n++;",
        "if (!p->a && n <= 0x80) n++;",
        "if (!p->a && n <= 0x7F) n--;",
    ]


def test_constants_move_by_one():
    assert changed("0 1 9u '<'") == ["1 1 9u '<'", "0 0 9u '<'", "0 1 10u '<'", "0 1 9u ('<' + 1)"]


def test_comments_strings_and_conditions_of_the_preprocessor_are_left_alone():
    text = '/* a < 1\n */ // b + 2\nf("c \\" - 3", utf16);\n#if A && \\\n B > 4\n#include <d.h>\n'
    assert changed(text) == []


def test_only_the_given_lines_change():
    assert changed("a + b\n/*\n*/ c - d\ne + f", {3}) == ["a + b\n/*\n*/ c + d\ne + f"]


def test_a_macro_spans_its_continued_lines():
    assert list(macros("x\n#  define A(p) \\\n  p + 1\ny\n")) == [("A", range(2, 4))]


def test_the_sample_depends_on_the_seed_alone():
    mutants = list(mutants_of("a.c", "1 + " * 50, EVERY_LINE))
    assert shuffled(mutants, 7) == shuffled(reversed(mutants), 7) != shuffled(mutants, 8)


def test_functions_are_left_out_by_pattern():
    assert EXPAT.leaves_out("big2_toUtf16") and not EXPAT.leaves_out("big2_toUtf8")
    assert all("#" not in word for name in PEERS for word in listed_functions(name))
