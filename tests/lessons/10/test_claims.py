"""The claims of lesson 10."""

import numpy as np
import pytest
from course import frame, numbers, readout

from course_utils import fit_logistic, polynomial_features
from course_utils.kernels import MAX_POINTS
from course_utils.live.testing import tour
from course_utils.workbench import Workbench
from course_utils.workbench._problems import Problem

LESSON = "10_your_own_data"


def test_the_last_quarter_of_the_file_holds_every_chinstrap(lesson):
    species = lesson.birds["species"]
    assert len(species) == 342 and "Chinstrap" in species and "Chinstrap" not in species[: -(342 // 4)]


def test_a_unit_changes_nothing_without_a_penalty_and_silences_length_with_one(lesson):
    def weights(unit, lam):
        Phi = polynomial_features(lesson.bills / [unit, 1], 1)
        return fit_logistic(Phi, lesson.chinstrap, lam, penalize_bias=False).w

    assert weights(1000, 0) == pytest.approx(weights(1, 0) * [1, 1000, 1], rel=1e-4)
    assert abs(weights(1000, 1)[1] / 1000) < 1e-3 * abs(weights(1, 1)[1])


def test_errors_grow_with_the_unit_until_every_bird_is_called_an_adelie(lesson):
    chinstraps = lesson.chinstrap[lesson.held].sum()
    fine, meters, scaled = (numbers(readout(lesson.units, preset))[0] for preset in lesson.units.presets)
    between = numbers(readout(lesson.units, unit=30))[0]
    assert max(fine, scaled) <= 1 < between < meters == chinstraps


def test_once_scaled_the_unit_does_nothing(lesson):
    frames = []
    for unit in (1, 10, 1000):
        lesson.units.reset(unit=unit, scaled=True)
        frames.append(frame(lesson.units))
    assert frames[0] == frames[1] == frames[2]


def test_choosing_columns_before_the_split_makes_noise_look_predictable(lesson):
    right = []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        X, y, (train, held) = rng.normal(size=(60, 2000)), np.arange(60) % 2 * 2 - 1, lesson.split(60, seed)
        for rows in (np.arange(60), train):
            Phi = polynomial_features(X[:, np.argsort(np.abs(y[rows] @ X[rows]))[-20:]], 1)
            right.append(np.mean(fit_logistic(Phi[train], y[train], lam=1).predict(Phi[held]) == y[held]))
    assert np.mean(right[::2]) > 0.8 and np.mean(right[1::2]) < 0.6


def test_one_hot_encoding_is_scikit_learn_s_and_sums_to_the_column_of_ones(lesson):
    species = lesson.birds["species"]
    assert np.array_equal(lesson.one_hot(species, lesson.SPECIES), lesson.encoded)
    assert np.linalg.matrix_rank(lesson.design(lesson.birds["bill_depth_mm"], species, "one-hot")) == 4
    assert not lesson.one_hot(np.array(["Emperor"]), lesson.SPECIES).any()


@pytest.mark.parametrize("sample", range(10))
def test_one_hot_encoding_fits_best_and_reverses_the_slope(lesson, sample):
    x, species, y = (lesson.birds[name] for name in ("bill_depth_mm", "species", "body_mass_g"))
    train, held = lesson.split(len(y), sample)
    fits = {name: lesson.fit_mass(train, name) for name in ("species ignored", "0, 1, 2", "one-hot")}
    errors = [
        np.linalg.norm((y - fit.predict(lesson.design(x, species, e)))[held]) for e, fit in fits.items()
    ]
    _, slope, adelie, chinstrap, gentoo = fits["one-hot"].w
    assert errors[2] < 0.9 * min(errors[:2]) and fits["species ignored"].w[1] < 0 < slope
    assert abs(adelie - chinstrap) < 0.05 * (gentoo - adelie)


def test_the_presets_of_the_rare_fault_do_what_the_text_says(lesson):
    none, some, strong = (
        np.array([numbers(readout(lesson.imbalance, preset, sample=s)) for s in range(31)])
        for preset in lesson.imbalance.presets
    )
    assert np.all(none[:, 0] == none[:, 1]) and not none[:, 2].any()
    assert none[:, 0].mean() == pytest.approx(95, abs=1)
    assert some[:, 0].mean() == pytest.approx(77, abs=2) and some[:, 1].mean() == pytest.approx(50, abs=5)
    assert strong[:, 2].sum() > 0.75 * strong[:, 3].sum()
    assert some[:, 0].std() == pytest.approx(100 * np.sqrt(0.23 * 0.77 / 100), rel=0.3)


def test_the_workbench_opens_on_mass_and_survives_a_tour(lesson, capsys):
    assert (lesson.bench.menus["target"].value, lesson.bench.menus["inputs"].value) == (
        "body_mass_g",
        ("flipper_length_mm",),
    )
    assert tour(lesson.bench.demo, random_stops=5) > 10
    capsys.readouterr()
    exec(lesson.bench.code, {})
    assert f"held out {numbers(lesson.bench.demo.readout)[1]}\n" == capsys.readouterr().out


def mean_errors(problem, model, **settings):
    return np.mean(
        [problem.run(model, sample=s, **{"degree": 1, "lam": 0.001} | settings).errors for s in range(31)],
        axis=0,
    )


def test_a_line_halves_the_baseline_for_mass_and_higher_degrees_add_little(lesson):
    mass = Problem(lesson.bench.source, ["flipper_length_mm"], "body_mass_g", None)
    _, line, baseline = mean_errors(mass, "ridge regression")
    assert line / baseline == pytest.approx(0.5, abs=0.03)
    assert all(mean_errors(mass, "ridge regression", degree=M)[1] > 0.93 * line for M in range(2, 13))
    both = Problem(lesson.bench.source, ["flipper_length_mm", "species"], "body_mass_g", None)
    assert 0.9 * line < mean_errors(both, "ridge regression")[1] < line


def test_chinstraps_against_the_rest_need_a_curve(lesson):
    bench, bills = Workbench(), ["bill_length_mm", "bill_depth_mm"]
    for name, value in [("target", "species"), ("inputs", bills), ("orange", "Chinstrap")]:
        bench.menus[name].value = value
    assert numbers(readout(bench.demo, degree=2))[1] < numbers(readout(bench.demo))[1] / 2
    bench.close()
    problem = Problem(bench.source, bills, "species", (["Adelie", "Gentoo"], "Chinstrap"))
    line, curve = (mean_errors(problem, "logistic regression", degree=M)[1] for M in (1, 2))
    assert curve < line / 2


def test_the_pipeline_is_the_same_fit_and_the_kernel_limit_is_as_stated(lesson):
    theirs = lesson.pipeline[-1]
    assert lesson.fit_bills(1, True).w == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-4)
    assert MAX_POINTS == 1000


def test_the_workbench_s_code_can_be_pasted_into_the_lesson(lesson):
    made = {}
    exec(lesson.bench.code, made)
    shared = [name for name in made if name in vars(lesson) and name != "__builtins__"]
    assert [name for name in shared if made[name] is not getattr(lesson, name)] == []
