"""The claims of lesson 6."""

import re
from itertools import product

import course
import numpy as np
import pytest
from course import numbers, readout
from matplotlib.figure import Figure
from mpl_toolkits.mplot3d import proj3d
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from course_utils import fit_logistic, fit_svm
from course_utils.features import count_monomials

LESSON = "06_lifted_rings"


def separable(Phi, y):
    """Decided by a linear program that shares no code with fit_svm."""
    rows = np.where(y > 0, -1, 1)[:, None] * np.column_stack([Phi, np.ones(len(y))])
    status = linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(y)), bounds=(None, None)).status
    assert status in (0, 2)
    return status == 0


def test_a_few_points_rule_out_every_line_and_average_to_the_shared_point(lesson):
    X, y, proof = lesson.X, lesson.y, lesson.proof
    assert len(proof.conflict) <= 4 and not separable(X[proof.conflict], y[proof.conflict])
    for label in (-1, 1):
        assert np.average(X[y == label], 0, proof.weights[y == label]) == pytest.approx(proof.point)


def test_a_gap_opens_as_soon_as_the_points_rise(lesson):
    assert "No plane" in readout(lesson.rise, "flat") and "horizontal plane" in readout(
        lesson.rise, height=0.02
    )
    half, full = numbers(readout(lesson.rise, "halfway")), numbers(readout(lesson.rise))
    assert 2 * np.array(half) == pytest.approx(full, abs=0.02)


def test_the_plane_is_a_little_tilted_and_agrees_with_scikit_learn(lesson):
    w = lesson.plane.w
    assert 0.01 < np.linalg.norm(w[:2]) < w[2] / 3
    assert w == pytest.approx(lesson.svc.coef_[0], abs=1e-4)
    assert set(lesson.svc.support_) == set(lesson.plane.support)


@pytest.mark.parametrize("sample", range(8))
def test_the_circle_is_the_boundary_follows_the_rings_and_is_nearer_the_outer_margin(lesson, sample):
    X, y = lesson.two_rings(center=0.6, sample=sample)
    fit = fit_svm(lesson.lift(X), y)
    c, r = lesson.circle(fit.w, fit.b)
    distance = np.linalg.norm(X - c, axis=1)
    assert fit.decision_function(lesson.lift(X)) == pytest.approx(fit.w[2] * (distance**2 - r**2))
    assert np.linalg.norm(c - [0.6, 0]) < 0.5 and len(fit.support) <= 4
    assert distance[y > 0].min() - r < r - distance[y < 0].max()


@pytest.mark.parametrize("gap, sample", list(product([0.3, 1.0, 2.0], range(3))))
def test_noise_free_rings_are_split_halfway_in_height(lesson, gap, sample):
    X, y = lesson.two_rings(0.0, gap, sample=sample)
    fit, outer = fit_svm(lesson.lift(X), y), (1 + gap) ** 2
    assert fit.w == pytest.approx([0, 0, 2 / (outer - 1)], abs=1e-9)
    assert lesson.circle(fit.w, fit.b)[1] == pytest.approx(np.sqrt((1 + outer) / 2))


def test_the_presets_of_the_plane_and_circle_do_what_they_say(lesson):
    demo = lesson.plane_and_circle
    assert numbers(readout(demo, "radii 1 and 3, no noise")) == [4, 40, 0, 0, 2.236]
    assert numbers(readout(demo, "off center"))[2] == pytest.approx(0.6, abs=0.2)
    assert "Not separable" in readout(demo, "not separable")
    X, y = lesson.two_rings(**demo.presets["not separable"])
    assert not separable(lesson.lift(X), y)
    assert "circle" in readout(demo) and demo.values["gap"] == 1.7


@pytest.mark.parametrize("name, moved", [("rise", {"height": 0.3}), ("plane_and_circle", {"sample": 4})])
def test_the_view_from_above_keeps_the_data(lesson, name, moved):
    demo = getattr(lesson, name)
    before = readout(demo, **moved)
    demo.preset("from above")
    assert demo.values["view"][0] == 90 and before == demo.readout != readout(demo)


def test_no_slider_takes_a_point_out_of_either_picture(lesson):
    controls, space, flat = lesson.plane_and_circle.controls, lesson.FEATURE_SPACE, lesson.INPUT_SPACE
    ends = [(controls[name].min, controls[name].max) for name in ("noise", "gap", "center")]
    X = np.vstack([lesson.two_rings(*at)[0] for at in product(*ends, range(controls["sample"].max + 1))])
    figure = Figure()
    space, flat = (panel.add_to(figure, figure.add_gridspec()[0]) for panel in (space, flat))
    assert np.abs(X).max() < flat.get_xlim()[1]
    shown = lesson.lift(X)[lesson.lift(X)[:, 2] <= space.get_zlim()[1]]  # the others become arrows
    across = proj3d.proj_transform(*shown.T, space.get_proj())[0]
    assert np.all((space.viewLim.x0 < across) & (across < space.viewLim.x1))


@pytest.mark.parametrize("shape, degree", [("rings", 2), ("ellipses", 2), ("XOR", 2), ("moons", 3)])
def test_the_lowest_degree_that_separates_each_shape(lesson, shape, degree):
    for sample in range(20):
        X, y = lesson.SHAPES[shape](60, 0.05, sample)
        assert separable(lesson.poly_lift(X, degree), y) and not separable(lesson.poly_lift(X, degree - 1), y)


def test_the_support_vectors_stay_few_as_the_points_multiply(lesson):
    for n in (30, 150):
        sets = [lesson.rings(n, 0.15, sample) for sample in range(20)]
        counts = [len(fit_svm(lesson.poly_lift(X, 2), y).support) for X, y in sets]
        assert max(counts) <= 6 and 4 <= np.mean(counts) <= 6


