"""Lesson 8's derivations and explanations."""

from numpy.random import Generator

from course_practice import Variant, kind, line

from . import lesson08
from ._cases import Argument, Explanation, one_argument, one_explanation, spanning

SQUARED_SLACK = Argument(
    "squared slack",
    r"An SVM with no bias minimizes $\tfrac12 \Vert w \Vert^2 + \tfrac{C}{2} \sum_n \xi_n^2$, subject only "
    r"to $y_n w^\top \phi_n \ge 1 - \xi_n$. Give constraint $n$ the multiplier $\alpha_n$, and write "
    r"$v = \sum_n \alpha_n y_n \phi_n$.",
    r"Write the constraints as $h_n \le 0$, minimize the Lagrangian $L$, and derive the dual function $g$.",
    [
        line(
            r"$h_n = 1 - \xi_n - y_n w^\top \phi_n$",
            r"Move everything to the smaller side. Then $L$ is the objective plus $\sum_n \alpha_n h_n$.",
            {
                r"$h_n = y_n w^\top \phi_n - 1 + \xi_n$": "The constraint says that this is at *least* 0.",
                r"$h_n = 1 + \xi_n - y_n w^\top \phi_n$": (
                    "Slack must make the constraint easier to satisfy, so it lowers $h_n$."
                ),
            },
        ),
        line(
            r"$\nabla_w L = w - v$",
            r"The terms in $w$ are $\tfrac12 \Vert w \Vert^2 - w^\top v$. So the minimum is at $w = v$, "
            r"where they are $-\tfrac12 \Vert v \Vert^2$.",
            {
                r"$\nabla_w L = w + v$": "Each $h_n$ contains $w$ with a minus sign.",
                r"$\nabla_w L = 2w + v$": (
                    r"The $\tfrac12$ cancels the square's 2, and each $h_n$ contains $w$ with a minus sign."
                ),
            },
        ),
        line(
            r"$\partial L / \partial \xi_n = C \xi_n - \alpha_n$",
            r"The terms in $\xi_n$ are $\tfrac{C}{2} \xi_n^2 - \alpha_n \xi_n$, so the minimum is at "
            r"$\xi_n = \alpha_n / C$.",
            {
                r"$\partial L / \partial \xi_n = C - \alpha_n$": "That is for a slack that is not squared.",
                r"$\partial L / \partial \xi_n = 2 C \xi_n + \alpha_n$": (
                    r"The $\tfrac12$ cancels the square's 2, and the slack is *subtracted* in $h_n$."
                ),
            },
        ),
        line(
            r"$g = \sum_n (\alpha_n - \frac{\alpha_n^2}{2C}) - \tfrac12 \Vert v \Vert^2$",
            r"At its minimum, each slack contributes $\alpha_n^2 / (2C) - \alpha_n^2 / C$.",
            {
                r"$g = \sum_n (\alpha_n + \frac{\alpha_n^2}{2C}) - \tfrac12 \Vert v \Vert^2$": (
                    r"Substitute in both places: $-\alpha_n \xi_n$ contributes $-\alpha_n^2 / C$ too."
                ),
                r"$g = \sum_n (\alpha_n + \frac{\alpha_n^2}{2C}) + \tfrac12 \Vert v \Vert^2$": (
                    r"This substitutes only in the objective. The terms $\alpha_n h_n$ contain $w$ and "
                    r"$\xi_n$ too."
                ),
            },
        ),
    ],
    r"$L$ now has a minimum in $\xi_n$ for every $\alpha_n$, so the bound $\alpha_n \le C$ is gone. This is "
    "a hard-margin dual, with $1 / C$ added to the diagonal of the Gram matrix.",
)

