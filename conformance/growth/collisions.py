"""Names that collide under the usual hashes without a key.

If two words take a hash from one state to the same next one, then any choice between them, and
between the words of further such pairs, gives the same hash.
"""

from collections.abc import Callable, Iterator
from itertools import product
from string import ascii_letters

from .many import ATTRIBUTES, ENTITIES, PREFIXES, SIBLINGS, USED_ENTITIES
from .shape import Shape, in_subset

PAIRS = 16
LOW_BITS = (1 << 20) - 1  # These choose the bucket, and no higher bit has any effect on them.

Step = Callable[[int, int], int]


def times(factor: int) -> tuple[str, ...]:
    """For hash * factor + character, from any state and in every bit."""
    first, second = next(
        (a, b) for a, b in product(ascii_letters, repeat=2) if ord(b) - ord(a) == factor
    )
    return "b" + first, "a" + second


def searched(step: Step, state: int) -> tuple[str, ...]:
    """For a hash whose collisions depend on its state, and so on the place in the name."""
    blocks: list[str] = []
    for _ in range(PAIRS):
        seen: dict[int, bytes] = {}
        # Words that differ only in their last letters seldom collide, so these are spread out.
        for number in range(len(ascii_letters) ** 4):
            digits = number * 1_234_577
            word = bytes(ord(ascii_letters[digits // 52**place % 52]) for place in range(4))
            after = state
            for byte in word:
                after = step(after, byte) & LOW_BITS
            if seen.setdefault(after, word) != word:
                blocks += seen[after].decode(), word.decode()
                state = after
                break
    return tuple(blocks)


def hashes() -> dict[str, tuple[str, ...]]:
    return {
        "sum": ("ab", "ba"),
        **{f"times-{factor}": times(factor) for factor in (31, 33, 37, 38)},
        "times-65599": searched(lambda state, byte: state * 65599 + byte, 0),
        "xor-33": searched(lambda state, byte: state * 33 ^ byte, 5381),
        "xor-1000003": searched(lambda state, byte: state * 1000003 ^ byte, 0),
        "fnv-1-32": searched(lambda state, byte: state * 0x01000193 ^ byte, 0x811C9DC5),
        "fnv-1a-32": searched(lambda state, byte: (state ^ byte) * 0x01000193, 0x811C9DC5),
        "fnv-1a-64": searched(
            lambda state, byte: (state ^ byte) * 0x100000001B3, 0xCBF29CE484222325
        ),
    }


def shapes() -> Iterator[Shape]:
    tables = {
        "elements": ("<a>{<~/>}</a>", (SIBLINGS, "many/siblings/distinct")),
        "attributes": ('<a{ ~=""}/>', (ATTRIBUTES,)),
        "prefixes": ('<a{ xmlns:~="~"}/>', (ATTRIBUTES, PREFIXES)),
        "entities": (in_subset('{<!ENTITY ~ "">}', "<a>{&~;}</a>"), (ENTITIES, USED_ENTITIES)),
    }
    for name, blocks in hashes().items():
        for table, (document, like) in tables.items():
            about = "names whose hashes collide"
            yield Shape(
                f"collisions/{name}/{table}",
                about,
                "name",
                document,
                reach=400_000,
                like=like,
                blocks=blocks,
            )
