"""The workbench of lesson 10, driven through its menus."""

import html

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest
from course import frame, how_many, numbers, readout
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

from course_utils.live import running_demos
from course_utils.live.testing import tour
from course_utils.tables import MAX_BYTES
from course_utils.workbench import Workbench
from course_utils.workbench._script import BASES, MODELS

COST, TAG, QUOTED = "cost $ (in $)", "<b>x</b>", "it's {a} \\n"


def table(n=40):
    """Semicolons and decimal commas under a title. Rows 4 and 6 of the sheet lack a cost."""
    x, t, noise = np.random.default_rng(0).normal(size=(3, n))
    rows = [
        [
            f"{3 * x[i] + noise[i]:.4f}",
            f"{x[i]:.4f}",
            f"{t[i]:.4f}",
            "abc"[i % 3],
            "yes" if x[i] > t[i] ** 2 - 1 else "no",
        ]
        for i in range(n)
    ]
    rows[1][0], rows[3][0] = "", "NA"
    return "\n".join(map(";".join, [["Title"], [COST, TAG, QUOTED, "group", "sold"], *rows])).replace(
        ".", ","
    )


@pytest.fixture
def bench_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    benches = []

    def bench_on(content, **choices):
        (tmp_path / "it's mine.csv").write_text(content, encoding="utf-8")
        benches.append(Workbench("it's mine.csv"))
        return choose(benches[-1], **choices)

    yield bench_on
    for bench in benches:
        bench.close()


def choose(bench, **choices):
    for name, value in choices.items():
        bench.menus[name].value = value
    return bench


def reproduce(bench, capsys):
    """Run the printed code, check that it prints the readout's score, and return its variables."""
    variables = {}
    exec(bench.code, variables)
    printed = capsys.readouterr().out.strip()
    assert bench.demo.readout.splitlines()[0].endswith(f"{printed}.")
    return variables | {"used": variables["y"][variables["usable"]]}


@pytest.mark.parametrize("model", how_many(MODELS, ["ridge regression", "SVM, RBF kernel"]))
def test_the_printed_code_reproduces_every_model_and_basis(bench_on, capsys, model):
    target = COST if model == "ridge regression" else "sold"
    bench = bench_on(table(), target=target, inputs=[TAG, QUOTED], model=model)
    moved = {"degree": 3, "lam": 10**-0.75, "C": 10**1.25, "gamma": 10**0.25, "sample": 5}
    for basis in BASES if "basis" in bench.demo.controls else [None]:
        bench.demo.set(**{k: v for k, v in (moved | {"basis": basis}).items() if k in bench.demo.controls})
        code = reproduce(bench, capsys)
        assert code["Phi"].shape[1] == {None: 2, "polynomial": 10}.get(basis, 7)
        assert ("lam=0.178" if "lam" in bench.demo.controls else "C=17.8") in bench.code


PICTURES = [
    (COST, [TAG], "ridge regression"),
    (COST, [TAG, QUOTED], "ridge regression"),
    (COST, ["group"], "ridge regression"),
    ("sold", [TAG], "logistic regression"),
    ("sold", ["group"], "SVM, RBF kernel"),
    ("group", [TAG, QUOTED], "SVM"),
    ("sold", [COST, TAG, QUOTED], "SVM, polynomial kernel"),
    ("sold", [TAG, QUOTED], "SVM, RBF kernel"),
]


@pytest.mark.parametrize("target, inputs, model", how_many(PICTURES, PICTURES[::5]))
def test_every_position_of_every_kind_of_picture_gives_a_fit(bench_on, target, inputs, model):
    demo = bench_on(table(), target=target, inputs=inputs, model=model).demo
    first, said = frame(demo), []
    demo.picture.observe(lambda change: said.append(change.new), "readout")
    assert tour(demo, random_stops=4) >= 8
    assert all("held out" in text for text in said) and frame(demo) == first and demo.picture.panel0