PENALIZED_BIAS = Argument(
    "penalized bias",
    "A hard-margin SVM penalizes its bias too. It minimizes "
    r"$\tfrac12 \Vert w \Vert^2 + \tfrac{\lambda}{2} b^2$, where $\lambda > 0$, subject to "
    r"$y_n (w^\top \phi_n + b) \ge 1$. With multipliers $\alpha_n$, write $v = \sum_n \alpha_n y_n \phi_n$ "
    r"and $u = \sum_n \alpha_n y_n$.",
    "Minimize the Lagrangian $L$ to derive the dual function $g$. Then write the score $z$ of a new point "
    "$x$ with the kernel $k$.",
    [
        line(
            r"$\partial L / \partial b = \lambda b - u$",
            r"$L = \tfrac12 \Vert w \Vert^2 - w^\top v + \tfrac{\lambda}{2} b^2 - b u + \sum_n \alpha_n$. "
            r"So its minimum has $b = u / \lambda$, and $w = v$ as usual.",
            {
                r"$\partial L / \partial b = -u$": (
                    "That is the usual SVM. Here the objective contains $b$ as well."
                ),
                r"$\partial L / \partial b = \lambda b + u$": (
                    r"In the form $h \le 0$, a constraint is $1 - y_n (w^\top \phi_n + b) \le 0$, so $b$ has "
                    "a minus sign."
                ),
            },
        ),
        line(
            r"$\min_b (\tfrac{\lambda}{2} b^2 - b u) = -\frac{u^2}{2 \lambda}$",
            r"At $b = u / \lambda$ the two terms are $u^2 / (2 \lambda)$ and $-u^2 / \lambda$.",
            {
                r"$\min_b (\tfrac{\lambda}{2} b^2 - b u) = -\frac{u^2}{\lambda}$": (
                    "That is the second term alone. The first gives half of it back."
                ),
                r"$\min_b (\tfrac{\lambda}{2} b^2 - b u) = \frac{u^2}{\lambda}$": (
                    "A minimum cannot be above the value at $b = 0$, which is 0. Substitute into both terms."
                ),
            },
        ),
        line(
            r"$g = \sum_n \alpha_n - \tfrac12 \Vert v \Vert^2 - \frac{u^2}{2 \lambda}$",
            "Add the minimum over $w$, the minimum over $b$, and the terms that contain neither.",
            {
                r"$g = \sum_n \alpha_n + \tfrac12 \Vert v \Vert^2 + \frac{u^2}{2 \lambda}$": (
                    r"That substitutes only in the objective. At $w = v$, the term $-w^\top v$ subtracts a "
                    r"whole $\Vert v \Vert^2$."
                ),
                r"$g = \sum_n \alpha_n + \tfrac12 \Vert v \Vert^2 - \frac{u^2}{2 \lambda}$": (
                    r"The terms in $w$ are $\tfrac12 \Vert w \Vert^2 - w^\top v$, and at $w = v$ their sum "
                    "is negative."
                ),
            },
        ),
        line(
            r"$z = \sum_n \alpha_n y_n (k(x_n, x) + 1 / \lambda)$",
            r"The score is $v^\top \phi(x) + u / \lambda$, and both terms are sums over $\alpha_n y_n$.",
            {
                r"$z = \sum_n \alpha_n y_n k(x_n, x) + 1 / \lambda$": (
                    r"The bias is $u / \lambda$, so the $1 / \lambda$ belongs inside the sum."
                ),
                r"$z = \sum_n \alpha_n y_n k(x_n, x) + \lambda u$": (
                    r"Solving $\lambda b - u = 0$ divides by $\lambda$."
                ),
            },
        ),
    ],
    r"Penalizing the bias adds the constant $1 / \lambda$ to the kernel, and removes the constraint "
    r"$\sum_n \alpha_n y_n = 0$.",
)

ENCLOSING_BALL = Argument(
    "enclosing ball",
    "To detect unusual inputs, we find the smallest ball that holds all $N$ feature vectors. With center "
    r"$c$ and squared radius $t$, we minimize $t$ subject to $\Vert \phi_n - c \Vert^2 \le t$. The Gram "
    "matrix is $K$.",
    r"With multipliers $\alpha_n$, minimize the Lagrangian $L$ over $t$ and $c$, and derive the dual "
    "function $g$ in terms of $K$.",
    [
        line(
            r"$L = t + \sum_n \alpha_n (\Vert \phi_n - c \Vert^2 - t)$",
            r"Each constraint is written as $h_n \le 0$, and added with its multiplier.",
            {
                r"$L = t - \sum_n \alpha_n (\Vert \phi_n - c \Vert^2 - t)$": (
                    r"With $\alpha_n \ge 0$, a point outside the ball must *raise* $L$."
                ),
                r"$L = t^2 - \sum_n \alpha_n (\Vert \phi_n - c \Vert^2 - t)$": (
                    "$t$ is already the squared radius, and a point outside the ball must raise $L$."
                ),
            },
        ),
        line(
            r"$\partial L / \partial t = 1 - \sum_n \alpha_n$",
            "$L$ is linear in $t$, so it has no minimum unless this slope is 0. The multipliers must add up "
            "to 1.",
            {
                r"$\partial L / \partial t = -\sum_n \alpha_n$": (
                    "The objective is $t$ itself, and contributes 1."
                ),
                r"$\partial L / \partial t = 1 - \alpha_n$": (
                    "One $t$ is shared by all the constraints, so every multiplier contributes."
                ),
            },
        ),
        line(
            r"$c = \sum_n \alpha_n \phi_n$",
            r"Set the gradient $2 \sum_n \alpha_n (c - \phi_n)$ to 0, and use $\sum_n \alpha_n = 1$.",
            {
                r"$c = \frac1N \sum_n \phi_n$": (
                    "The multipliers weight the points. Those strictly inside the ball will not count at all."
                ),
                r"$c = \frac1N \sum_n \alpha_n \phi_n$": r"The divisor is $\sum_n \alpha_n$, which is 1.",
            },
        ),
        line(
            r"$g = \sum_n \alpha_n K_{nn} - \sum_n \sum_m \alpha_n \alpha_m K_{nm}$",
            r"Multiplying out leaves $\sum_n \alpha_n K_{nn} - 2 \Vert c \Vert^2 + \Vert c \Vert^2$, and "
            r"$\Vert c \Vert^2$ is the double sum.",
            {
                r"$g = \sum_n \alpha_n K_{nn} - 2 \sum_n \sum_m \alpha_n \alpha_m K_{nm}$": (
                    r"Each squared distance also has a term $\Vert c \Vert^2$, which gives one double sum "
                    "back."
                ),
                r"$g = \sum_n \alpha_n K_{nn} - \sum_n \alpha_n^2 K_{nn}$": (
                    "The squared length of a sum has a term for every *pair* of points."
                ),
            },
        ),
    ],
    "Only inner products are left, so the ball can be found with any kernel. By complementary slackness, "
    r"only points on its surface have $\alpha_n > 0$.",
)

