"""Answers that students give to the exercises of lesson 4."""

from course_utils.exercises import lesson4

LESSON = "04_and_gate"
UNIT = "my_unit = lambda X, w, b: {}".format
GATES = "gate_weights = lambda name: {} if name == 'OR' else {}".format
XOR = "xor_weights = lambda: {}".format
ROWS = [(0, 0), (0, 1), (1, 0), (1, 1)]
VALID = {
    "or_and_nand": lambda w, _, name: all(
        (w @ [1, a, b] >= 0) == (a | b if name == "OR" else 1 - a * b) for a, b in ROWS
    ),
    "xor": lambda w, _: all((w @ [1, a, b, max(a, b)] >= 0) == a ^ b for a, b in ROWS),
}
RIGHT = {
    "threshold_unit": [UNIT("X @ w >= -b"), UNIT("[int(x @ w + b >= 0) for x in X]")],
    "or_and_nand": [
        GATES("(-1, 1, 1)", "(1, -1, -1)"),
        GATES("np.array([-1, 2, 9]) * 1e-20", "[0.3, -0.1, -0.3]"),
    ],
    "xor": [XOR("(-1, -1, -1, 2)"), XOR("np.array([-1, -3, -4, 6]) * 1e6")],
}
WRONG = {
    "threshold_unit": {
        "You used > where a tie counts as positive": UNIT("X @ w + b > 0"),
        "the scores": UNIT("X @ w + b"),
        "0 and 1": UNIT("np.sign(X @ w + b)"),
        "bias is missing": UNIT("X @ w >= 0"),
        "b as a threshold": UNIT("X @ w >= b"),
        "probability": UNIT("X @ w + b >= 0.5"),
        "comparison is reversed": UNIT("X @ w + b <= 0"),
    },
    "or_and_nand": {
        "strictly below": GATES("[-0.5, 1, 1]", "[2, -1, -1]"),
        "opposite gate": GATES("[-0.5, 1, 1]", "[-1.5, 1, 1]"),
        "last number first": GATES("([1, 1], -0.5)", "([-1, -1], 1.5)"),
        "threshold r": GATES("[0.5, 1, 1]", "[-1.5, -1, -1]"),
        "shape (3,)": GATES("[1, 1]", "[-1, -1]"),
    },
    "xor": {
        "unused": XOR("[-0.5, 1, 1, 0]"),
        "suit the feature": XOR("[-0.5, 1, 1, -2]"),
        "strictly below": XOR("[0, -1, -1, 2]"),
        "opposite gate": XOR("[0.5, 1, 1, -2]"),
        "shape (4,)": XOR("[-1, -1, 2]"),
    },
}


def test_a_tie_on_paper_is_a_tie_for_the_check():
    assert "strictly" in lesson4.or_and_nand({"OR": [-1, 1, 1], "NAND": [0.3, -0.1, -0.2]}.get).message
