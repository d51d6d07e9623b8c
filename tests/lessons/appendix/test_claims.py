"""The claims of the appendix."""

import numpy as np
import pytest
from course import cells, numbers, readout
from matplotlib.figure import Figure
from scipy.optimize import approx_fprime, linprog, minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from course_utils import fit_logistic, fit_svm, polynomial_features

LESSON = "appendix_logistic_regression"

ETAS = 10 ** np.arange(-2, 0.51, 0.125)


def best_weights(Phi, y, lam=0.0):
    C = 1 / lam if lam else np.inf
    return (
        LogisticRegression(C=C, fit_intercept=False, solver="newton-cholesky", tol=1e-12).fit(Phi, y).coef_[0]
    )


def gaps(lesson, shift, steps, eta=None):
    """The cost above its minimum after each step of gradient descent or, with no η, of Newton's method."""
    Phi, y = polynomial_features(lesson.x + shift, 1), lesson.y
    path = lesson.gradient_descent(Phi, y, eta, steps) if eta else lesson.newton(Phi, y, steps)
    return lesson.costs(path, Phi, y) - lesson.E(best_weights(Phi, y), Phi, y)


def has_a_way_out(Phi, y):
    """By linear programming: some direction raises a signed score and lowers none."""
    A = (2 * y - 1)[:, None] * Phi
    return linprog(-A.sum(axis=0), -A, np.zeros(len(A)), bounds=(-1, 1)).fun < -1e-7


def test_the_loss_and_its_derivatives_are_those_of_scikit_learn_s_log_loss(lesson):
    for rng in np.random.default_rng(0).spawn(5):
        Phi, w, y = rng.standard_normal((9, 3)), rng.standard_normal(3), np.arange(9) % 2

        def loss(w, Phi=Phi, y=y):
            return log_loss(y, expit(Phi @ w), normalize=False)

        assert lesson.E(w, Phi, y) == pytest.approx(loss(w))
        assert lesson.gradient(w, Phi, y) == pytest.approx(approx_fprime(w, loss), abs=1e-5)
        v = rng.standard_normal(3)
        curvature = (loss(w + 1e-3 * v) - 2 * loss(w) + loss(w - 1e-3 * v)) / 1e-6
        assert v @ lesson.hessian(w, Phi) @ v == pytest.approx(curvature, rel=1e-4)


def test_every_comparison_that_the_lesson_prints_is_true():
    printed = "".join(output.get("text", "") for cell in cells(LESSON) for output in cell.get("outputs", []))
    assert printed.count("True") == 3 and "False" not in printed


def test_a_score_of_40_rounds_the_probability_but_not_the_loss(lesson):
    assert lesson.sigmoid(40.0) == 1 and lesson.E(np.array([40.0]), np.ones((1, 1)), 0) == pytest.approx(40)


def test_the_presets_by_hand_do_what_they_say(lesson):
    start, unsure, best, bold = (numbers(readout(lesson.by_hand, p)) for p in [None, *lesson.by_hand.presets])
    w = best_weights(lesson.Phi, lesson.y)
    assert unsure[:2] == pytest.approx([12 * np.log(2), np.log(2)], abs=0.005)
    assert start[0] > 5 > best[0] == pytest.approx(lesson.E(w, lesson.Phi, lesson.y), abs=0.006)
    assert bold[2] == best[2] == 2 and bold[0] > 1.5 * best[0] and bold[1] < lesson.LOSS.settings["ylim"][1]
    signed = (2 * lesson.y - 1) * (lesson.Phi @ list(lesson.by_hand.presets["best × 4"].values()))
    assert np.logaddexp(0, -signed[signed < 0]).sum() > 0.9 * bold[0]


def test_scaled_up_weights_have_losses_the_size_of_their_wrong_scores(lesson):
    signed = (2 * lesson.y - 1) * (lesson.Phi @ lesson.w_guess)
    assert lesson.E(1000 * lesson.w_guess, lesson.Phi, lesson.y) == pytest.approx(
        -1000 * signed[signed < 0].sum()
    )


