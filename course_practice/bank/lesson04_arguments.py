"""Lesson 4's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson04
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

CLASSIFIER = (
    r"A linear classifier has $D$ inputs, each 0 or 1. It predicts 1 when its score "
    r"$z = w_0 + \sum_{j=1}^{D} w_j x_j$ is at least 0. "
)

AT_LEAST_K = Argument(
    "at least k",
    CLASSIFIER + r"It should predict 1 exactly when at least $K$ inputs are 1, where $1 \le K \le D$. Every "
    r"input has the same weight $a > 0$. Write $\hat y(m)$ for the prediction when $m$ inputs are 1, and $E$ "
    r"for the number of misclassified rows of the truth table.",
    r"Derive all the biases $w_0$ that classify every row correctly.",
    [
        line(
            r"$\hat y(K) = 1 \iff w_0 + K a \ge 0$",
            "Each input that is 1 adds $a$ to the score, and a tie predicts 1.",
            {
                r"$\hat y(K) = 1 \iff w_0 + K a > 0$": "A score of exactly 0 predicts 1 too.",
                r"$\hat y(K) = 1 \iff K a > w_0$": (
                    "The bias is added to the score. It is not the threshold, but its negative."
                ),
            },
        ),
        line(
            r"$\hat y(K - 1) = 0 \iff w_0 + K a < a$",
            r"With one input fewer, the score $w_0 + (K - 1) \, a$ must be negative.",
            {
                r"$\hat y(K - 1) = 0 \iff w_0 + K a \le a$": (
                    "With equality the score is 0, which predicts 1."
                ),
                r"$\hat y(K - 1) = 0 \iff w_0 + K a < 1$": (
                    "One input fewer lowers the score by $a$, not by 1."
                ),
            },
        ),
        line(
            r"$E = 0 \iff -K a \le w_0 < (1 - K) \, a$",
            "The score rises with $m$, so if these two counts are right, all the others are.",
            {
                r"$E = 0 \iff -K a < w_0 \le (1 - K) \, a$": (
                    "The ends are swapped. A tie is right for $K$ inputs, and wrong for $K - 1$."
                ),
                r"$E = 0 \iff (K - 1) \, a < w_0 \le K a$": (
                    "That is the range of the threshold, which is the negative of the bias."
                ),
            },
        ),
    ],
    "OR is the case $K = 1$, and AND is the case $K = D$.",
)

PLUS_OR_MINUS_ONE = Argument(
    "plus or minus one",
    CLASSIFIER + r"Another program codes the same inputs as $u_j = -1$ in place of 0, and $u_j = +1$ in "
    r"place of 1. Its score is $v_0 + \sum_j v_j u_j$. Every sum runs from 1 to $D$.",
    "Derive the weights $v_0$ and $v_j$ that give every input the same score as before.",
    [
        line(
            r"$x_j = (u_j + 1) / 2$",
            "This takes $-1$ to 0, and $+1$ to 1.",
            {
                r"$x_j = 2 u_j - 1$": "That converts the other way, from 0 and 1 to $-1$ and $+1$.",
                r"$x_j = u_j / 2 + 1$": "Try $u_j = -1$, which must give 0. The 1 is halved too.",
            },
        ),
        line(
            r"$z = w_0 + \tfrac12 \sum_j w_j + \tfrac12 \sum_j w_j u_j$",
            "Substitute, and multiply out each bracket.",
            {
                r"$z = w_0 + \tfrac12 D + \tfrac12 \sum_j w_j u_j$": (
                    "Each constant half is multiplied by its weight."
                ),
                r"$z = w_0 + \tfrac12 + \tfrac12 \sum_j w_j u_j$": (
                    "The constant half is inside the sum, and is multiplied by each weight."
                ),
            },
        ),
        line(
            r"$v_j = \tfrac12 w_j$ and $v_0 = w_0 + \tfrac12 \sum_j w_j$",
            r"The new bias collects everything that does not multiply a $u_j$.",
            {
                r"$v_j = \tfrac12 w_j$ and $v_0 = w_0 - \tfrac12 \sum_j w_j$": (
                    "Nothing crosses the equals sign, so the sum keeps its sign."
                ),
                r"$v_j = 2 w_j$ and $v_0 = w_0 - \sum_j w_j$": (
                    "Those convert the other way, from $u$ to $x$."
                ),
            },
        ),
    ],
    "So the coding of the inputs changes the weights, but not which gates are linearly separable.",
)

OPPOSITE_GATE = Argument(
    "opposite gate",
    CLASSIFIER + r"Its weights and its bias are whole numbers, and its prediction is $\hat y$. We want a "
    r"second classifier that always predicts the opposite, even where the first has a tie.",
    r"Derive a score for the second classifier, in terms of the weights of the first.",
    [
        line(
            r"$\hat y = 0 \iff z \le -1$",
            "The score must be negative, and it is a whole number.",
            {
                r"$\hat y = 0 \iff z \le 0$": "A score of 0 predicts 1.",
                r"$\hat y = 0 \iff z < -1$": "A score of $-1$ is negative, so it predicts 0 too.",
            },
        ),
        line(
            r"$\hat y = 0 \iff -z - 1 \ge 0$",
            "Move $z$ to the other side, to get the form “score at least 0”.",
            {
                r"$\hat y = 0 \iff -z - 1 \le 0$": "Multiplying by $-1$ reverses an inequality.",
                r"$\hat y = 0 \iff -z + 1 \le 0$": (
                    "Multiplying $z + 1$ by $-1$ negates both terms, and reverses the inequality."
                ),
            },
        ),
        line(
            r"$\hat y = 0 \iff -w_0 - 1 - \sum_j w_j x_j \ge 0$",
            "Substitute $z$. The left side is the second classifier's score.",
            {
                r"$\hat y = 0 \iff w_0 - 1 - \sum_j w_j x_j \ge 0$": (
                    "The bias is part of $z$, and is negated too."
                ),
                r"$\hat y = 0 \iff -w_0 - \sum_j (w_j + 1) \, x_j \ge 0$": (
                    "The 1 is subtracted once, from the bias, and not from each weight."
                ),
            },
        ),
    ],
    "So negate every weight, and then lower the bias by 1. Negating alone would leave each tie predicting 1.",
)

ONE_PATTERN = Argument(
    "one pattern",
    CLASSIFIER + r"It should predict 1 only for one pattern $p$ of zeros and ones. Let $d$ be the number of "
    r"places in which $x$ differs from $p$. We aim for the score $z = \tfrac12 - d$, which is positive only "
    r"if $x = p$.",
    r"Derive the weights $w_j$ and the bias $w_0$ that give this score.",
    [
        line(
            r"$d = \sum_j (x_j - p_j)^2$",
            "Each term is 1 where the two differ, and 0 where they agree.",
            {
                r"$d = \sum_j (x_j - p_j)$": "A difference of $+1$ would cancel one of $-1$.",
                r"$d = \sum_j (1 - x_j p_j)$": "That also counts the places where both are 0.",
            },
        ),
        line(
            r"$d = \sum_j p_j + \sum_j (1 - 2 p_j) \, x_j$",
            "Expand the square. A number that is 0 or 1 equals its own square.",
            {
                r"$d = \sum_j p_j + \sum_j (1 - p_j) \, x_j$": (
                    r"The middle term of the square is $-2 p_j x_j$."
                ),
                r"$d = D + \sum_j (1 - p_j) \, x_j$": (
                    r"$p_j^2$ is $p_j$, which may be 0, and the middle term is $-2 p_j x_j$."
                ),
            },
        ),
        line(
            r"$w_j = 2 p_j - 1$ and $w_0 = \tfrac12 - \sum_j p_j$",
            r"Subtract $d$ from $\tfrac12$, and read off what multiplies each $x_j$.",
            {
                r"$w_j = 1 - 2 p_j$ and $w_0 = \tfrac12 - \sum_j p_j$": (
                    "The minus sign before $d$ applies to both of its sums."
                ),
                r"$w_j = 2 p_j - 1$ and $w_0 = \tfrac12$": (
                    "The first sum in $d$ is a constant, so it joins the bias."
                ),
            },
        ),
    ],
    "So any one corner of the cube of inputs can be cut off from the others. AND is the pattern of all ones.",
)


@kind(lesson04.LESSON, "AND is four inequalities", "derive", minutes=5)
def derive_the_weights_of_a_gate(rng: Generator) -> Variant:
    """Derive the weights of a gate with any number of inputs"""
    return one_argument(rng, [AT_LEAST_K, PLUS_OR_MINUS_ONE, OPPOSITE_GATE, ONE_PATTERN])


BETWEEN = r"Take any $p$ and $q$, and let $m = t \, p + (1 - t) \, q$, where $0 \le t \le 1$."

SHIFTED_PATTERNS = Argument(
    "shifted patterns",
    "Two different patterns each have $K$ ones among $D$ pixels, and zeros elsewhere. Class 1 is the first "
    "pattern in all its $D$ shifts, which wrap around the end. Class 0 is the second in all of its shifts. "
    r"A linear classifier predicts 1 when its score $z(x) = w^\top x + b$ is at least 0. Call the shifts of "
    "the first pattern $x_n$, their mean $p$, and the mean of the other class $q$.",
    "Can it classify every shift correctly? Derive the answer from the scores of $p$ and $q$.",
    [
        line(
            r"Every entry of $p$ is $p_j = K / D$",
            "Each of the $K$ ones visits each pixel once in the $D$ shifts.",
            {
                r"Every entry of $p$ is $p_j = 1 / D$": (
                    "All $K$ ones pass over each pixel, and not just one."
                ),
                r"Every entry of $p$ is $p_j = 1 / K$": (
                    "The mean is over the $D$ shifts, of which $K$ have a 1 there."
                ),
            },
        ),
        line(
            r"$z(p) = \tfrac1D \sum_n z(x_n)$",
            "The score of an average is the average of the scores.",
            {
                r"$z(p) = b + \tfrac1K \sum_n z(x_n)$": (
                    r"There are $D$ shifts, and each of their scores already contains the bias."
                ),
                r"$z(p) = b + \tfrac1D \sum_n z(x_n)$": "Each of the scores already contains the bias.",
            },
        ),
        line(
            r"$z(q) = z(p)$",
            "The second pattern has $K$ ones too, so $q$ is the same point as $p$.",
            {
                r"$z(q) = -z(p)$": "A score depends on the point, and not on its label.",
                r"$z(q) < z(p)$": "That is what we would like. But the two means have the same entries.",
            },
        ),
        line(
            "No: that one score would be both at least 0 and negative.",
            "It is the average of class 1's scores, and also the average of class 0's.",
            {
                "Yes, if that one score is 0, since a tie is allowed.": (
                    "A tie predicts 1. Class 0's scores must all be negative, and so must their average."
                ),
                "Yes, if the patterns differ enough, since the means are not examples.": (
                    "A half-space is convex, so if it holds a whole class, it holds that class's mean."
                ),
            },
        ),
    ],
    "This is the argument for XOR, in many dimensions. To recognize a pattern wherever it is, a linear "
    "classifier needs better features than pixels.",
)

SQUARED_LOSS = Argument(
    "squared loss",
    "The squared error can be used as a surrogate loss: $f(s) = (1 - s)^2$, for the functional margin $s$. "
    + BETWEEN
    + r" Write $a = 1 - p$ and $b = 1 - q$, and let $G = t f(p) + (1 - t) f(q) - f(m)$.",
    "Derive $G$ in a form that shows its sign, and so decide whether $f$ is convex.",
    [
        line(
            r"$f(m) = (t a + (1 - t) \, b)^2$",
            r"Split the 1 in $1 - m$ into $t + (1 - t)$.",
            {
                r"$f(m) = t a^2 + (1 - t) \, b^2$": (
                    "That is the average of the squares, and not the square of the average."
                ),
                r"$f(m) = t^2 a^2 + (1 - t)^2 b^2$": "The square of a sum has a middle term.",
            },
        ),
        line(
            r"$G = t (1 - t) (a^2 - 2 a b + b^2)$",
            r"Expand. Both $t - t^2$ and $(1 - t) - (1 - t)^2$ equal $t (1 - t)$.",
            {
                r"$G = t (1 - t) (a^2 + 2 a b + b^2)$": "$f(m)$ is subtracted, and its middle term with it.",
                r"$G = t (1 + t) (a^2 + 2 a b + b^2)$": (
                    "Both $t^2 a^2$ and the middle term belong to $f(m)$, which is subtracted."
                ),
            },
            marks=2,
        ),
        line(
            r"$G = t (1 - t) (p - q)^2 \ge 0$, so $f$ is convex",
            "The bracket is a square, and neither $t$ nor $1 - t$ is negative.",
            {
                r"$G = t (1 - t) (p^2 - q^2)$, so $f$ is not convex": (
                    "The square of a difference is not the difference of the squares."
                ),
                r"$G = t (1 - t) (p - q)^2 > 0$, so $f$ is convex": (
                    "$G$ is zero at both ends of the segment. Convexity asks only that it is never negative."
                ),
            },
        ),
    ],
    "It is convex, but as a surrogate it has a drawback: beyond $s = 1$ it rises again, and so penalizes "
    "points for being far on the correct side.",
)

WORSE_OF_TWO = Argument(
    "worse of two",
    r"The losses $f$ and $g$ of two examples are convex functions of a weight. We care about the worse of "
    r"them, $h(w) = \max(f(w), g(w))$. " + BETWEEN,
    "Prove that $h$ is convex.",
    [
        line(
            r"$f(m) \le t f(p) + (1 - t) f(q)$",
            "$f$ is convex: the segment between two points of its graph lies on or above it.",
            {
                r"$f(m) \ge t f(p) + (1 - t) f(q)$": "That puts the graph above the segment, like a dome.",
                r"$f(m) = t f(p) + (1 - t) f(q)$": (
                    "That holds for a score, whose graph is straight, but not for a bowl."
                ),
            },
        ),
        line(
            r"$f(m) \le t \, h(p) + (1 - t) \, h(q)$",
            "$h$ is at least $f$ everywhere, and neither factor is negative.",
            {
                r"$f(m) \le t \, g(p) + (1 - t) \, g(q)$": (
                    "We do not know that $g$ is the larger of the two."
                ),
                r"$h(m) \le t f(p) + (1 - t) f(q)$": (
                    "Raising the smaller side can break an inequality. Only the larger side may be raised."
                ),
            },
        ),
        line(
            r"$g(m) \le t \, h(p) + (1 - t) \, h(q)$",
            "The same two steps work for $g$.",
            {
                r"$g(m) \le (1 - t) \, h(p) + t \, h(q)$": (
                    "Try $t = 1$, where $m$ is $p$. The factor $t$ goes with $p$."
                ),
                r"$g(m) \le f(m)$": "Either loss may be the larger at $m$, so $g$ needs a bound of its own.",
            },
        ),
        line(
            r"$h(m) \le t \, h(p) + (1 - t) \, h(q)$",
            "$h(m)$ is one of the two numbers $f(m)$ and $g(m)$, and both obey this bound.",
            {
                r"$f(m) + g(m) \le t \, h(p) + (1 - t) \, h(q)$": (
                    "Adding the two inequalities would double the right side."
                ),
                r"$h(m) < t \, h(p) + (1 - t) \, h(q)$": (
                    "The two sides can be equal, as they are when $t$ is 0."
                ),
            },
        ),
    ],
    r"This also proves that the hinge loss is convex: it is the larger of two straight lines, 0 and $1 - s$.",
)

NO_FALSE_MINIMUM = Argument(
    "no false minimum",
    r"A cost $f$ is a convex function of the weights. We are at $q$, and somewhere, perhaps far away, are "
    r"better weights $p$, with $f(p) = f(q) - \delta$ and $\delta > 0$. Let $m = t \, p + (1 - t) \, q$, "
    r"where $0 < t \le 1$.",
    "Derive an upper bound on $f(m)$, and find the distance from $q$ to $m$. Use them to prove that $q$ is "
    "not a local minimum.",
    [
        line(
            r"$f(m) \le t f(p) + (1 - t) f(q)$",
            "This is the definition of a convex function.",
            {
                r"$f(m) \le (1 - t) f(p) + t f(q)$": (
                    "A small $t$ puts $m$ near $q$, so $f(q)$ must get the large factor."
                ),
                r"$f(m) \ge (1 - t) f(p) + t f(q)$": (
                    "The factors are swapped, and a bowl lies below the segment."
                ),
            },
        ),
        line(
            r"$f(m) \le f(q) - t \delta$",
            "Substitute $f(p)$. The two factors of $f(q)$ add up to 1.",
            {
                r"$f(m) \le f(q) - \delta$": (
                    r"$t$ multiplies $\delta$ too. A short step is promised only a small gain."
                ),
                r"$f(m) \le t f(q) - t \delta$": r"The term $(1 - t) f(q)$ has been lost.",
            },
        ),
        line(
            r"$\Vert m - q \Vert = t \Vert p - q \Vert$",
            r"$m - q = t \, (p - q)$. So a small $t$ gives a point as near to $q$ as we like, with "
            r"a lower cost.",
            {
                r"$\Vert m - q \Vert = (1 - t) \Vert p - q \Vert$": "That is the distance from $m$ to $p$.",
                r"$\Vert m - q \Vert = t \, (\Vert p \Vert - \Vert q \Vert)$": (
                    "The length of a difference is not the difference of the lengths."
                ),
            },
            marks=2,
        ),
    ],
    "So unless $q$ is a global minimum, there are better weights right beside it. The summed 0–1 loss gives "
    "no such promise.",
)


@kind(lesson04.LESSON, "Surrogate losses", "derive", minutes=6)
def argue_from_convexity(rng: Generator) -> Variant:
    """Argue from convexity"""
    return one_argument(rng, [SHIFTED_PATTERNS, SQUARED_LOSS, WORSE_OF_TWO, NO_FALSE_MINIMUM])


EXPLANATIONS = [
    Explanation(
        "descent on the error rate",
        "A classmate runs gradient descent on a linear classifier's training error rate. The weights never "
        "move, so he concludes that his first guess was the best.",
        "In about three sentences, explain what happened, and what he should minimize instead.",
        "A small change of the weights usually changes no prediction, so the error rate is flat, with jumps. "
        "Its gradient is therefore zero almost everywhere, at bad weights as well as at good ones. He should "
        "minimize a surrogate such as the hinge loss or the cross-entropy, which has a slope wherever a "
        "point is misclassified.",
        [
            "Says that a small change of the weights usually leaves the error rate the same.",
            "Says that the gradient is then zero, however bad the weights are.",
            "Names a surrogate loss, and says that it has a slope on misclassified points.",
        ],
        section="Surrogate losses",
    ),
    Explanation(
        "a sum for xor",
        r"XOR is not linearly separable with the features $1$, $x_1$ and $x_2$. A classmate adds the feature "
        r"$x_1 + x_2$, and then tries $x_1^2$. Each input is 0 or 1.",
        "In about three sentences, explain why neither helps, and give a feature that does.",
        r"A weight on $x_1 + x_2$ could just be added to $w_1$ and $w_2$, so it allows no new "
        r"scores. Nor does "
        r"$x_1^2$, which equals $x_1$ when $x_1$ is 0 or 1. The product $x_1 x_2$ helps, because it "
        r"is 1 only "
        r"in row $(1, 1)$, and so its weight changes that row's score alone.",
        [
            r"Says that $x_1 + x_2$ is a weighted sum of the old features, so it gives no new classifier.",
            r"Says that $x_1^2$ equals $x_1$ on these inputs.",
            r"Gives a feature that works, such as $x_1 x_2$, with a reason or with weights.",
        ],
        section="A feature map makes XOR separable",
    ),
    Explanation(
        "constraints with ties",
        r"To test whether a data set is linearly separable, a program looks for weights with $z_n \ge 0$ "
        r"where $y_n = 1$, and $z_n \le 0$ where $y_n = 0$. It reports success on every data set, even XOR.",
        "In about three sentences, explain why, mend the constraints, and say why yours refuse no "
        "separable data set.",
        "Weights that are all zero give every example the score 0, which satisfies both kinds of constraint. "
        r"But a tie predicts 1, so those weights misclassify all of class 0. Ask for $z_n \ge 1$ and "
        r"$z_n \le -1$ instead: this loses nothing, because any correct weights can be shifted and scaled up "
        "until they satisfy it.",
        [
            "Says that zero weights satisfy these constraints for any data.",
            r"Proposes a gap, such as $z_n \ge 1$ for class 1 and $z_n \le -1$ for class 0.",
            "Says that correct weights can be rescaled to reach that gap, so no separable set is refused.",
        ],
        section="Linear separability",
    ),
    Explanation(
        "one more example",
        "Some weights classify a training set correctly. We then add one more example to it.",
        "In about three sentences, describe in weight space what can happen to the feasible region, and what "
        "it means if the region vanishes.",
        "The new example is one more constraint, which allows a half-space of weights. The feasible region "
        "becomes its intersection with that half-space, so it shrinks or stays the same, and never grows. If "
        "nothing is left, no weights classify every example correctly: the set is no longer linearly "
        "separable.",
        [
            "Says that an example is a half-space in weight space.",
            "Says that the region is intersected with it, and so can shrink but cannot grow.",
            "Says that an empty region means that the data is not linearly separable.",
        ],
        section="Weight space and the feasible region",
    ),
    Explanation(
        "fewer errors by hand",
        "On two classes that overlap, logistic regression misclassifies 9 training points. By hand, you find "
        "a line that misclassifies only 7. A friend says that the solver must be stuck in a local minimum.",
        "In about three sentences, explain why your friend is wrong, and what the real reason is.",
        "The summed cross-entropy is convex in the weights, so every local minimum is a global one. But it "
        "is only a surrogate: the solver minimized it, and not the number of misclassified points. It grows "
        "with a point's distance on the wrong side, so its best line may accept a few more small mistakes to "
        "reduce a large one.",
        [
            "Says that the cost is convex, so it has no local minimum that is not global.",
            "Says that the solver minimizes the cross-entropy, and not the 0–1 loss.",
            "Says that the cross-entropy counts how wrong a point is, so the two minima can differ.",
        ],
        section="Surrogate losses",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson04.LESSON, "Recap", "explain", minutes=4)
def explain_a_linear_classifier(rng: Generator) -> Variant:
    """Explain why weights can or cannot be found"""
    return one_explanation(rng, EXPLANATIONS)
