"""What the commonest exceptions mean, in plain words."""

import re

# The first pattern that is found in "TypeName: its text" explains it.
_MEANINGS = {
    "'ellipsis'|type ellipsis|Ellipsis": "A ... from the starter is still there.",
    "NoneType": "A value that you use is None. A function with no `return` gives None, and so do .append(), "
    ".sort(), and the .value of a cvxpy variable whose problem is infeasible or not yet solved.",
    "[Cc]annot broadcast|not be broadcast|not broadcast|non-broadcastable|Incompatible dimensions": (
        "Two arrays have shapes that do not fit together. Print the .shape of each."
    ),
    "mismatch in its core dimension|not aligned": (
        "In A @ B, and in np.linalg.solve(A, B), A needs as many columns as B has rows. Print their shapes."
    ),
    "does not have enough dimensions|Scalar operands": "@ needs two arrays. To multiply by a number, use *.",
    "must match exactly|same number of dimensions|same shape|inhomogeneous": (
        "The arrays that you join differ in shape. Print the .shape of each."
    ),
    "need at least one array|zero-size array|empty sequence|argument is empty": (
        "A list or an array is empty for this input. Check the range of your loop, or your selection."
    ),
    "truth value of an array": (
        "`if`, `and`, `max` and `min` take single values. On arrays, use np.where, & and np.maximum."
    ),
    "integer scalar arrays|cannot be interpreted as an integer|Cannot interpret .* as a data type": (
        "A size, an axis or a range needs whole numbers. / gives a float, and // a whole number. "
        "A shape is one tuple, as in np.zeros((n, d)), and the second argument of np.max is an axis."
    ),
    "converted to Python scalars|array element with a sequence": (
        "A whole array stands where one number is needed. On arrays, use np.sqrt and np.exp, not math's."
    ),
    r"bitwise_xor|for \^": "In Python a power is written **, not ^.",
    "values to unpack": "The names on the left of = or after `for` are not as many as the values. "
    "The number of rows and of columns may change from one input to the next.",
    "not iterable|unpack non-iterable|has no len|unsized object|iteration over a 0-d": (
        "A single value stands where a list or an array is needed. To count up to n, write range(n)."
    ),
    "not subscriptable|invalid index to scalar": (
        "Square brackets follow something that is not a list or an array. A function takes parentheses."
    ),
    "not callable": "Parentheses follow something that is not a function. Index with [ ], write the * of a "
    "product, and check that no variable of yours has a function's name, such as sum or max.",
    "'list' object has no attribute|multiply sequence|concatenate list|operand.*'list'|list indices.*tuple": (
        "A Python list is not an array, and has no arithmetic. Convert it with np.array."
    ),
    "too many indices|AxisError|tuple index out of range": (
        "The array has fewer dimensions than you use. Print its .shape."
    ),
    "out of bounds|index out of range": "An index is past the end. n items have the indices 0 to n - 1.",
    "valid indices|indices must be": "An index must be a whole number, and this one is not.",
    "cannot reshape": "The new shape must hold as many numbers as the old one. -1 stands for any length.",
    "Cannot cast ufunc": "+= and -= cannot put floats in an array of integers. Write a = a + b.",
    "Singular matrix": "The matrix has no inverse for this input. Check that none of its terms is missing.",
    "must be square|at least two-dimensional": "Only a square matrix has an inverse. Print its .shape.",
    "DCPError": "cvxpy cannot see that the problem is convex. Use its own functions, such as cp.sum_squares "
    "for w @ w, and cp.pos for max(0, …).",
    "Strict inequalities": "A constraint in cvxpy is written with >= or <=.",
    "ZeroDivisionError": "A divisor is zero for this input.",
    "UnboundLocalError": "A variable is read before it has a value. Set it before the loop or the `if`.",
    "NameError": "The name is unknown. Check the spelling, and that the cells above have been run.",
    "has no attribute": "The name after the dot is unknown. Check its spelling, and what is before the dot.",
    "RecursionError": "A function calls itself without end. Does yours have the name of one that it uses?",
}


def meaning(error: BaseException) -> str:
    """A sentence or two about the exception, or "" if it is not a common one."""
    text = f"{type(error).__name__}: {str(error)[:600]}"
    for pattern, explanation in _MEANINGS.items():
        if re.search(pattern, text):
            return explanation
    return ""