def test_the_scores_are_those_of_scikit_learn_and_of_the_training_mean(bench_on, capsys):
    bench = bench_on(table(), target=COST, inputs=[TAG])
    shown = numbers(readout(bench.demo, lam=1e-6))
    X, y, train, held = map(reproduce(bench, capsys).get, ["X", "y", "train_rows", "held_rows"])
    residuals = y - LinearRegression().fit(X[train], y[train]).predict(X)
    expected = [
        np.sqrt(np.mean(m**2)) for m in (residuals[train], residuals[held], y[held] - y[train].mean())
    ]
    assert shown == pytest.approx([*expected, len(train), len(held)], rel=1e-3)
    assert sorted([*train, *held]) == [i for i in range(40) if i not in (1, 3)]


def test_only_rows_that_lack_a_chosen_value_are_dropped_and_they_are_named(bench_on):
    bench = bench_on(table(), target=COST, inputs=[TAG])
    assert "Using 38 of 40 rows. Dropped for missing values: 2 (rows 4, 6)." in bench.note
    assert 'Skipped above the table: row 1 ("Title")' in bench.note
    assert "Using 40 of 40 rows" in choose(bench, target="sold").note


def test_it_opens_on_the_last_outcome_and_with_three_labels_the_student_picks(bench_on, capsys):
    bench = bench_on(table())
    assert [bench.menus[name].value for name in ("target", "orange", "blue")] == ["sold", "yes", "no"]
    choose(bench, target="group", inputs=[TAG], orange="a")
    assert np.bincount(reproduce(bench, capsys)["used"] > 0).tolist() == [26, 14]
    assert "another label: 13" in choose(bench, blue="c").note
    assert np.bincount(reproduce(bench, capsys)["used"] > 0).tolist() == [13, 14]


@pytest.mark.parametrize(
    "labels, used",
    [("+ -", 24), ("1 2", 24), ("EU NA", 24), ("none mild severe", 24), ("yes no NA", 16), ("0 1 NA", 16)],
)
def test_any_values_can_be_labels(bench_on, capsys, labels, used):
    bench = bench_on(
        "x,y\n" + "".join(f"{i},{label}\n" for i, label in enumerate((labels.split() * 12)[:24]))
    )
    assert f"Using {used} of 24" in bench.note and len(reproduce(bench, capsys)["used"]) == used


def test_names_appear_as_typed(bench_on):
    bench = bench_on(table().replace("yes", "$y$").replace("no", "_n"), target=COST, inputs=[TAG])
    assert bench.menus["target"].options[:3] == (COST, TAG, QUOTED)
    assert COST in bench.demo.readout and repr(COST) in bench.code and repr(TAG) in bench.code
    for axis, name in [(bench.demo.axes[0].xaxis, TAG), (bench.demo.axes[0].yaxis, COST)]:
        assert axis.label._preprocess_math(axis.label.get_text()) == (name, False)  # its text, and no formula
    page = "".join(part.value for part in bench.widget.children if isinstance(part, widgets.HTML))
    assert TAG not in page and f"<th>{html.escape(TAG)}</th>" in page and bench.code in html.unescape(page)


def test_a_faulty_column_stops_only_the_fits_that_use_it(bench_on, capsys):
    bench = bench_on(table().replace("NA", "<high>"), target=COST, inputs=[TAG])
    assert f'Row 6, column "{COST}": "<high>" is not a number' in bench.note
    assert bench.demo is None and not bench.code
    reproduce(choose(bench, target=QUOTED), capsys)


