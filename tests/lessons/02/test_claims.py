"""The claims of lesson 2."""

import numpy as np
import pytest
from course import cells, numbers, readout

from course_utils import fit_polynomial, rmse
from course_utils.datasets import noisy_sine, sine

LESSON = "02_overfitting"


def test_the_median_test_error_is_a_flat_bottomed_u_above_the_noise_at_the_default_settings(lesson):
    lesson.overfit.reset()
    n, noise = lesson.overfit.values["n"], lesson.overfit.values["noise"]
    train, test, size = np.median([lesson.sweep(n, noise, seed)[1] for seed in range(200, 400)], axis=0)
    assert 3 <= test.argmin() <= 7
    assert np.all(test[:3] > 1.7 * test.min()) and test[11] > 2.5 * test.min()
    assert np.all((noise < test[3:8]) & (test[3:8] < 1.35 * noise))
    assert np.all(np.diff(test[7:]) > 0) and np.all(np.diff(train) < 0)
    assert np.all(size[7:] > 3 * size[6:-1])


def test_the_presets_of_the_first_demo_do_what_they_say(lesson):
    (under, right, through, more) = (
        numbers(readout(lesson.overfit, name)) for name in lesson.overfit.presets
    )
    assert min(under[:2]) > 0.4
    assert right[1] < 0.3
    assert through[0] == 0 and through[1] > 2 * right[1]
    assert more[1] < 0.3


def test_removing_the_noise_or_adding_points_stops_degree_11_overfitting(lesson):
    assert lesson.sweep(12, 0.0, 0)[1][1, 11] < 1e-3
    assert all(lesson.sweep(100, 0.25, seed)[1][1, 11] < 0.32 for seed in range(31))


def test_the_overfitted_curve_differs_most_between_samples(lesson):
    curves = {M: [lesson.sweep(12, 0.25, s)[0][M].predict(lesson.grid) for s in range(31)] for M in (3, 11)}
    assert np.var(curves[11], axis=0).mean() > 20 * np.var(curves[3], axis=0).mean()


def test_the_interpolant_is_the_sum_of_the_lesson_s_products(lesson):
    x, y, grid = lesson.x_train, lesson.y_train, lesson.grid
    products = [np.prod([(grid - m) / (n - m) for m in x if m != n], axis=0) for n in x]
    assert fit_polynomial(x, y, 11).predict(grid) == pytest.approx(y @ products, abs=1e-9)


def test_the_error_on_new_data_is_the_distance_from_the_truth_plus_the_noise(lesson):
    x, y = noisy_sine(200_000, 0.25, 7)
    y_hat = lesson.candidates[9].predict(x)
    assert rmse(y, y_hat) ** 2 == pytest.approx(rmse(sine(x), y_hat) ** 2 + 0.25**2, rel=0.01)


def test_the_tabled_weights_are_in_the_millions_and_alternate(lesson):
    w = lesson.tabled[11]
    assert np.abs(w).max() > 2e6 and np.all(w[1:-1] * w[2:] < 0)


def test_a_middle_point_swings_degree_9_and_hardly_moves_the_cubic(lesson):
    hand, cubic, _, ninth = numbers(readout(lesson.nudge, "raise a middle point"))
    assert cubic < hand / 3 and ninth > 3 * hand
    hand, end_cubic, _, ninth = numbers(readout(lesson.nudge, "raise an end point"))
    assert ninth == hand and end_cubic > 2 * cubic


def test_the_validation_error_of_the_selected_model_is_optimistic(lesson):
    x, y = noisy_sine(30, 0.25, 0)
    fits, gaps = lesson.candidates, []
    for seed in range(300):
        (_, y), (_, y_new) = noisy_sine(30, 0.25, seed), noisy_sine(30, 0.25, seed + 500)
        winner = min(fits, key=lambda fit: rmse(y, fit.predict(x)))
        gaps.append(rmse(y_new, winner.predict(x)) - rmse(y, winner.predict(x)))
    assert np.mean(gaps) > 0


@pytest.mark.parametrize("preset, line_wins", [("label noise", True), ("curved boundary", False)])
def test_the_truth_decides_between_the_line_and_the_curve(lesson, preset, line_wins):
    _, line_train, line, _, curve_train, curve = numbers(readout(lesson.line_or_curve, preset))
    assert line_train > 0 and curve_train == 0 and (line < curve) == line_wins
    scores = np.array([numbers(readout(lesson.line_or_curve, preset, sample=s)) for s in range(31)])
    assert np.mean((scores[:, 2] < scores[:, 5]) == line_wins) > 0.8
    assert np.mean(scores[:, 4] == 0) > 0.8


