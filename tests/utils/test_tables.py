"""A file as people save it gives the clean table, or a message that names the cause."""

import csv
import io
import json
import re
import statistics
import zipfile
from datetime import date, datetime
from itertools import product

import numpy as np
import openpyxl
import pandas as pd
import pytest
from course import how_many
from hypothesis import given
from hypothesis import strategies as st

from course_utils import read_table
from course_utils.tables import MAX_BYTES, _typed

CLEAN = "espèce,length,mass\nAdélie,39.1,3750\nGentoo,,5400\nChinstrap,-0.5,12000\n"
TABLE = {
    "espèce": ["Adélie", "Gentoo", "Chinstrap"],
    "length": [39.1, None, -0.5],
    "mass": [3750, 5400, 12000],
}
ROW_NAMES = {"column 1": [1, 2], "k": ["a", "b"], "x": [7, 9]}
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """The table in a file with this content, as lists with None for NaN."""
    path = tmp_path_factory.mktemp("tables") / "my table.csv"

    def read(content, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        table = read_table(path, **options)
        return {name: [cell if cell == cell else None for cell in table[name].tolist()] for name in table}

    return read


SAME = {
    "clean": CLEAN,
    "decimal commas": GERMAN,
    "quoted decimal commas": CLEAN.replace("39.1", '"39,1"').replace("-0.5", '"-0,5"'),
    "bars": CLEAN.replace(",", "|"),
    "more titles than rows": "A note on the survey\nAnother, with a comma\n" * 7 + CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "lone CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "title": "Penguins\n" + CLEAN,
    "padded title": "Penguins,,\n,,\n" + CLEAN,
    "title with a separator": "Penguins, 2007\n" + CLEAN,
    "title wider than the table": "Penguins, Palmer, Antarctica, 2007\n" + CLEAN,
    "quoted title": '"Penguins, Palmer, 2007",,\n' + CLEAN,
    "titles with the other separator": "Pinguine, 2007\nQuelle: Gorman, Horst\n" + GERMAN,
    "sep line": "\ufeffsep=;\r\n" + GERMAN,
    "sep line with a bar": "sep=|\n" + CLEAN.replace(",", "|"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,\n  \n"),
    "spaces": CLEAN.replace(",", " , ").replace("Gentoo", '"Gentoo"'),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separator in the header": CLEAN.replace("mass", "mass,"),
    "empty first column": "," + CLEAN.strip().replace("\n", "\n,"),
    "thousands commas": CLEAN.replace("12000", '"12,000"'),
    "thousands points": GERMAN.replace("12000", "12.000"),
    "thousands spaces": GERMAN.replace("12000", "12\N{NARROW NO-BREAK SPACE}000"),
    "exponent and minus sign": CLEAN.replace("-0.5", "−5E-01"),
    "comments": '# Penguins\n# Units: mm, g, "rounded\n#\n' + CLEAN,
    "a comment as wide as the table": "# Palmer, Antarctica, 2007\n" + CLEAN,
    "more comments than rows": "# a; b\n\n" * 150 + CLEAN,
    "columns between spaces": CLEAN.replace(",,", ",NA,").replace(",", "   ").replace("\n", " \n "),
    "spaces and tabs": CLEAN.replace(",,", ",?,").replace(",", "\t", 2).replace(",", " "),
    "spaces and decimal commas": GERMAN.replace(";;", ";NA;").replace(";", " "),
    "spaces under a # header": "# " + CLEAN.replace(",,", ",NA,").replace(",", " "),
    "a title of three words above tabs": "Penguins of Palmer\n"
    + CLEAN.replace(",", "\t").replace("\t\t", "\t?\t"),
    "NA": CLEAN.replace(",,", ",NA,"),
    "separate accents": CLEAN.replace("é", "e\N{COMBINING ACUTE ACCENT}"),
}


@pytest.mark.parametrize("form", SAME)
def test_each_form_gives_the_clean_table(read, form):
    assert list(read(SAME[form]).items()) == list(TABLE.items())


@pytest.mark.parametrize(
    "content, table",
    [
        ("x\n1.125\n2.250\n", {"x": [1.125, 2.25]}),
        ("x\n1,5\n2\n3,25\n", {"x": [1.5, 2, 3.25]}),
        ("name\nAnn Lee\nBob\n", {"name": ["Ann Lee", "Bob"]}),
        ("x,y\n1,5\n2,25\n", {"x": [1, 2], "y": [5, 25]}),
        ("x,y\n1,2\n2,3\n3,5\n", {"x": [1, 2, 3], "y": [2, 3, 5]}),
        ("x;y, kg\n1;2,5\n2;3,5\n", {"x": [1, 2], "y, kg": [2.5, 3.5]}),
        ("x,a;b\n1,a;b\n2,c;d\n", {"x": [1, 2], "a;b": ["a;b", "c;d"]}),
        ("Title,\nx,y\n1,\n2,\n3,4\n", {"x": [1, 2, 3], "y": [None, None, 4]}),
        ("x, m\tnote\n1,5\t\n2,5\todd\n", {"x, m": [1.5, 2.5], "note": ["", "odd"]}),
        ("x,tags\n1,a;b\n2,c;d\n", {"x": [1, 2], "tags": ["a;b", "c;d"]}),
        (
            'x,note\r\n1,"a, b\r\n\r\nc, d"\r\n2,5" tall\r\n',
            {"x": [1, 2], "note": ["a, b\n\nc, d", '5" tall']},
        ),
        (
            "Title,,\nx,y,note\n1,2,\n3,4,\n5,6,odd\n",
            {"x": [1, 3, 5], "y": [2, 4, 6], "note": ["", "", "odd"]},
        ),
        ("id,x\n007,1\n7,2\n120,3\n", {"id": ["007", "7", "120"], "x": [1, 2, 3]}),
        ("id,x\n9007199254740993,0\n1,0.5\n", {"id": ["9007199254740993", "1"], "x": [0, 0.5]}),
        (",x\n0,1.5\n1,2.5\n", {"column 1": [0, 1], "x": [1.5, 2.5]}),
        ("land,2019,2020\nPeru,1,2\n", {"land": ["Peru"], "2019": [1], "2020": [2]}),
        ("name,x\nAnn,1\nBob,\n", {"name": ["Ann", "Bob"], "x": [1, None]}),
        ("stat,x\nmean,1\nmax,2\nmean,4\n", {"stat": ["mean", "max", "mean"], "x": [1, 2, 4]}),
        ("Class, 2024\n\na,b,c\nx,y,z\n", {"a": ["x"], "b": ["y"], "c": ["z"]}),
        ("#,name,hp\n1,Ivy,45\n2,Oak,60\n", {"#": [1, 2], "name": ["Ivy", "Oak"], "hp": [45, 60]}),
        ("# made up\n# x,y\n1,2\n3,4\n", {"# x": [1, 3], "y": [2, 4]}),
        ("# name,town\nAnn,Lyon\n", {"# name": ["Ann"], "town": ["Lyon"]}),
        ("#,x\n#1,5\n#2,7\n", {"#": ["#1", "#2"], "x": [5, 7]}),
        ("full name\nAnn Lee\nBob Ray\n", {"full name": ["Ann Lee", "Bob Ray"]}),
        ("body mass\n3 kg\n4 kg\n", {"body mass": ["3 kg", "4 kg"]}),
        ("birth date\n1 May 1990\n2 June 1991\n", {"birth date": ["1 May 1990", "2 June 1991"]}),
        (
            "full name,home address\nAnn Lee,Flat 12\n",
            {"full name": ["Ann Lee"], "home address": ["Flat 12"]},
        ),
        ('x name\n1.125 "a b"\n2.250 "c"\n', {"x": [1.125, 2.25], "name": ["a b", "c"]}),
        ("name,x\nAnn,1\nBob,9\nMax,4\n", {"name": ["Ann", "Bob", "Max"], "x": [1, 9, 4]}),
        ("state,x\nRI,1\nSC,9\nSD,2\n", {"state": ["RI", "SC", "SD"], "x": [1, 9, 2]}),
        ("film,x\nUp,1\nJaws,9\nTotal Recall,4\n", {"film": ["Up", "Jaws", "Total Recall"], "x": [1, 9, 4]}),
        ("day,month\n2024-03-01,03\n", {"day": ["2024-03-01"], "month": ["03"]}),
        ("cost $ (in $),<b>x</b>\n1,$2\n", {"cost $ (in $)": [1], "<b>x</b>": ["$2"]}),
    ],
)
def test_tables_that_are_easy_to_misread(read, content, table):
    assert read(content) == table


@pytest.mark.parametrize(
    "content, message",
    [
        (CLEAN.replace("5400", "heavy"), 'Row 3, column "mass": "heavy" is not a number'),
        ("Title\n\n" + CLEAN.replace("5400", "#DIV/0!"), 'Row 5, column "mass": "#DIV/0!" is not a number'),
        ('a,x\n"two\nlines",1\nb,1e999\nc,2\n', 'Row 3, column "x": "1e999" is not a number'),
        ("x;y\n1;1.234\n2;5\n", 'Row 2, column "y": "1.234" could be 1.234 or 1234'),
        ('x,y\n1,"1,234"\n2,5\n', 'Row 2, column "y": "1,234" could be 1234 or 1.234'),
        ("x;y\n1;1.5\n2;2,5\n", 'Row 3, column "y": "2,5" does not fit the decimal mark'),
        (CLEAN.replace(",5400", ""), "Row 3 has 2 cell.* row 1 names 3"),
        (CLEAN.replace("39.1", "39,1"), "Row 2 has 4 cell.* row 1 names 3"),
        ("name,x\nAnn,1,5\nBob,2,5\n", "Row 1 has one cell fewer.* put quotes around"),
        (CLEAN + "Measured by Gorman\n", "Row 5 .* a total or a note"),
        (CLEAN + "Measured by Gorman,,\n", "Row 5 .* a total or a note"),
        (CLEAN + "Average,19.3,7050\n", "Row 5 .* a total or a note"),
        (CLEAN + ",,21150\n", "Row 5 .* a total or a note"),
        (GERMAN + "Summe;;21150\n", "Row 5 .* a total or a note"),
        (CLEAN.partition("\n")[2], "Row 1 .* values, not names"),
        ("Ann,1990,2001\nBob,1985,2003\n", "Row 1 .* values, not names"),
        ("name,\nAnn,NA\nBob,3\n", "Row 2 .* values, not names"),
        ("name,\nAnn,Lyon\nBob,Oslo\n", "Row 2 .* values, not names"),
        ("Penguins, 2007\nx,y\n1,2\n3,4\n", "if row 1 is a title"),
        ("Masses\n\nmass\n1.5\n2.5\n", "if row 1 is a title"),
        ("x,y\nmm,g\n1,2\n3,4\n", "row 2 holds units"),
        ("x,y,x\n1,2,3\n", '2 columns called "x"'),
        ('x,note\n1,"odd\n2,b\n3,c\n', "Row 2 has a quote"),
        ('x,note\n1,"odd\n2,b\n3,"c"\n', "Row 2 has a quote"),
        ('x,note\n1,a\n2,"\n3,"\n', "Row 3 has a quote"),
        pytest.param('x,note\n1,"odd\n' + "2,b\n" * 50_000, "Row 2 .* quote", id="a long open quote"),
        ("x,y\n", "no rows of values"),
        ("\n,,\n", "empty"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_place_and_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    "content, options, table",
    [
        ("1,a\n2,b\n", {"header": False}, {"column 1": [1, 2], "column 2": ["a", "b"]}),
        ("400,410\n1,2\n3,4\n", {"header": True}, {"400": [1, 3], "410": [2, 4]}),
        (CLEAN.replace(",,", ",***,"), {"missing": ["***"]}, TABLE),
        ("k,x\na,:\nb,1\nc,2\n", {"missing": [":"]}, {"k": ["a", "b", "c"], "x": [None, 1, 2]}),
        ("x,y\nnil,nil\n1,2\n", {"missing": ["nil"]}, {"x": [None, 1], "y": [None, 2]}),
        (CLEAN.encode("cp1252"), {"encoding": "cp1252"}, TABLE),
        (CLEAN.encode("utf-16"), {"encoding": "utf-16"}, TABLE),
        (CLEAN.replace("mass\n", "mass\n,mm,g\n"), {"skip": [2]}, TABLE),
        (CLEAN.replace("Gentoo", "Second day\nGentoo"), {"skip": [3]}, TABLE),
        (CLEAN + "Mean,19.3,7050\nSD,28,4366\n\nSource: Gorman\n", {"summary": "skip"}, TABLE),
        (CLEAN + ",,\nKey,,\nmass,At the nest,\n", {"summary": "skip"}, TABLE),
        (CLEAN.replace(",,", ",-999,"), {"missing": ["-999"]}, TABLE),
        ("a,p\nb,q\na,q\n", {"header": False}, {"column 1": list("aba"), "column 2": list("pqq")}),
        ('"k";"x"\n"1";"a";7\n"2";"b";9\n', {"header": True}, ROW_NAMES),
        ('"k" "x"\n"1" "a" 7\n"2" "b" 9\n', {"header": True}, ROW_NAMES),
        ("k,x\na,1\nmean,7\n", {"summary": "keep"}, {"k": ["a", "mean"], "x": [1, 7]}),
    ],
)
def test_a_refusal_names_the_option_that_gets_past_it(read, content, options, table):
    with pytest.raises(ValueError) as refusal:
        read(content)
    ((name, value),) = options.items()
    assert f"{name}={value!r}".replace("'", '"') in str(refusal.value)
    assert read(content, **options) == table


def test_with_no_header_a_first_row_that_ends_in_a_gap_is_no_title(read):
    assert read("# made up\n1,2,\n3,4,5\n6,7,8\n", header=False)["column 3"] == [None, 5, 8]


def test_a_number_that_marks_a_gap_matches_no_other_number(read):
    content = "x;y\n0,5;-99\n1;-99,0\n2;-99.000\n3;-990\n"
    assert read(content, missing=[-99])["y"] == [None, None, -99000, -990]


NORTH, SOUTH = "1,20,3\n2,24,1\n3,22,0\n", "1,31,2\n2,35,0\n3,28,4\n"


@pytest.mark.parametrize(
    "first, between",
    [
        ("North,,\nday,heat,rain\n", ",,\nSouth,,\nday,heat,rain\n"),
        ("North\nday,heat,rain\n", "South\nday,heat,rain\n"),
        ("day,heat,rain\n", "\nSouth\nin 2012\nDay,Heat,Rain\n"),
        ("day,heat,rain\n", "day,heat,rain\n"),
        ("day,heat,rain\n", "\nday,temperature,rainfall\n"),
    ],
)
def test_stacked_tables_are_refused_with_the_rows_to_skip(read, first, between):
    content = first + NORTH + between + SOUTH + between + NORTH
    with pytest.raises(ValueError, match="header of another table") as refusal:
        read(content)
    skip = json.loads(re.search(r"skip=(\[.*\])", str(refusal.value))[1])
    assert read(content, skip=skip) == read(first + NORTH + SOUTH + NORTH)


def test_a_repeated_header_is_no_data_where_it_could_pass_for_it(read):
    with pytest.raises(ValueError, match=r"skip=\[4\]"):
        read("land,2019,2020\nPeru,1,2\nChad,,\nland,2019,2020\nFiji,3,4\n", summary="skip")
    with pytest.raises(ValueError, match=r"skip=\[3\]"):
        read("name,town\nAnn,Lyon\nname,town\nBob,Oslo\n", header=True)


def test_the_rows_to_skip_include_those_that_are_skipped_already(read):
    for odd_row in ("day,heat,rain\n", "4,19\n"):
        with pytest.raises(ValueError, match=r"skip=\[2, 6\]"):
            read("day,heat,rain\n,°C,mm\n" + NORTH + odd_row + SOUTH, skip=[2])


MARKS = {"hours": [2, 5, 3, 8, 6], "mark": [48, 66, 55, 85, 70]}
STATISTICS = {
    "Total": sum,
    "Summe": sum,
    "Avg.": statistics.mean,
    "Class average": statistics.mean,
    "MEDIAN": statistics.median,
    "SD": statistics.stdev,
    "Std Dev": statistics.pstdev,
    "Min": min,
    "max": max,
    "Count": len,
    "n": len,
}


@pytest.mark.parametrize("labels", [*zip(STATISTICS), ("Min", "max"), ("Summe", "Avg.", "SD", "n")], ids=str)
def test_summary_rows_are_never_read_as_data(read, labels):
    content = "student,hours,mark\n" + "".join(f"S{h},{h},{m}\n" for h, m in zip(*MARKS.values()))
    for label in labels:
        content += ",".join([label, *(f"{STATISTICS[label](c):.1f}" for c in MARKS.values())]) + "\n"
    with pytest.raises(ValueError, match=f'Row 7 \\("{labels[0]}"'):
        read(content)
    assert read(content, summary="skip")["mark"] == MARKS["mark"]


def sheet(rows):
    return "region,ads,visits,sales\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


LAYOUTS = ["g1 g2 T", "T g1 g2", "g1 s1 g2 s2 T", "T s1 g1 s2 g2", "g1 s1 g2 s2"]
LABELS = ["Total", "{} Total", "Subtotal", "Summe", "{}", ""]


@pytest.mark.parametrize("label, layout", [*product(LABELS, LAYOUTS), ("Total", "g1 T g2")])
def test_totals_are_found_wherever_they_stand(read, label, layout):
    for seed in range(how_many(5, 1)):
        east, west = np.random.default_rng(seed).integers(10, [90, 900, 3000], (2, 6, 3))
        parts = {"T": [[label.format("Grand"), *(east + west).sum(axis=0)]]}
        for k, name, group in [(1, "East", east), (2, "West", west)]:
            parts[f"g{k}"] = [[name, *row] for row in group]
            parts[f"s{k}"] = [[label.format(name), *group.sum(axis=0)]]
        content = sheet(row for part in layout.split() for row in parts[part])
        assert read(content, summary="skip")["sales"] == [*east[:, 2], *west[:, 2]]


@pytest.mark.parametrize("label", ["Overall", "Insgesamt"])
def test_a_summary_may_mix_sums_and_means_and_have_a_footer(read, label):
    rows = [["a", 40, 510, 1303], ["b", 23, 605, 1059], ["c", 71, 358, 1762], ["d", 21, 269, 669]]
    content = sheet([*rows, [label, 155, 435.5, 4793], ["Confidential", "", "", ""]])
    assert read(content, summary="skip")["ads"] == [40, 23, 71, 21]


def test_the_total_of_each_pair_of_rows_is_found(read):
    pairs = np.random.default_rng(0).integers(10, 900, (6, 2, 3))
    rows = [row for a, b in pairs for row in (["men", *a], ["women", *b], ["Total", *(a + b)])]
    assert read(sheet(rows), summary="skip")["region"] == ["men", "women"] * 6


@pytest.mark.parametrize("seed", range(20))
def test_rows_of_data_are_no_summaries_whatever_their_labels(read, seed):
    rng = np.random.default_rng(seed)
    n, top = rng.choice([12, 40, 300]), rng.choice([3, 10, 1000])
    labels = [*rng.choice(["Good", "Average", "N", "all"], n - 4), "Max", "Total", "Ann", "Bob"]
    numbers = (rng.exponential(size=(n, 3)) * top).round().astype(int)
    assert len(read(sheet([label, *row] for label, row in zip(labels, numbers)))["ads"]) == n


def typed(read, cells, kind, **options):
    return read("k,x\n" + "".join(f'a,"{cell}"\n' for cell in cells), types={"x": kind}, **options)["x"]


@pytest.mark.parametrize(
    "cells, values",
    [
        (["$120,000", "$950", ""], [120000, 950, None]),
        (["-$5.25", "$-1", "($1,200.50)", "0"], [-5.25, -1, -1200.5, 0]),
        (["1.234,5 €", "12 €"], [1234.5, 12]),
        (["95%", "7.5 %", "NA"], [95, 7.5, None]),
        (["$-   ", "$21.00", "$ -"], [0, 21, 0]),
        (["-999", "5"], [-999, 5]),
        (["01", "12"], [1, 12]),
    ],
)
def test_money_percentages_and_months_are_numbers_on_request(read, cells, values):
    assert typed(read, cells, "number") == values


@pytest.mark.parametrize(
    "cells, kind, message",
    [
        (["$5", "€5"], "number", 'Row 3.* is not in "\\$"'),
        (["95%", "0.9"], "number", 'Row 3.* is not in "%"'),
        (["€1,659"], "number", "could be 1659 or 1.659"),
        (["01/02/2024", "03/02/2024"], "date", "Row 2.* day-first or month-first. Set dayfirst="),
        (["13/02/2024", "02/13/2024"], "date", "Row 3.* the other order"),
        (["2024-02-28", "2024-02-30"], "date", "Row 3.* is not a date"),
        (["25/03/70", "25/03/65"], "date", "Row 3.* either century"),
        (["24-03-13"], "date", "is not a date"),
        (["1"], "money", "types must map"),
    ],
)
def test_a_value_in_doubt_is_refused(read, cells, kind, message):
    with pytest.raises(ValueError, match=message):
        typed(read, cells, kind)


@given(
    st.lists(st.dates(date(1970, 1, 1), date(2025, 1, 1)), min_size=1, max_size=3),
    st.sampled_from(
        ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%y", "%m/%d/%Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%y"]
    ),
)
def test_dates_come_back_as_days_since_1970(read, days, form):
    days = [*days, date(2024, 3, 25)]  # which shows the order
    assert typed(read, [d.strftime(form) for d in days], "date") == [
        (d - date(1970, 1, 1)).days for d in days
    ]


def test_times_and_the_order_of_day_and_month(read):
    cells = [
        "1970-01-02 06:00",
        "1970-01-02T06:00:00+06:00",
        "2 Jan 1970 6:00 PM",
        "1970-01-02 12:00 am",
        "1970-02",
    ]
    assert typed(read, cells, "date") == [1.25, 1, 1.75, 1, 31]
    assert [typed(read, ["01/02/1970"], "date", dayfirst=first) for first in (True, False)] == [[31], [1]]


def test_a_category_takes_its_most_common_spelling(read):
    assert typed(read, ["YES", "Yes", "Yes", "no"], "category") == ["Yes", "Yes", "Yes", "no"]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_s_numbers_are_exact_whatever_its_text_cells_show(tmp_path):
    rows = [["Title"], [], ["x", "typed", "day"], [1.234, "1,5", datetime(1970, 1, 3)], [None, "2,5"]]
    path = workbook(tmp_path / "a.xlsx", first=[["k"], ["a"]], second=rows)
    assert list(read_table(path)) == ["k"]
    table = read_table(path, sheet="second", types={"day": "date"})
    np.testing.assert_array_equal(list(table.values()), [[1.234, np.nan], [1.5, 2.5], [2, np.nan]])
    with pytest.raises(ValueError, match=r"one of \['first', 'second'\]"):
        read_table(path, sheet="third")
    with pytest.raises(ValueError, match='Row 4, column "x": "#DIV/0!"'):
        read_table(workbook(path, s=[["x"], [1], [], ["#DIV/0!"], [5]]))


def test_an_empty_cell_with_a_format_is_not_read(tmp_path, monkeypatch):
    book, seen = openpyxl.Workbook(), []
    for number, row in enumerate([["x", "y"], [1, 5], [2, None], [4, 7]], 1):
        book.active.append(row)
        book.active.cell(number, 16_384).number_format = "0.00"
    book.save(tmp_path / "a.xlsx")
    monkeypatch.setattr(_typed, "_cell", lambda value, cell=_typed._cell: seen.append(value) or cell(value))
    assert read_table(tmp_path / "a.xlsx")["x"].tolist() == [1, 2, 4] and len(seen) == 7


def test_a_workbook_is_held_to_the_limits_when_unpacked_and_a_damaged_one_says_so(tmp_path):
    path = tmp_path / "a.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (MAX_BYTES + 1))  # parsing it would give another message
    with pytest.raises(ValueError, match="Unpacked, the workbook is over the limit of 20 MB"):
        read_table(path)
    with pytest.raises(ValueError, match="1,000 columns"):
        read_table(workbook(path, s=[{1: "x", 16_000: "y"}]))
    path.write_text("x,y\n1,2\n")
    with pytest.raises(ValueError, match="cannot be read as an .xlsx workbook"):
        read_table(path)


def test_a_data_frame_keeps_its_numbers_its_gaps_and_a_named_index():
    frame = pd.DataFrame(
        {0: [1.234, np.nan], "count": pd.array([None, 7], "Int64"), "k": pd.Categorical(["a", None])},
        index=pd.to_datetime(["1970-01-05", None]).rename("day"),
    )
    table = read_table(frame, types={"day": "date"})
    assert table.pop("k").tolist() == ["a", ""] and list(table) == ["day", "0", "count"]
    np.testing.assert_array_equal(list(table.values()), [[4, np.nan], [1.234, np.nan], [np.nan, 7]])


@pytest.mark.parametrize(
    "data, message",
    [
        ({"x": [1, 2], "y": [1]}, "one length"),
        ({}, "one length"),
        ({"x": np.eye(2)}, "one-dimensional"),
        ({"x": 3}, "one-dimensional"),
        ({"x": range(10**9)}, "100,000 rows"),
        (np.eye(2), "a path, a DataFrame or a dict"),
    ],
)
def test_what_is_not_a_table_is_refused(data, message):
    with pytest.raises(ValueError, match=message):
        read_table(data)


def test_the_options_settle_what_the_file_does_not(read):
    assert read("x;y\n1;1.234\n", decimal=".")["y"] == [1.234]
    assert read("x;y\n1;1.234\n", decimal=",")["y"] == [1234]
    assert read(CLEAN.replace("5400", "heavy"), text=["mass"])["mass"] == ["3750", "heavy", "12000"]
    for options, message in [
        ({"decimal": ","}, "does not fit"),
        ({"decimal": ";"}, "must be"),
        ({"text": "z"}, "no column"),
        ({"header": 0}, "True or False"),
        ({"skip": 2}, "list of row numbers"),
        ({"encoding": "klingon"}, "no encoding"),
    ]:
        with pytest.raises(ValueError, match=message):
            read(CLEAN, **options)


def test_a_large_file_is_refused_unread_and_a_missing_one_is_named(tmp_path):
    path = tmp_path / "large.csv"
    with pytest.raises(FileNotFoundError, match="large.csv"):
        read_table(path)
    path.write_bytes(b"\xff" * (MAX_BYTES + 1))  # reading it would give another message
    with pytest.raises(ValueError, match="limit of 20 MB"):
        read_table(path)


def test_every_row_up_to_the_limit_is_read_and_one_more_is_refused(read):
    full = "Title\n" * 100 + "x,y\n" + "1,a\n" * 100_000
    assert len(read(full)["x"]) == 100_000
    with pytest.raises(ValueError, match="100,000 rows"):
        read(full + "1,a\n")


words = st.text('abé$<> ,;\t"\n', max_size=8).map(lambda middle: f"w{middle}z")
floats = st.floats(allow_nan=False, allow_infinity=False)


@st.composite
def tables(draw):
    """The first column starts with 0.5, which shows the file's decimal mark."""
    n, names = draw(st.integers(1, 6)), draw(st.lists(words, min_size=2, max_size=4, unique=True))
    kinds = [floats, *(draw(st.sampled_from([words, floats | st.none()])) for _ in names[1:])]
    table = {name: draw(st.lists(kind, min_size=n, max_size=n)) for name, kind in zip(names, kinds)}
    table[names[0]][0] = 0.5
    return table


@given(
    tables(),
    st.sampled_from([",.", ",,", ";,", ";.", "\t.", "\t,"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig"]),
    st.booleans(),
)
def test_what_the_csv_module_writes_comes_back(read, table, marks, line_end, quoting, encoding, titled):
    separator, decimal = marks
    rows = [["A title", *[""] * (len(table) - 1)], []] * titled + [list(table)]
    for row in zip(*table.values()):
        rows.append([repr(cell).replace(".", decimal) if isinstance(cell, float) else cell for cell in row])
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
    assert read(file.getvalue().replace("\r\n", line_end).encode(encoding)) == table


@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=3),
    st.sampled_from([",.", ".,", " ,", "'."]),
)
def test_grouped_thousands_come_back(read, cents, marks):
    cells = [f"{n / 100:,.2f}".translate(str.maketrans(",.", marks)) for n in cents]
    assert read("x;y\n" + "".join(f"a;{cell}\n" for cell in cells))["y"] == list(np.divide(cents, 100))


@given(st.text('1a#.,;"\n\r\t -', max_size=30))
def test_any_text_gives_columns_of_one_length_or_a_message(read, content):
    try:
        table = read(content)
    except ValueError as error:
        assert str(error).startswith(("Row ", "There are no rows", "The file is empty"))
    else:
        assert len({len(column) for column in table.values()}) == 1