@pytest.mark.parametrize(
    "content, choices, message",
    [
        (table(), dict(target="group", task="regression"), 'Row 3, column "group": "a" is not a number'),
        (table(), dict(target=TAG, task="classification"), "40 different value(s) in 40 rows"),
        (table(), dict(skip="two"), "skip takes row numbers"),
        ("name,y\n" + "".join(f"n{i},{i * i}\n" for i in range(9)), dict(inputs=["name"]), "no category"),
        (
            "k,y\n" + "".join(f"k{i % 61},{i * i}\n" for i in range(130)),
            dict(inputs=["k"]),
            "needs 61 features",
        ),
        (table(), dict(inputs=[]), "Pick 1 to 30 inputs"),
        (table(), dict(path="~nobody here.csv"), "There is no file"),
        (table(7), {}, "at least 8"),
        (table(200), dict(target=TAG, task="classification"), "classification needs 2 to 100"),
        ("id,y\n001,1\n002,2\n003,4\n", dict(inputs=["id"], target="y"), '"001" is taken for an id'),
        ("x\n1\n2\n5\n", {}, "Only one column"),
        ("x,y\n,a\n,b\n", {}, "Pick 1 to 30 inputs"),
    ],
    ids=range(12),
)
def test_a_choice_that_cannot_be_fitted_says_why(bench_on, content, choices, message):
    bench = bench_on(content, **choices)
    assert message in bench.note and bench.demo is None


def test_the_decimal_menu_settles_a_doubt_and_reaches_the_code(bench_on, capsys):
    bench = bench_on("x;y\n" + "".join(f"{i};{i}.{i}25\n" for i in range(1, 10)))
    assert "could be 1.125 or 1125" in bench.note
    assert reproduce(choose(bench, decimal=","), capsys)["used"][0] == 1125


def test_a_subsample_is_announced_and_deleting_its_line_uses_every_row(bench_on, capsys):
    bench = bench_on(table(2000), inputs=[TAG, QUOTED])
    assert "500 rows fitted and 500 held out: a subsample of 2,000" in bench.demo.readout
    assert "Only 360 are drawn" in bench.demo.readout and len(reproduce(bench, capsys)["train_rows"]) == 500
    whole = {}
    exec("\n".join(line for line in bench.code.splitlines() if "# a subsample" not in line), whole)
    assert sorted([*whole["train_rows"], *whole["held_rows"]]) == list(range(2000))


def test_an_upload_arrives_in_pieces_and_replaces_no_file(bench_on, tmp_path):
    bench = bench_on(table(), inputs=[TAG])
    for n, saved in [(20, "a.csv"), (30, "a (2).csv"), (20, "a.csv")]:
        data = table(n).encode()
        for start in range(0, len(data), 300):
            piece = {"name": "a.csv", "size": len(data), "start": start}
            bench.upload.receive(None, piece, [data[start : start + 300]])
        assert bench.note.startswith(f"{saved}: Using {n} of {n}")
        assert (tmp_path / "uploads" / saved).read_bytes() == data
    bench.upload.receive(None, {"name": "b.csv", "size": MAX_BYTES + 1, "start": 0}, [])
    assert "limit of 20 MB" in bench.note and bench.demo is None


def test_the_check_before_a_class_finds_the_current_demo_and_old_ones_are_freed(bench_on):
    bench = bench_on(table())
    demos, alive = len(running_demos()), len(widgets.widget._instances)
    choose(choose(bench, target=COST), target="sold")
    assert bench.demo in running_demos()
    assert (len(running_demos()), len(widgets.widget._instances)) == (demos, alive)


def lines(header, *columns):
    return "\n".join([header, *(",".join(f'"{cell}"' for cell in row) for row in zip(*columns))]) + "\n"


def opening(bench):
    return [bench.menus[name].value for name in ("target", "inputs", "task")]


def previewed(bench):
    return html.unescape(bench._preview.value)


X = [3, 9, 4, 12, 7, 1, 15, 8, 2, 11, 6, 14]
Y = [10 * x + x % 3 for x in X]


