"""Lesson 5's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson05
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

SVM = (
    r"On a separable training set, the hard-margin SVM minimizes $\tfrac12 \Vert w \Vert^2$ subject to "
    r"$y_n (w^\top x_n + b) \ge 1$. Its solution is $(w, b)$. "
)

UNIT_NORMAL = Argument(
    "unit normal",
    SVM + r"Another book maximizes a number $\gamma$ over $u$, $a$ and $\gamma$, subject to "
    r"$\Vert u \Vert = 1$ and $y_n (u^\top x_n + a) \ge \gamma$ for every $n$. Let $v = u / \gamma$.",
    r"Show that the two problems agree, and derive that book's solution $u$, $a$ and $\gamma$ from $(w, b)$.",
    [
        line(
            r"Its constraints are $y_n (v^\top x_n + a / \gamma) \ge 1$",
            r"The set is separable, so the best $\gamma$ is positive, and we may divide by it.",
            {
                r"Its constraints are $y_n (v^\top x_n + a) \ge 1$": (
                    "The bias must be divided too, or the hyperplane moves."
                ),
                r"Its constraints are $y_n (v^\top x_n + \gamma a) \ge 1$": (
                    r"Every term is divided by $\gamma$, and the bias is no exception."
                ),
            },
        ),
        line(
            r"$\Vert v \Vert = 1 / \gamma$",
            r"$u$ has the length 1. So the largest $\gamma$ means the shortest $v$, which is "
            r"the SVM's problem.",
            {
                r"$\Vert v \Vert = 1$": "It is $u$ that has the length 1, and $v$ is a rescaled $u$.",
                r"$\Vert v \Vert = 1 / \gamma^2$": "That is the squared length.",
            },
            marks=2,
        ),
        line(
            r"$u = w / \Vert w \Vert$, $a = b / \Vert w \Vert$ and $\gamma = 1 / \Vert w \Vert$",
            r"The best $(v, a / \gamma)$ is $(w, b)$. Multiply it by $\gamma$ to go back.",
            {
                r"$u = w / \Vert w \Vert$, $a = b / |b|$ and $\gamma = 1 / \Vert w \Vert$": (
                    "The weights and the bias must be divided by the same number."
                ),
                r"$u = w / \Vert w \Vert$, $a = b$ and $\gamma = 2 / \Vert w \Vert$": (
                    r"The bias must be rescaled too, and $2 / \Vert w \Vert$ is the width of the whole strip."
                ),
            },
        ),
    ],
    "Each book removes the freedom of scale in its own way: one fixes the length of the weights, and the "
    "other the functional margin. Only ours has linear constraints alone.",
)

ANOTHER_RIGHT_SIDE = Argument(
    "another right side",
    SVM + r"A colleague wants a wider margin. So she minimizes $\tfrac12 \Vert v \Vert^2$ subject to "
    r"$y_n (v^\top x_n + a) \ge k$, for a number $k > 1$.",
    r"Derive her solution $(v, a)$ from $(w, b)$, and its geometric margin $\gamma$.",
    [
        line(
            r"Her constraints are $y_n (v^\top x_n / k + a / k) \ge 1$",
            "Divide both sides by $k$.",
            {
                r"Her constraints are $y_n (v^\top x_n / k + a) \ge 1$": "The bias must be divided too.",
                r"Her constraints are $y_n (v^\top x_n / k + a) \ge k$": (
                    "The bias and the right side must both be divided too."
                ),
            },
        ),
        line(
            r"$\tfrac12 \Vert v \Vert^2 = k^2 \cdot \tfrac12 \Vert v / k \Vert^2$",
            "So her objective is a constant times the SVM's objective for $v / k$, and has "
            "the same minimizer.",
            {
                r"$\tfrac12 \Vert v \Vert^2 = k \cdot \tfrac12 \Vert v / k \Vert^2$": (
                    "The length is squared, so the factor is squared too."
                ),
                r"$\tfrac12 \Vert v \Vert^2 = \tfrac12 \Vert v / k \Vert^2 / k^2$": (
                    "$v / k$ is the shorter vector, so we must multiply to get back."
                ),
            },
        ),
        line(
            r"$v = k w$ and $a = k b$",
            "$(v / k, a / k)$ solves the SVM's problem, whose solution is unique.",
            {
                r"$v = w / k$ and $a = b / k$": "That makes the scores smaller, and she needs them larger.",
                r"$v = w / k$ and $a = b$": (
                    "Her scores must be larger, and the bias must scale with the weights."
                ),
            },
        ),
        line(
            r"$\gamma = k / \Vert v \Vert = 1 / \Vert w \Vert$",
            r"Her functional margin is $k$. Divide it by the length of her weights.",
            {
                r"$\gamma = 1 / \Vert v \Vert = 1 / (k \Vert w \Vert)$": (
                    "One over the length is the margin only in canonical form."
                ),
                r"$\gamma = k / \Vert w \Vert = k^2 / \Vert v \Vert$": (
                    "Her functional margin must be divided by the length of her own weights."
                ),
            },
        ),
    ],
    "She gets the same hyperplane and the same margin. The 1 in the constraints only fixes a scale.",
)

ZERO_AND_ONE = Argument(
    "zero and one",
    SVM + r"A program for the labels 0 and 1 uses the score $s = v^\top x + a$. It minimizes "
    r"$\tfrac12 \Vert v \Vert^2$, subject to $s_n \ge 1$ for the positive points and $s_n \le 0$ for the "
    r"negative ones. Keep $y_n = \pm 1$ for the labels.",
    r"Derive its solution $(v, a)$ from $(w, b)$, and the value of $s$ on the maximum-margin hyperplane.",
    [
        line(
            r"Its constraints are $y_n (2 s_n - 1) \ge 1$",
            "Doubling and subtracting 1 takes the levels 0 and 1 to $-1$ and $+1$.",
            {
                r"Its constraints are $y_n s_n \ge 1$": (
                    "That asks the negative points for a score of $-1$ or less, and 0 is enough."
                ),
                r"Its constraints are $y_n (s_n - \tfrac12) \ge 1$": (
                    r"The levels are then $\pm \tfrac12$, so the scores must be doubled as well."
                ),
            },
        ),
        line(
            r"$w = 2 v$ and $b = 2 a - 1$",
            r"These are the weights and the bias of $2 s - 1$, and the shortest $v$ gives "
            r"the shortest $2 v$.",
            {
                r"$w = 2 v - 1$ and $b = 2 a - 1$": "The 1 is a constant, so it goes into the bias alone.",
                r"$w = 2 v - 1$ and $b = 2 a$": "The 1 does not multiply $x$, so it belongs to the bias.",
            },
        ),
        line(
            r"$v = w / 2$ and $a = (b + 1) / 2$",
            "Solve for $v$ and $a$.",
            {
                r"$v = w / 2$ and $a = b / 2 + 1$": "The 1 is halved too.",
                r"$v = w / 2$ and $a = (b - 1) / 2$": "The 1 changes its sign as it crosses.",
            },
        ),
        line(
            r"$w^\top x + b = 0 \iff s = \tfrac12$",
            "The SVM's score is $2 s - 1$.",
            {
                r"$w^\top x + b = 0 \iff s = 0$": "That is the margin boundary of the negative class.",
                r"$w^\top x + b = 0 \iff s = -\tfrac12$": "The hyperplane lies between the levels 0 and 1.",
            },
        ),
    ],
    r"The program finds the same strip. But it must predict with the threshold $\tfrac12$, because the "
    "threshold 0 would leave one class with no margin.",
)

NEW_UNIT_AND_ORIGIN = Argument(
    "new unit and origin",
    SVM + r"We change the unit and the origin of all the inputs alike, so that $x$ becomes $x' = k x + t$, "
    r"for a number $k > 0$ and a vector $t$. The SVM of the new points is $(v, a)$.",
    r"Derive $(v, a)$ from $(w, b)$, and the new margin $\gamma$.",
    [
        line(
            r"$v^\top x' + a = (k v)^\top x + (a + v^\top t)$",
            "So each classifier of the new points is a classifier of the old ones, with the same scores.",
            {
                r"$v^\top x' + a = (k v)^\top x + (a + t)$": (
                    "The weights multiply $t$ too. A bias is one number."
                ),
                r"$v^\top x' + a = (k v)^\top x + (a + k \, v^\top t)$": "$k$ multiplies $x$, and not $t$.",
            },
        ),
        line(
            r"$k v = w$ and $a + v^\top t = b$",
            "The constraints are the same, and the shortest $v$ gives the shortest $k v$.",
            {
                r"$v = w$ and $a + v^\top t = b$": "It is $k v$ that multiplies the old inputs.",
                r"$v = w$ and $a = b$": (
                    "The points have moved, so the old hyperplane may not even separate them."
                ),
            },
        ),
        line(
            r"$v = w / k$ and $a = b - w^\top t / k$",
            "Solve for $v$, and substitute it.",
            {
                r"$v = w / k$ and $a = (b + w^\top t) / k$": (
                    r"$v^\top t$ changes its sign as it crosses, and $b$ is not divided by $k$."
                ),
                r"$v = w / k$ and $a = (b - w^\top t) / k$": (
                    "Only the term that came from $v$ is divided by $k$."
                ),
            },
        ),
        line(
            r"$\gamma = k / \Vert w \Vert$",
            r"The solution is in canonical form, so its margin is $1 / \Vert v \Vert$.",
            {
                r"$\gamma = 1 / (k \Vert w \Vert)$": (
                    "$v$ is $w$ divided by $k$. Stretching the points widens the gap."
                ),
                r"$\gamma = k / \Vert w \Vert + \Vert t \Vert$": (
                    "Moving all the points alike changes no distance."
                ),
            },
        ),
    ],
    "Every point keeps its score, so no prediction changes. That needs the same $k$ for all the inputs, and "
    "a bias that is not penalized.",
)


@kind(lesson05.LESSON, "The hard-margin SVM as a quadratic program", "derive", minutes=6)
def derive_an_equivalent_problem(rng: Generator) -> Variant:
    """Relate two ways of writing the maximum-margin problem"""
    return one_argument(rng, [UNIT_NORMAL, ANOTHER_RIGHT_SIDE, ZERO_AND_ONE, NEW_UNIT_AND_ORIGIN])


TWO_POINTS = Argument(
    "two points",
    r"A training set has just two points, in any number of dimensions: $p$ in class $+1$, and $q$ in class "
    r"$-1$. Write $d = p - q$.",
    r"Derive the hard-margin SVM's $w$ and $b$, in terms of $p$, $q$ and $d$.",
    [
        line(
            r"$w^\top p + b = 1$ and $w^\top q + b = -1$",
            "Each class has a support vector, so both constraints are active.",
            {
                r"$w^\top p + b = 1$ and $w^\top q + b = 1$": (
                    "It is the label times the score that is 1, and the label of $q$ is $-1$."
                ),
                r"$w^\top p + b = 1$ and $w^\top q + b = 0$": "That would put $q$ on the decision boundary.",
            },
        ),
        line(
            r"$w^\top d = 2$",
            "Subtract the second equation from the first.",
            {
                r"$w^\top d = 0$": "Subtracting $-1$ adds 1.",
                r"$w^\top d + 2 b = 0$": "The biases cancel, and the right sides do not.",
            },
        ),
        line(
            r"$w = 2 d / \Vert d \Vert^2$",
            "The shortest such $w$ is a multiple of $d$, since a perpendicular part would only add length.",
            {
                r"$w = 2 d / \Vert d \Vert$": (
                    r"Its dot product with $d$ is $2 \Vert d \Vert$, and must be 2."
                ),
                r"$w = d / \Vert d \Vert$": "That has the right direction, but it is not in canonical form.",
            },
        ),
        line(
            r"$b = -\tfrac12 w^\top (p + q)$",
            "Add the two equations, and solve for $b$.",
            {
                r"$b = -\tfrac12 w^\top (p - q)$": "To find $b$ we add the equations, which gives $p + q$.",
                r"$b = \tfrac12 w^\top (p + q)$": (
                    "The score of the midpoint must be 0, so $b$ must cancel this."
                ),
            },
        ),
    ],
    r"The hyperplane passes through the midpoint, and its margin is $\tfrac12 \Vert d \Vert$.",
)

BEST_BIAS = Argument(
    "best bias",
    r"The weights $w$ are fixed, and only the bias $b$ may change. The smallest value of $w^\top x_n$ in "
    r"class $+1$ is $A$, and the largest in class $-1$ is $B$, with $A > B$. Let $F$ be the functional "
    r"margin of the hyperplane, and $\gamma$ its geometric margin.",
    r"Derive the best bias, and the margin $\gamma$ that it gives.",
    [
        line(
            r"$F = \min(A + b, \; -B - b)$",
            "Each class has a worst point, and a negative point's score is multiplied by $-1$.",
            {
                r"$F = \min(A + b, \; b - B)$": "The label multiplies the whole score, with its bias.",
                r"$F = \min(A + b, \; B + b)$": (
                    "Those are the scores. A functional margin is the label times the score."
                ),
            },
        ),
        line(
            r"The best bias is $b = -(A + B) / 2$",
            "One term rises with $b$ and the other falls, so the smaller is largest where they are equal.",
            {
                r"The best bias is $b = (A + B) / 2$": "That is the threshold. The bias is its negative.",
                r"The best bias is $b = (A - B) / 2$": (
                    "That is half the gap, and says nothing of where the gap is."
                ),
            },
            marks=2,
        ),
        line(
            r"$\gamma = \dfrac{A - B}{2 \Vert w \Vert}$",
            r"Then $F = (A - B) / 2$. Divide it by the length of $w$.",
            {
                r"$\gamma = \dfrac{A - B}{\Vert w \Vert}$": (
                    "That is the width of the strip, which is twice the margin."
                ),
                r"$\gamma = \dfrac{A - B}{2 \Vert w \Vert^2}$": (
                    "A score becomes a distance when divided by the length itself."
                ),
            },
        ),
    ],
    "With the best bias, the closest points of the two classes are equally far from the hyperplane.",
)

ROUNDED_INPUTS = Argument(
    "rounded inputs",
    r"A point $x$ with the label $y = \pm 1$ has the functional margin $F = y \, (w^\top x + b) > 0$. It is "
    r"measured again as $x + e$, and each input may be off by up to $\delta$: $|e_j| \le \delta$. The new "
    r"functional margin is $F'$, and the lowest that it can be is $L$.",
    r"Derive the values of $\delta$ for which the point is sure to stay strictly on its correct side.",
    [
        line(
            r"$F' = F + y \, w^\top e$",
            r"The score changes by $w^\top e$, and the label multiplies that too.",
            {
                r"$F' = y \, (F + w^\top e + b)$": r"$F$ already contains both the label and the bias.",
                r"$F' = F + y \, (w^\top e + b)$": "The bias is already in $F$, and is added only once.",
            },
        ),
        line(
            r"$L = F - \delta \sum_j |w_j|$",
            r"At worst, every $e_j$ has the size $\delta$, and the sign that lowers the functional margin.",
            {
                r"$L = F - \delta \, |\sum_j w_j|$": (
                    "Each error can have its own sign, so weights of opposite signs do not cancel."
                ),
                r"$L = F - \delta \Vert w \Vert$": (
                    r"That limits the length of $e$ to $\delta$. Here every entry may be that large at once."
                ),
            },
            marks=2,
        ),
        line(
            r"$L > 0 \iff \delta < F / \sum_j |w_j|$",
            r"Solve for $\delta$.",
            {
                r"$L > 0 \iff \delta > F / \sum_j |w_j|$": r"$\delta$ is subtracted, so it must be small.",
                r"$L > 0 \iff \delta < \sum_j (F / |w_j|)$": (
                    "Dividing by a sum is not dividing by each of its terms."
                ),
            },
        ),
    ],
    r"This limit is at most the geometric margin, $F / \Vert w \Vert$. With many inputs it can be far "
    "smaller, because many tiny errors add up.",
)

CLASS_MEANS = Argument(
    "class means",
    SVM
    + r"The mean of class $+1$ is $p$, and the mean of class $-1$ is $q$. Recall that a dot product is at "
    r"most the product of the two lengths.",
    r"Derive an upper bound on the margin $\gamma$, in terms of $p$ and $q$, that is exact when each class "
    "has just one point.",
    [
        line(
            r"$w^\top p + b \ge 1$ and $w^\top q + b \le -1$",
            "Average each class's constraints. The score of an average is the average of the scores.",
            {
                r"$w^\top p + b = 1$ and $w^\top q + b = -1$": (
                    "Only the support vectors lie on the margin boundaries. The means usually lie beyond."
                ),
                r"$w^\top p + b \ge 1$ and $w^\top q + b \ge -1$": (
                    "Multiplying by the label $-1$ reverses the inequality."
                ),
            },
            marks=2,
        ),
        line(
            r"$2 \le w^\top (p - q) \le \Vert w \Vert \, \Vert p - q \Vert$",
            "Subtract the second from the first, so that the bias cancels.",
            {
                r"$2 \le w^\top (p - q) = \Vert w \Vert \, \Vert p - q \Vert$": (
                    "Equality needs $w$ to point along $p - q$, but the support vectors set its direction."
                ),
                r"$2 \le w^\top (p - q) \le \Vert w \Vert (\Vert p \Vert - \Vert q \Vert)$": (
                    "The length of a difference is not the difference of the lengths."
                ),
            },
        ),
        line(
            r"$\gamma \le \tfrac12 \Vert p - q \Vert$",
            r"Divide by $2 \Vert w \Vert$. In canonical form the margin is $1 / \Vert w \Vert$.",
            {
                r"$\gamma \ge \tfrac12 \Vert p - q \Vert$": (
                    r"The bound says that $w$ is long, and a long $w$ means a small margin."
                ),
                r"$\gamma \le 2 / \Vert p - q \Vert$": r"That fraction is a lower bound on $\Vert w \Vert$.",
            },
        ),
    ],
    "So classes whose means are close cannot have a large margin. Distant means promise nothing, because the "
    "closest points decide.",
)


@kind(lesson05.LESSON, "Functional and geometric margins", "derive", minutes=6)
def derive_a_margin(rng: Generator) -> Variant:
    """Derive a margin in general symbols"""
    return one_argument(rng, [TWO_POINTS, BEST_BIAS, ROUNDED_INPUTS, CLASS_MEANS])


EXPLANATIONS = [
    Explanation(
        "deleting a far point",
        "A training point has a functional margin of 3 under a hard-margin SVM. We delete it, and fit again.",
        "In about three sentences, explain why the SVM stays the same, although logistic regression with "
        "an L² penalty would not.",
        "In the SVM, a point appears only as a constraint, and this one is not active: it holds with room to "
        "spare. So it was not what kept $w$ from being shorter, and the support vectors, which were, are "
        "still there. Logistic regression adds up a loss to which every point contributes, so deleting any "
        "point moves its minimum at least a little.",
        [
            "Says that the point's constraint is not active, or that it is not a support vector.",
            "Says that the support vectors alone determine the solution, and they remain.",
            "Says that logistic regression sums a loss over all the points, so each has some effect.",
        ],
        section="Support vectors",
    ),
    Explanation(
        "short weights",
        r"A classmate is puzzled: “The SVM is meant to maximize a distance, but its objective, "
        r"$\tfrac12 \Vert w \Vert^2$, does not even mention the data. And why is the answer not $w = 0$?”",
        "Answer both questions in about three sentences.",
        "The data is in the constraints, which ask every point for a functional margin of at least 1. At the "
        r"solution the closest points have exactly 1, so their distance is $1 / \Vert w \Vert$, "
        r"and a shorter "
        "$w$ means a larger margin. With $w = 0$ every point has the same score $b$, which cannot be at "
        "least 1 for one class and at most $-1$ for the other.",
        [
            r"Says that the data enters through the constraints, $y_n z_n \ge 1$.",
            r"Says that the margin is then $1 / \Vert w \Vert$, so a short $w$ makes it large.",
            "Says that $w = 0$ cannot satisfy the constraints of both classes.",
        ],
        section="The hard-margin SVM as a quadratic program",
    ),
    Explanation(
        "ten times the margin",
        r"A report says: “Our line separates the same training set as the SVM, but its smallest "
        r"$y_n (w^\top x_n + b)$ is 10, and the SVM's is only 1. So it leaves ten times the room for error.”",
        "In about three sentences, say what is wrong with this report, how you would compare the lines, "
        "and whether theirs could win.",
        "Those numbers are functional margins, and multiplying $w$ and $b$ by 10 multiplies them by 10 "
        r"without moving the line. The room for error is the geometric margin, so divide each by its own "
        r"$\Vert w \Vert$ before comparing. The report's line cannot then win, because the SVM has the "
        "largest geometric margin of all.",
        [
            "Says that scaling $w$ and $b$ changes the functional margin, but not the line.",
            r"Says to compare geometric margins, by dividing by $\Vert w \Vert$.",
            "Says that no separating line has a larger geometric margin than the SVM.",
        ],
        section="Functional and geometric margins",
    ),
    Explanation(
        "one wrong label",
        "A hard-margin SVM separates two large clouds of points, with a wide margin. Then one more point "
        "arrives, in the middle of the positive cloud, but wrongly labeled as negative.",
        "In about three sentences, explain what happens when we fit again, and why the many correct points "
        "do not outvote it.",
        "The new point lies in the convex hull of the positive class, so its score is an average of positive "
        "points' scores, and is at least 1 if theirs are. Its own constraint asks for $-1$ or less, so no "
        "$w$ and $b$ satisfy them all, and there is no solution. Nothing is outvoted, because each point is "
        "a constraint that must hold, and not a term in a sum.",
        [
            "Says that the quadratic program has no solution: the classes are no longer separable.",
            "Gives the reason: the point lies in the convex hull of the other class.",
            "Says that every constraint must hold, however many other points there are.",
        ],
        section="Convex hulls and linear separability",
    ),
    Explanation(
        "one input rescaled",
        "A hard-margin SVM is fitted to people's heights and ages. We change the heights from meters to "
        "millimeters, and fit again. The training error is still zero, but some new people "
        "get another class.",
        "In about three sentences, explain both observations, and say which input now counts for more.",
        "Any line that separated the classes still does, once its weight on height is divided by 1,000, so "
        "the training error stays zero. But the margin is a distance, and a difference in height now counts "
        "1,000 times as much, compared with one in age. So another of the separating lines has the largest "
        "margin, and it relies more on height.",
        [
            "Says that the same lines separate the classes in either unit, with a rescaled weight.",
            "Says that stretching one axis changes the distances, and so the margins.",
            "Says that the SVM therefore chooses another line, which relies more on height.",
        ],
        section="Real data: the margin depends on the units",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson05.LESSON, "Recap", "explain", minutes=4)
def explain_the_margin(rng: Generator) -> Variant:
    """Explain how the hard-margin SVM behaves"""
    return one_explanation(rng, EXPLANATIONS)