def test_a_weighted_least_squares_fit_is_a_newton_step(lesson):
    Phi, y = lesson.Phi, lesson.y
    path = lesson.newton(Phi, y, 6)
    for w, new in zip(path, path[1:]):
        assert new == pytest.approx(lesson.irls_step(w, Phi, y))
    assert path[-1] == pytest.approx(best_weights(Phi, y))


def test_descent_shrinks_the_gap_by_a_factor_and_newton_squares_it(lesson):
    slow, quick = gaps(lesson, 0, 80, 0.1), gaps(lesson, 0, 5)
    w = best_weights(lesson.Phi, lesson.y)
    gentlest = np.linalg.eigvalsh(lesson.hessian(w, lesson.Phi))[0]
    assert slow[31:] / slow[30:-1] == pytest.approx((1 - 0.1 * gentlest) ** 2, abs=0.015)
    assert np.log(quick[3:]) / np.log(quick[2:-1]) == pytest.approx(2, abs=0.3)


@pytest.mark.parametrize("shift", [0, 1.5, 3])
def test_descent_settles_only_below_two_over_the_largest_curvature(lesson, shift):
    Phi = polynomial_features(lesson.x + shift, 1)
    limit = 2 / np.linalg.eigvalsh(lesson.hessian(best_weights(Phi, lesson.y), Phi))[-1]
    assert gaps(lesson, shift, 1500, 0.9 * limit)[-1] < 1e-9
    assert all(gaps(lesson, shift, 300, eta)[-20:].max() > 1e-3 for eta in ETAS[1.05 * limit < ETAS])


def test_a_shift_slows_descent_at_every_step_size_and_newton_not_at_all(lesson):
    assert gaps(lesson, 3, 6) == pytest.approx(gaps(lesson, 0, 6), abs=1e-10)
    assert min(gaps(lesson, 3, 30, eta)[-1] for eta in ETAS) > 0.1 > gaps(lesson, 0, 30, 0.1)[-1]


def test_the_presets_of_the_race_do_what_they_say(lesson):
    usual, first, tuned, bold, valley = (
        numbers(readout(lesson.race, p)) for p in [None, *lesson.race.presets]
    )
    assert first[0] == 1 and 0 < first[2] < first[1]
    assert tuned[1] < usual[1] / 100 and bold[1] > 1 and valley[1] > 5 * usual[1]
    assert usual[2] == valley[2] == 0
    quickest = min(ETAS, key=lambda eta: gaps(lesson, 0, 10, eta)[-1])
    assert lesson.race.presets["good η"]["eta"] == pytest.approx(quickest)


def test_a_newton_step_from_far_away_overshoots(lesson):
    w, Phi, y = np.array([3.0, 6.0]), lesson.Phi, lesson.y
    new = w - np.linalg.solve(lesson.hessian(w, Phi), lesson.gradient(w, Phi, y))
    assert lesson.E(new, Phi, y) > 2 * lesson.E(w, Phi, y)


def test_the_loss_is_strictly_convex_exactly_when_the_columns_are_independent(lesson):
    for rng in np.random.default_rng(0).spawn(20):
        tall, w = rng.standard_normal((8, 4)), rng.standard_normal(4)
        assert np.linalg.eigvalsh(lesson.hessian(w, tall))[0] > 1e-4
        for dependent in (tall[:, [0, 1, 2, 2]], tall[:3]):
            curvatures, directions = np.linalg.eigh(lesson.hessian(w, dependent))
            assert curvatures[0] == pytest.approx(0, abs=1e-12)
            assert lesson.E(w + 9 * directions[:, 0], dependent, 1) == pytest.approx(
                lesson.E(w, dependent, 1)
            )


