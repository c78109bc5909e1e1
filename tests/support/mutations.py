"""Damaged copies of a good file."""

import json

from hypothesis import strategies as st

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    7.5,
    10**9,
    10**30,
    "",
    "x",
    "\0",
    "a" * 300,
    [],
    [[]],
    {},
    [{"id": "a"}],
    [1, 2],
]


@st.composite
def mutated_bytes(draw, original):
    data = bytearray(original)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=3) | st.sampled_from([b'"', b",", b"\n", b"9", b"\t"]))
        data[start : start + draw(st.sampled_from([0, 1, 1, 8, 10**6]))] = patch
    return bytes(data)


@st.composite
def mutated_json(draw, original):
    raw = json.loads(original)
    node, key = draw(st.sampled_from(list(_places(raw))))
    if draw(st.integers(0, 5)):
        node[key] = draw(st.sampled_from(ODD_VALUES))
    else:
        del node[key]
    return json.dumps(raw).encode()


def _places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from _places(value)