@pytest.mark.parametrize("model", how_many(MODELS, ["ridge regression"]))
@pytest.mark.parametrize("inputs", [["group"], [TAG, "group"]])
def test_the_printed_code_reproduces_a_fit_to_categories(bench_on, capsys, model, inputs):
    target = COST if model == "ridge regression" else "sold"
    content = table().replace(";a;", ";A;", 1).replace(";b;", ";?;", 1).replace(";c;", ";;", 1)
    bench = bench_on(content, target=target, inputs=inputs, model=model)
    code = reproduce(bench, capsys)
    assert code["categories"][0].tolist() == ["a", "b", "c"] and np.all(code["Phi"][:, -3:].sum(axis=1) == 1)


def test_one_hot_encoding_is_scikit_learn_s_with_categories_from_the_training_rows(bench_on, capsys):
    last = np.random.default_rng(0).permutation(12)[-1]  # a held-out row
    groups = ["new" if i == last else "ab"[i % 2] for i in range(12)]
    bench = bench_on(lines("x,k,y", X, groups, Y), inputs=["x", "k"])
    x, G, y, train, held = map(reproduce(bench, capsys).get, ["X", "G", "y", "train_rows", "held_rows"])
    encoder = OneHotEncoder(sparse_output=False, handle_unknown="ignore").fit(G[train])
    Phi = np.hstack([MinMaxScaler((-1, 1)).fit(x[train]).transform(x), encoder.transform(G)])
    residuals = y[held] - Ridge(0.01).fit(Phi[train], y[train]).predict(Phi[held])
    assert last in held and "One-hot encoded: k." in bench.note
    assert numbers(bench.demo.readout)[1] == pytest.approx(np.sqrt(np.mean(residuals**2)), rel=1e-3)


@pytest.mark.parametrize("form, unit, scale", [("${:,}", "$", 1000), ("{}%", "%", 1), ("{} €", "€", 1)])
def test_money_and_percentages_are_fitted_as_numbers_with_the_unit_on_the_axis(
    bench_on, capsys, form, unit, scale
):
    bench = bench_on(lines("x,cost", X, [form.format(scale * y) for y in Y]))
    assert opening(bench) == ["cost", ("x",), "regression"]
    assert reproduce(bench, capsys)["used"].tolist() == [scale * y for y in Y]
    assert bench.demo.axes[0].get_ylabel().replace("\\", "") == f"cost ({unit})"


def test_dates_are_on_the_axis_and_a_doubt_about_their_order_is_asked(bench_on, capsys):
    bench = bench_on(lines("visitors,day", Y, [f"{day}/02/1970" for day in range(1, 13)]))
    assert bench.demo is None and "day-first or month-first" in bench.note
    assert reproduce(choose(bench, dayfirst=True), capsys)["X"].ravel().tolist() == list(range(31, 43))
    assert opening(bench) == ["visitors", ("day",), "regression"] and "1970-02-12" in previewed(bench)
    ax = bench.demo.axes[0]
    ticks = {tick: label.get_text() for tick, label in zip(ax.get_xticks(), ax.get_xticklabels())}
    assert len(ticks) > 1 and all(label == f"{tick - 30:02.0f} Feb\n1970" for tick, label in ticks.items())


def test_months_with_a_leading_zero_are_an_input(bench_on, capsys):
    bench = bench_on(lines("month,rain", [f"{m:02}" for m in range(1, 13)], Y))
    assert reproduce(bench, capsys)["X"].ravel().tolist() == list(range(1, 13))


def test_spellings_are_merged_aloud_and_can_be_kept_apart(bench_on, capsys):
    bench = bench_on(lines("x,passed", X, ["Yes", "no", "YES", "Yes", "No", "no"] * 2))
    assert bench.menus["orange"].options == ("Yes", "no") and '"YES" as "Yes"' in bench.note
    assert len(reproduce(bench, capsys)["used"]) == 12
    reproduce(choose(bench, **{"merge spellings": False}), capsys)
    assert len(bench.menus["orange"].options) == 4 and "Merged" not in bench.note