def test_the_count_of_minima_agrees_with_a_linear_program_even_when_the_classes_touch(lesson):
    rng, y, seen = np.random.default_rng(0), lesson.labels, set()
    scattered = [rng.integers(0, 4, 8) + apart * y for apart in range(-4, 5) for _ in range(8)]
    for x in [*scattered, np.ones(8), np.zeros(8), np.eye(8)[0], np.eye(8)[7]]:
        Phi, said = polynomial_features(x, 1), lesson.count_minima(x, y)
        assert said == (
            "none" if has_a_way_out(Phi, y) else "one" if np.linalg.matrix_rank(Phi) == 2 else "many"
        )
        assert fit_logistic(Phi, y).converged == (said != "none")
        seen.add(said)
    assert seen == {"none", "one", "many"}


@pytest.mark.parametrize("preset", ["separable", "equal inputs"])
@pytest.mark.parametrize("lam", [0.001, 0.1, 10])
def test_with_a_penalty_every_start_reaches_the_minimum_that_the_demo_shows(lesson, preset, lam):
    Phi, y = polynomial_features(lesson.minima.presets[preset]["points"][:, 0], 1), lesson.labels
    w = best_weights(Phi, y, lam)
    for start in ([9, -9], [-5, 20]):
        found = minimize(lambda w: lesson.E(w, Phi, y) + lam * w @ w / 2, start, method="BFGS", tol=1e-9)
        assert found.x == pytest.approx(w, abs=1e-3)
    said = readout(lesson.minima, preset, lam=lam)
    assert said.startswith("One minimum")
    _, loss, length = numbers(said)
    assert loss == pytest.approx(found.fun, abs=1e-4) and length == pytest.approx(
        np.linalg.norm(w), abs=0.051
    )


def test_the_presets_of_the_minima_do_what_they_say(lesson):
    said = [readout(lesson.minima, preset) for preset in [None, *lesson.minima.presets]]
    assert [text.split()[0] for text in said] == ["One", "No", "One", "Many"]
    _, loss, length = numbers(said[1])
    assert loss < 0.001 and length > 5 * numbers(said[2])[2]


def test_on_separable_data_the_fit_separates_but_is_neither_converged_nor_of_maximum_margin(lesson):
    X, y = np.array([[0, 0], [0, 1], [0, 1.1], [0, 1.2], [1, 0.2], [3, 2]]), np.array([0, 0, 0, 0, 1, 1])
    Phi = polynomial_features(X, 1)
    fit = fit_logistic(Phi, y)
    room = np.min((2 * y - 1) * (Phi @ fit.w)) / np.linalg.norm(fit.w[1:])
    assert not fit.converged and 0 < room < 0.999 * fit_svm(X, y).margin
    assert np.all(np.diff([lesson.E(kappa * fit.w, Phi, y) for kappa in (0.01, 0.1, 0.3, 1)]) < 0)


def test_the_penguins_have_one_best_w_whose_weights_multiply_the_odds(lesson):
    Phi, y = lesson.Phi_birds, lesson.chinstrap
    assert not has_a_way_out(Phi, y) and np.linalg.matrix_rank(Phi) == 3
    p = lesson.model.predict_proba([[44, 18], [45, 18]])
    assert p[1, 1] / p[1, 0] / (p[0, 1] / p[0, 0]) == pytest.approx(np.exp(lesson.fit.w[1]))
    assert lesson.w_birds == pytest.approx(best_weights(Phi, y))
    assert lesson.w_birds[1] > 0 > lesson.w_birds[2]