SMALLEST_CORRECTION = Argument(
    "smallest correction",
    r"The weights $u$ give a new point $(\phi, y)$ the functional margin $s = y u^\top \phi < 1$. To "
    r"correct them as little as possible, we minimize $\tfrac12 \Vert w - u \Vert^2$ subject to "
    r"$y w^\top \phi \ge 1$.",
    "Write the Lagrangian $L$, and find the $w$ that minimizes it. Derive the dual function $g$ and the "
    r"best multiplier $\alpha^\ast$.",
    [
        line(
            r"$L = \tfrac12 \Vert w - u \Vert^2 + \alpha (1 - y w^\top \phi)$",
            r"The constraint is $1 - y w^\top \phi \le 0$, and it gets a multiplier $\alpha \ge 0$.",
            {
                r"$L = \tfrac12 \Vert w - u \Vert^2 + \alpha (y w^\top \phi - 1)$": (
                    r"With $\alpha \ge 0$, weights that violate the constraint must *raise* $L$."
                ),
                r"$L = \tfrac12 \Vert w - u \Vert^2 + \alpha (1 - y u^\top \phi)$": (
                    "The constraint is on the new weights $w$. The old ones are fixed."
                ),
            },
        ),
        line(
            r"$w = u + \alpha y \phi$",
            r"Set the gradient $w - u - \alpha y \phi$ to 0.",
            {
                r"$w = \alpha y \phi$": (
                    r"That is for the objective $\tfrac12 \Vert w \Vert^2$. Here the distance is measured "
                    "from $u$."
                ),
                r"$w = u - \alpha y \phi$": (
                    "That would lower the functional margin. The sign changes as the term crosses the "
                    "equation."
                ),
            },
        ),
        line(
            r"$g = \alpha (1 - s) - \tfrac12 \alpha^2 \Vert \phi \Vert^2$",
            r"Since $y^2 = 1$, the two terms of $L$ are $\tfrac12 \alpha^2 \Vert \phi \Vert^2$ and "
            r"$\alpha (1 - s - \alpha \Vert \phi \Vert^2)$.",
            {
                r"$g = \alpha (1 - s) + \tfrac12 \alpha^2 \Vert \phi \Vert^2$": (
                    r"The constraint's term contains $w$ too, and contributes $-\alpha^2 \Vert \phi \Vert^2$."
                ),
                r"$g = \alpha (1 - s) - \alpha^2 \Vert \phi \Vert^2$": (
                    "That is the constraint's term alone. The objective adds "
                    r"$\tfrac12 \alpha^2 \Vert \phi \Vert^2$."
                ),
            },
        ),
        line(
            r"$\alpha^\ast = (1 - s) / \Vert \phi \Vert^2$",
            "The derivative of $g$ is 0 here, and this value is allowed, because $s < 1$ makes it positive.",
            {
                r"$\alpha^\ast = (1 - s) / \Vert \phi \Vert$": (
                    r"The derivative is $1 - s - \alpha \Vert \phi \Vert^2$. We differentiate $\alpha^2$, "
                    "and the length stays squared."
                ),
                r"$\alpha^\ast = (s - 1) / \Vert \phi \Vert$": (
                    "That is negative, which no multiplier may be. Solve "
                    r"$1 - s - \alpha \Vert \phi \Vert^2 = 0$."
                ),
            },
        ),
    ],
    "The multiplier is positive, so the constraint is active: the new weights put the point exactly on the "
    "margin.",
)