def test_a_line_suits_the_penguins_and_a_high_degree_fails_worst_outside_their_range(lesson):
    scores = {
        M: np.array([numbers(readout(lesson.weigh, degree=M, sample=s)) for s in range(31)]) for M in (1, 6)
    }
    assert np.all(scores[1][:, 1] < scores[6][:, 1])
    assert np.mean(scores[6][:, 2] > scores[1][:, 2]) > 0.8
    assert np.median(scores[6][:, 1]) > 3 * np.median(scores[6][:, 2])
    assert numbers(readout(lesson.weigh, "a line"))[1] < 0.5
    assert numbers(readout(lesson.weigh, "overfits"))[1] > 4
    weighed = lesson.split_birds(1)[0]
    extreme = fit_polynomial(lesson.flipper[weighed], lesson.mass[weighed], 7)
    assert np.abs(extreme.predict(lesson.lengths)).max() > 20


def test_the_cubic_is_scikit_learn_s(lesson):
    assert lesson.predictions == pytest.approx(lesson.cubic.predict(lesson.x_test))


def test_the_cubic_s_test_error_is_below_its_training_error_here_but_not_usually(lesson):
    _, train, test = lesson.experiment(3, 12, 0.25, 2)
    assert test < train
    errors = np.array([lesson.experiment(3, 12, 0.25, sample)[1:] for sample in range(100)])
    assert np.mean(errors[:, 0] < errors[:, 1]) > 0.75


def test_with_more_data_degree_11_generalizes_and_its_weights_stay_huge(lesson):
    _, test, norm = numbers(readout(lesson.overfit, "more data"))
    assert test < 0.25 and 1.5e6 < norm < 2.5e6
    assert np.median([lesson.sweep(100, 0.25, sample)[1][2, 11] for sample in range(31)]) > 5e5
    assert np.corrcoef(lesson.grid**10, lesson.grid**11)[0, 1] > 0.99


def test_an_end_point_has_the_highest_leverage_on_the_cubic(lesson):
    Phi = np.vander(lesson.x_ten, 4)
    leverage = np.diag(Phi @ np.linalg.pinv(Phi))
    assert leverage[0] == pytest.approx(leverage.max()) and leverage[0] > 2 * leverage[4]


def test_labels_are_flipped_at_the_stated_rate(lesson):
    X, y = lesson.noisy_labels(20_000, 0.5, 0.1, 0)
    assert np.mean(y != (lesson.true_score(X, 0.5) > 0)) == pytest.approx(0.1, abs=0.01)


def test_the_text_counts_the_penguins_correctly(lesson):
    assert any(f"from {len(lesson.birds)} birds" in cell.source for cell in cells(LESSON))
    weighed, others = lesson.split_birds(1)
    assert len(weighed) == 12 and sorted([*weighed, *others]) == list(range(342))


def test_the_flat_minimum_needs_evenly_spaced_inputs(lesson):
    even = np.median([lesson.sweep(12, 0.25, sample)[1][1] for sample in range(100, 200)], axis=0)
    random = np.median([lesson.scattered_errors(sample)[1] for sample in range(100, 200)], axis=0)
    assert even[3:8].max() < 1.15 * even[3] and random[7] > 2.5 * random[3]


def test_a_winner_picked_on_the_test_set_is_reported_too_well():
    gaps = []
    for sample in range(400):
        sets = [noisy_sine(n, 0.25, sample + 1000 * i) for i, n in enumerate([12, 10, 30, 1000])]
        fits = [fit_polynomial(*sets[0], M) for M in range(10)]
        validation, test, later = ([np.mean((y - f.predict(x)) ** 2) for f in fits] for x, y in sets[1:])
        winner = min(np.argsort(validation)[:3], key=test.__getitem__)
        honest = np.argmin(validation)
        gaps.append((later[winner] - test[winner]) - (later[honest] - test[honest]))
    assert np.mean(gaps) > 3 * np.std(gaps) / np.sqrt(400)


def test_the_training_error_would_choose_degree_11_and_the_validation_error_a_lower_one(lesson):
    fits = [np.polynomial.Polynomial.fit(lesson.x_train, lesson.y_train, M) for M in range(12)]
    assert lesson.chosen == np.argmin([rmse(lesson.y_val, fit(lesson.x_val)) for fit in fits]) < 11
    assert np.argmin(lesson.training_errors) == 11


def test_on_100_points_degree_11_usually_predicts_well_with_weights_above_1000(lesson):
    for sample in range(10):
        fit, _, test = lesson.experiment(11, 100, 0.25, sample)
        assert np.abs(fit.w).max() > 1000 and test < 0.32