def test_on_the_penguins_newton_needs_ten_steps_and_descent_needs_standardization(lesson):
    def losses(preset=None, **values):
        return numbers(readout(lesson.bird_race, preset, **values))[::3]

    best = lesson.E(lesson.w_birds, lesson.Phi_birds, lesson.chinstrap)
    lowest = pytest.approx(best, abs=0.005)
    assert losses()[1] == losses(standardize=True)[1] == lowest and losses(steps=5)[1] != lowest
    assert losses("1000 steps")[0] > 4 * best
    assert losses("1000 steps, standardized")[0] < 1.02 * best
    first = lesson.bird_paths["gd", False][1]
    steepest = np.linalg.eigvalsh(lesson.hessian(np.zeros(3), lesson.Phi_birds))[-1]
    assert first == pytest.approx(
        -lesson.gradient(np.zeros(3), lesson.Phi_birds, lesson.chinstrap) / steepest
    )


def test_the_logit_inverts_the_sigmoid_and_the_cost_is_the_negative_log_likelihood(lesson):
    z = np.linspace(-5, 5, 11)
    assert lesson.logit(expit(z)) == pytest.approx(z)
    assert lesson.E(lesson.w_guess, lesson.Phi, lesson.y) == pytest.approx(-np.log(lesson.L))


def test_both_kinds_of_descent_reach_the_weights_of_scikit_learn(lesson):
    Phi, y = lesson.Phi, lesson.y
    w = best_weights(Phi, y)
    assert lesson.gradient_descent(Phi, y, 0.1, 200)[-1] == pytest.approx(w, abs=1e-4)
    assert lesson.sgd(Phi, y, 0.02, 500)[-1] == pytest.approx(w, abs=0.02)


def test_an_epoch_of_sgd_follows_the_gradient_of_each_point_once(lesson):
    Phi, y = lesson.Phi, lesson.y
    path, used = lesson.sgd(Phi, y, 0.3, 1), []
    for w, new in zip(path, path[1:]):
        steps = [approx_fprime(w, lesson.E, 1e-7, Phi[[n]], y[[n]]) for n in range(12)]
        used += [n for n in range(12) if np.allclose(new, w - 0.3 * steps[n], atol=1e-6)]
    assert sorted(used) == list(range(12)) != used


def test_sgd_never_stops_moving_and_a_smaller_rate_is_smoother_but_slower(lesson):
    Phi, y, best = lesson.Phi, lesson.y, best_weights(lesson.Phi, lesson.y)
    small, large = (lesson.stochastic.presets[name]["eta"] for name in ("small η", "large η"))
    for rng in np.random.default_rng(0).spawn(5):
        order = rng.permutation(12)
        slow, quick = (lesson.sgd(Phi[order], y[order], eta, 200) for eta in (small, large))
        assert 0.005 < slow[-600:].std(axis=0).max() < quick[-600:].std(axis=0).max() / 5
        assert np.linalg.norm(slow[36] - best) > np.linalg.norm(quick[24:48].mean(axis=0) - best)
    descent, stochastic = numbers(readout(lesson.stochastic, epochs=30))
    assert descent < 1e-4 and stochastic > 10 * descent


def arrowheads(demo, panels, **values):
    """Where a demo draws arrowheads, in each of its panels."""
    axes = [Figure().add_subplot(xlim=p.settings["xlim"], ylim=p.settings["ylim"]) for p in panels]
    demo.draw(*axes, **values)
    return [[xy for line in ax.lines if not line.get_clip_on() for xy in line.get_xydata()] for ax in axes]


def test_a_loss_or_a_step_outside_its_panel_has_an_arrowhead(lesson):
    panels = lesson.PROBABILITY, lesson.LOSS
    assert arrowheads(lesson.by_hand, panels) == [[], []]
    large = -np.log(expit((2 * lesson.y - 1) * -6 * lesson.x)) > 6
    marked = arrowheads(lesson.by_hand, panels, w0=0, w1=-6)[1]
    assert sorted(x for x, _ in marked) == sorted(lesson.x[large]) and large.any()
    panels = lesson.WEIGHTS, lesson.GAPS
    assert arrowheads(lesson.race, panels) == [[], []]
    assert arrowheads(lesson.race, panels, eta=3, shift=3)[0]