def test_the_presets_of_the_shapes_do_what_they_say(lesson):
    demo = lesson.any_shape
    assert "Separated" in readout(demo) and "Not separable" in readout(demo, "degree too low")
    features, support, n = numbers(readout(demo, "many points"))
    assert features == 5 and support <= 6 and n == 150
    assert numbers(readout(demo, "no noise")) == [5, 60, 60]
    assert numbers(readout(demo, "overfitting"))[0] == 20
    assert "Not separable" in readout(demo, "overfitting", degree=2)


@pytest.mark.parametrize("sample", range(3))
def test_noise_defeats_degree_2_on_the_ellipses_and_a_higher_degree_separates_them_again(lesson, sample):
    def separates(degree, noise):
        X, y = lesson.ellipses(60, noise, sample)
        return separable(lesson.poly_lift(X, degree), y)

    assert separates(2, 0.15) and not separates(2, 0.3)
    first = next(noise for noise in np.arange(15, 31) / 100 if not separates(2, noise))
    assert separates(5, first) and separates(5, 0.3)


def test_after_a_reset_the_rings_keep_at_most_six_support_vectors_until_the_noise_is_gone(lesson):
    for n in (30, 60, 100, 150):
        assert numbers(readout(lesson.any_shape, shape="rings", degree=2, n=n))[1] <= 6
    assert numbers(readout(lesson.any_shape, shape="rings", degree=2, n=150, noise=0.0))[1:] == [150, 150]


def test_the_chinstraps_first_separate_at_degree_5(lesson):
    for degree in range(1, 7):
        assert separable(lesson.bill_features(lesson.bills, degree), lesson.chinstrap) == (degree >= 5)
        assert ("Zero training error" in readout(lesson.chinstraps, degree=degree)) == (degree >= 5)
    said = [readout(lesson.chinstraps, name) for name in lesson.chinstraps.presets]
    assert ["Not separable" in text for text in said] == [True, True, False]


def test_degree_5_claims_regions_far_from_any_chinstrap(lesson):
    grid = np.array(list(product(range(31, 62), range(12, 24))))
    claimed = grid[lesson.bill_svm(5)[0].predict(lesson.bill_features(grid, 5)) > 0]
    distances = np.linalg.norm(claimed[:, None] - lesson.bills[lesson.chinstrap > 0], axis=2)
    assert distances.min(axis=1).max() > 5


def test_a_held_out_bird_has_no_influence_on_the_features(lesson, monkeypatch):
    seen = []

    def spy(Phi, y):
        seen.append(Phi)
        return fit_logistic(Phi, y)

    lesson.held_out_errors(spy, 2, [0])
    monkeypatch.setitem(lesson.held_out_errors.__globals__, "bills", np.vstack([(99, 99), lesson.bills[1:]]))
    lesson.held_out_errors(spy, 2, [0])
    assert np.array_equal(*seen)


def test_the_leaky_lift_predicts_coin_flips_and_the_mended_one_does_not():
    errors = []
    for seed in range(10):
        rng = np.random.default_rng(seed)
        X, y = rng.normal(size=(200, 2)), rng.choice([-1, 1], 200)
        for landmarks in (X[y == 1], X[:100][y[:100] == 1]):
            Phi = np.column_stack([X, cdist(X, landmarks, "sqeuclidean").min(axis=1)])
            errors.append(np.mean(fit_svm(Phi[:100], y[:100]).predict(Phi[100:]) != y[100:]))
    leaky, honest = np.reshape(errors, (-1, 2)).mean(axis=0)
    assert leaky < 0.03 and 0.45 < honest < 0.55


def test_the_quadratic_does_no_worse_than_degree_5_in_these_groups_and_in_others(lesson):
    X, y = lesson.bills, lesson.chinstrap
    assert sorted(np.concatenate(lesson.groups)) == list(range(342))
    logistic = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-8)
    reference, errors = (
        make_pipeline(StandardScaler(), PolynomialFeatures(2, include_bias=False), logistic),
        0,
    )
    for rows in lesson.groups:
        errors += np.sum(
            reference.fit(np.delete(X, rows, axis=0), np.delete(y, rows)).predict(X[rows]) != y[rows]
        )
    assert lesson.svm_errors - 5 < errors == lesson.logistic_errors <= lesson.svm_errors
    for seed in range(3):
        groups = np.random.default_rng(seed).permutation(342).reshape(6, -1)
        svm, simple = (
            sum(lesson.held_out_errors(*model, rows) for rows in groups)
            for model in [(fit_svm, 5), (fit_logistic, 2)]
        )
        assert simple <= svm


def test_an_infinite_c_gives_the_hard_margin_but_does_not_converge_on_inseparable_data(lesson):
    svc = SVC(kernel="linear", C=np.inf, tol=1e-8, max_iter=100_000)
    assert svc.fit(lesson.Phi, lesson.y).coef_[0] == pytest.approx(lesson.plane.w, abs=1e-4)
    with pytest.warns(ConvergenceWarning):
        svc.fit(lesson.X, lesson.y)


def test_the_counts_of_features(lesson):
    assert lesson.poly_lift(np.ones((1, 2)), 5).shape[1] == 20
    closing = "\n".join(cell.source for cell in course.cells(LESSON))
    inputs, millions = re.search(r"(\d+) inputs make over (\d+) million", closing).groups()
    assert (count_monomials(int(inputs), 5) - 1) // 10**6 == int(millions)