@pytest.mark.parametrize(
    "header, columns, expected",
    [
        ("x,mark,StudentId", [X, Y, [900 - 7 * y for y in Y]], ["x", ("mark",)]),
        ("serial,x,mark", [range(12), sorted(X), [k * 5 for k in range(12)]], ["mark", ("x",)]),
        ("mpg,weight,name", [Y, X, [f"car {x}" for x in X]], ["mpg", ("weight",)]),
        ("level,year", [Y, [1990 + x for x in X]], ["level", ("year",)]),
        ("x,noise,mark", [X, [5, 1, 8, 3, 9, 2, 4, 7, 6, 0, 11, 10], Y], ["mark", ("x",)]),
        ("won,sex,age,ticket", [[0, 1] * 6, "mfmfmmffmfmf", X, ["A/5", *Y[1:]]], ["won", ("age", "sex")]),
    ],
)
def test_it_opens_on_no_id_name_or_faulty_column(bench_on, capsys, header, columns, expected):
    bench = bench_on(lines(header, *columns))
    reproduce(bench, capsys)
    assert opening(bench)[:2] == expected


def test_it_says_when_the_held_out_rows_lack_a_class(bench_on):
    demo = bench_on(lines("x,sick", X, ["yes"] * 4 + ["no"] * 8)).demo
    held = [np.random.default_rng(sample).permutation(12)[9:] for sample in range(8)]
    said = ["No held-out row is of the orange class" in readout(demo, sample=sample) for sample in range(8)]
    assert said == [rows.min() >= 4 for rows in held] and any(said) and not all(said)


@pytest.mark.parametrize(
    "content, choices, named",
    [
        (lines("", X, Y), {"header": False}, "header=False"),
        (lines("x,y", [0, *X], [":", *Y]), {"missing": '[":"]'}, 'missing=[":"]'),
        (lines("x,y", [0, 0, *X], ["n, a", ":", *Y]), {"missing": '"n, a", :'}, 'missing=["n, a"]'),
        (lines("x,y", ["mm", *X], ["g", *Y]), {"skip": "2"}, "skip=[2]"),
    ],
    ids=range(4),
)
def test_the_option_that_a_refusal_names_has_a_control_and_reaches_the_code(
    bench_on, capsys, content, choices, named
):
    bench = bench_on(content)
    assert bench.demo is None and named in bench.note
    assert reproduce(choose(bench, **choices), capsys)["used"].tolist() == Y


def test_options_are_arguments_too_and_do_not_pass_to_the_next_file(bench_on, tmp_path, capsys):
    bench_on(lines("x,y", X, Y))
    (tmp_path / "old.csv").write_bytes(lines("", [*X, 1], [*Y, "né"]).encode("cp1252"))
    bench = Workbench("old.csv", header=False, missing=["né"], encoding="cp1252")
    assert reproduce(bench, capsys)["used"].tolist() == Y
    bench.open("it's mine.csv")
    assert opening(bench)[0] == "y" and "header" not in bench.code and "cp1252" not in bench.code
    bench.close()


@pytest.mark.parametrize("name, header", [("a.csv", "x,cost"), ("corrected.csv", "x,y")])
def test_a_corrected_upload_keeps_its_options(bench_on, capsys, name, header):
    def upload(name, content):
        bench.upload.receive(None, {"name": name, "size": len(content), "start": 0}, [content.encode()])

    bench = bench_on(table())
    upload("a.csv", lines("x,y", ["mm", 0, *X], ["g", ":", *X]))
    choose(bench, skip="2", missing=":")
    upload(name, lines(header, ["mm", 0, *X], ["g", ":", *Y]))
    assert reproduce(bench, capsys)["used"].tolist() == Y and "Skipped on request: row 2" in bench.note


def test_every_classifier_gets_the_same_rows_and_the_sample_stays(bench_on, capsys):
    bench, seen = bench_on(table(800), inputs=[TAG, QUOTED]), []
    bench.demo.set(sample=7)
    for model in bench.menus["model"].options:
        code = reproduce(choose(bench, model=model), capsys)
        seen.append([code["train_rows"].tolist(), code["held_rows"].tolist()])
    order = np.random.default_rng(7).permutation(800).tolist()
    assert seen == [[order[:500], order[600:]]] * 4