@kind(lesson08.LESSON, "The dual of the SVM", "derive", minutes=8)
def derive_a_dual(rng: Generator) -> Variant:
    """Derive the dual of a new problem"""
    return one_argument(rng, [SQUARED_SLACK, PENALIZED_BIAS, ENCLOSING_BALL, SMALLEST_CORRECTION])


EXPLANATIONS = [
    Explanation(
        "infinitely many features",
        "The feature space of the RBF kernel has infinitely many dimensions, so no computer can store its "
        "weight vector $w$.",
        "In about three sentences, explain how an SVM with this kernel can still be trained, how it "
        "predicts, and what it stores.",
        "The dual problem has one multiplier for each training point, and uses the features only in inner "
        r"products, which the kernel gives directly. Since $w = \sum_n \alpha_n y_n \phi(x_n)$, a new "
        r"point's score is $\sum_n \alpha_n y_n k(x_n, x) + b$, which needs no features either. So the "
        "model stores only the bias, and the support vectors with their labels and multipliers.",
        [
            "Says that training solves the dual, which needs only inner products, and that the kernel gives "
            "those.",
            "Says that a score is a weighted sum of kernel values with the training points, plus the bias.",
            "Says that the model stores the support vectors and their multipliers, in place of $w$.",
        ],
        section="The kernel trick",
    ),
    Explanation(
        "huge gamma",
        r"A report says: “With the RBF kernel and $\gamma = 10^6$, our SVM classifies all 200 standardized "
        "training points correctly. Every point is a support vector, so it makes full use of the data.”",
        "In about three sentences, say what this model will do on new points and why, and what the authors "
        "should do.",
        r"With so large a $\gamma$, each training point has a very narrow bump of its own, so the model can "
        "memorize any labels at all. A new point lies outside nearly every bump, so its score is just the "
        r"bias, and almost all new points get the same class. The authors should choose $\gamma$ and $C$ "
        r"together by the error on held-out points, which will favor a much smaller $\gamma$.",
        [
            "Says that the bumps are so narrow that the model memorizes the training points.",
            "Says that a new point's score is about the bias, so that nearly all get one class.",
            r"Proposes to choose $\gamma$ by the error on held-out points.",
        ],
        section="The RBF kernel",
    ),
    Explanation(
        "not a kernel",
        "A colleague's similarity function is symmetric and never negative, so he calls it a kernel. For "
        "two points it gives $K_{11} = K_{22} = 1$ and $K_{12} = 2$.",
        "In about three sentences, say what a kernel must satisfy, show that this function fails, and say "
        "why that matters to an SVM.",
        "A kernel is an inner product of features, so every Gram matrix must be positive semidefinite: "
        r"$u^\top K u$ is a squared length. Here $u = (1, -1)$ gives $1 - 4 + 1 = -2$, so no feature map "
        "exists, although every entry is positive. With such a function the dual need not be a convex "
        "problem, and a solver cannot be sure of finding its maximum.",
        [
            "Says that every Gram matrix must be positive semidefinite.",
            r"Shows that this one is not, by a $u$ with $u^\top K u < 0$, a negative eigenvalue or a "
            "negative squared distance.",
            "Gives a consequence: there is no feature space to have a margin in, or the dual need not be "
            "convex.",
        ],
        section="Which functions are kernels?",
    ),
    Explanation(
        "primal or dual",
        "Task A has a million points with 10 inputs. Task B has 300 points with 1,000 inputs. Both are to "
        "be fitted by an SVM with all the monomials up to degree 2.",
        "In about three sentences, say whether you would solve the primal or the dual for each task, and "
        "why.",
        "The primal has a weight for each feature and the dual has a multiplier for each point, so we "
        "compare those two counts. Task A has only 66 features, while its Gram matrix would have $10^{12}$ "
        "entries, so I would solve the primal. Task B has about half a million features, but the polynomial "
        "kernel gives its 300 by 300 Gram matrix without them, so I would solve the dual.",
        [
            "Says that the primal's size grows with the number of features, and the dual's with the number "
            "of points.",
            "Chooses the primal for A, because it has far fewer features than points.",
            "Chooses the dual for B, because it has far more features than points, and the kernel avoids "
            "computing them.",
        ],
        section="Computational cost: primal or dual?",
    ),
]


@spanning(EXPLANATIONS)
@kind(lesson08.LESSON, "Recap", "explain", minutes=4)
def explain_kernels(rng: Generator) -> Variant:
    """Explain kernels and multipliers"""
    return one_explanation(rng, EXPLANATIONS)