def test_held_out_rows_take_no_part_in_the_choice_of_inputs():
    a, b = np.random.default_rng(0).normal(size=(2, 400))
    held = np.isin(np.arange(400), np.random.default_rng(0).permutation(400)[300:])
    # Over all the rows, y is the more correlated with a.
    y = np.where(held, a, b + 2 * np.random.default_rng(1).normal(size=400))
    bench = Workbench({"a": np.where(held, 9 * a, a / 9), "b": b, "y": np.where(held, 9 * y, y)})
    assert bench.menus["inputs"].value == ("b",)
    bench.close()


def test_on_pure_noise_no_input_is_picked_for_its_luck():
    for seed in range(5):
        bench = Workbench(
            dict(zip("abcdefghijklmnopqrstuvwxy", np.random.default_rng(seed).normal(size=(25, 40))))
        )
        assert bench.menus["inputs"].value == ("a",)
        bench.close()


def test_names_and_labels_that_look_like_code_stay_text(bench_on, capsys):
    name, label = "x']); 1/0 #{degree}", "' + str(1/0) + '\\"
    bench = bench_on(lines(f"{name},fit_all(,y", X, [label, "{0}", "?"] * 4, [label, "no", "no", "no"] * 3))
    choose(bench, inputs=[name, "fit_all("], orange=label)
    assert reproduce(bench, capsys)["y"].tolist() == [1, -1, -1, -1] * 3


def test_the_preview_shows_both_ends_the_types_the_gaps_and_what_was_skipped(bench_on, capsys):
    rows = lines("k,x,y", "ab" * 6, ["", *X[1:]], [f"${y}" for y in Y])
    bench = bench_on(f"# <i>made up</i>\n{rows}Mean,8,$77\nSD,4,$46\n")
    cells = previewed(bench).replace("</td><td>", " ").replace("</th><td>", " ")
    for part in ["type category (2) number number ($)", "missing 0 1 0", "3 a  30", "14 b 14 142"]:
        assert f"<th>{part}</td>" in cells
    assert 'row 1 ("# <i>made up</i>")' in cells and "<i>" not in bench._preview.value
    assert 'rows 15, 16 ("Mean", "SD")' in cells and "summary or a note: rows 15, 16" in bench.note
    assert len(reproduce(bench, capsys)["used"]) == 11
    assert len(reproduce(choose(bench, summary="keep"), capsys)["used"]) == 13


def test_a_workbook_offers_its_sheets_even_if_the_first_holds_no_table(bench_on, capsys):
    bench = bench_on(table())
    with pd.ExcelWriter("book.xlsx") as book:
        pd.DataFrame(columns=["About"]).to_excel(book, sheet_name="cover", index=False)
        pd.DataFrame({"x": X, "y": Y}).to_excel(book, sheet_name="it's data", index=False)
    bench.open("book.xlsx")
    assert bench.demo is None and bench.menus["sheet"].options == ("cover", "it's data")
    assert reproduce(choose(bench, sheet="it's data"), capsys)["used"].tolist() == Y
    direct = Workbench("book.xlsx", sheet="it's data")
    assert direct.code == bench.code
    direct.close()


@pytest.mark.parametrize("kind", [dict, pd.DataFrame])
def test_a_table_in_memory_is_fitted_and_the_code_uses_its_variable(kind, capsys):
    my_table = kind({"day": np.datetime64("1970-01-01") + np.array(X), "y": [None, *Y[1:]]})
    bench, variables = Workbench(my_table), {"my_table": my_table}
    exec(bench.code, variables)
    assert capsys.readouterr().out.strip() in bench.demo.readout
    assert variables["X"].ravel().tolist() == X and variables["y"][variables["usable"]].tolist() == Y[1:]
    bench.close()
