"""Hand work in to a homework folder, and read what comes out of it."""

import csv
import html
import json
import re
import shlex
import subprocess
import sys
import warnings
import zipfile
from contextlib import chdir
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from homework_example import (
    named,
)
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook
from nbgrader.apps import ExportApp
from nbgrader.coursedir import CourseDirectory

from course_tools.cli import main
from course_tools.homework.gradebook import Export
from course_tools.homework.submissions import put_in_place


def follow(commands, folder, status=0):
    """Run a block of the docs, without run.py. Our commands run where nbgrader cannot be imported."""
    alone = "import sys, runpy; sys.modules['nbgrader'] = None\n"
    alone += "runpy.run_module('course_utils', None, '__main__')"
    for line in commands.splitlines():
        words = shlex.split(re.sub(r"^python \S*run\.py ", "", line))
        if words[0] == "cd":
            folder = folder / words[1]
            continue
        start = ["-m", *words] if words[0] == "nbgrader" else ["-c", alone, *words]
        done = subprocess.run([sys.executable, *start], cwd=folder, capture_output=True, encoding="utf-8")
        assert done.returncode == (status if "autograde" in words else 0), done.stderr
    return folder


def answered(folder, name, answers, change=lambda notebook: None):
    """The released notebook's text, with these functions in place of the starters."""
    notebook = nbformat.read(folder / f"release/{name}/homework_{name}.ipynb", 4)
    for n, answer in enumerate(answers, 1):
        cell = named(notebook, f"exercise_{n}_answer")
        cell.source = f"{answer}\n{cell.source.splitlines()[-1]}"
    change(notebook)
    return json.dumps(notebook)


def hand_in(folder, name, student, answers, change=lambda notebook: None, file=None):
    path = folder / f"submitted/{student}/{name}" / (file or f"homework_{name}.ipynb")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(answered(folder, name, answers, change), encoding="utf-8")
    return path


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return str(path)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def scores(folder, name):
    rows = table(folder / "grades.csv")
    return {row["student_id"]: float(row["score"]) for row in rows if row["assignment"] == name}


def gradebook(folder, column):
    return {row["student_id"]: row[column] for row in table(folder / "gradebook.csv")}


def feedback(folder, name, student):
    """All the text of the page, with no highlighting to split a word."""
    return text_of((folder / f"feedback/{student}/{name}/homework_{name}.html").read_text("utf-8"))


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page.partition("<body")[2]))


def handed_back(folder, name):
    """The text of each file in feedback.zip, with no highlighting to split a word."""
    texts = {}
    with zipfile.ZipFile(folder / f"hand-back/{name}/feedback.zip") as archive:
        for member in archive.namelist():
            text = archive.read(member).decode()
            texts[member] = text_of(text) if member.endswith(".html") else text
    return texts


def assert_keeps_secrets(page, folder, name):
    seeds = re.findall(r"seed=(\d+)", (folder / f"source/{name}/homework_{name}.ipynb").read_text("utf-8"))
    assert seeds and not re.search(
        "|".join([*seeds, "_marking", r"np\.mean", r"rng\.", "definitions="]), page
    )
    assert "Expected" not in "".join(re.findall(r"The marking of.*?(?=Exercise|Problems)", page, re.S))


def moodle(who, file="homework_week3.ipynb"):
    return f"{who}_assignsubmission_file/{file}"


def worksheet(path, *students, teams=()):
    """Moodle's grading worksheet for students who are each a number, a name and an email address."""
    heading = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade"]
    heading += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
    rest = ["Submitted for grading", "", "5.00", "Yes", "Monday, 5 October 2026, 9:00 AM", "-", ""]
    rows = [[*heading, "Feedback comments"]]
    rows += [[f"Participant {number}", name, email, *rest] for number, name, email in students]
    for row, team in zip(rows, ["Group", *teams] if teams else []):
        row.insert(4, team)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


@cache
def empty_gradebook():
    """The bytes of a gradebook.db with two assignments. nbgrader takes a second to create one."""
    with TemporaryDirectory() as folder:
        with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
            for name in "week3", "week4":
                book.add_assignment(name)
                book.add_notebook(f"homework_{name}", name)
                book.add_grade_cell("test", f"homework_{name}", name, max_score=9, cell_type="code")
        return Path(folder, "gradebook.db").read_bytes()


class Term:
    """A folder with real collecting and exporting. A notebook states its score, so that no kernel runs."""

    def __init__(self, folder):
        self.folder = folder
        self.database = f"sqlite:///{folder}/gradebook.db"
        (folder / "gradebook.db").write_bytes(empty_gradebook())
        for name in "week3", "week4":
            (folder / "source" / name).mkdir(parents=True)
            (folder / f"source/{name}/homework_{name}.ipynb").write_text(work(None, topic=name))

    def collect(self, members, day=1, name="week3", sheet=None):
        """Collect a zip that was downloaded on this day of the month."""
        dated = {zipfile.ZipInfo(path, (2026, 10, day, 9, 0, 0)): text for path, text in members.items()}
        options = ["--sheet", str(sheet)] if sheet else []
        main(["collect", str(self.folder), name, zipped(self.folder / "all.zip", dated), *options])

    def mark(self):
        """Like `nbgrader autograde`, it skips what is in autograded/. Returns the folders that it marked."""
        marked = []
        for place in sorted(self.folder.glob("submitted/*/*/")):
            student, name = place.parts[-2:]
            result = self.folder / "autograded" / student / name
            notebooks = [str(path) for path in place.glob("*.ipynb")]
            if result.exists() or not notebooks:
                continue
            put_in_place(notebooks)
            result.mkdir(parents=True)
            text = (place / f"homework_{name}.ipynb").read_text()
            (result / f"homework_{name}.ipynb").write_text(text)
            with Gradebook(self.database) as book, warnings.catch_warnings(action="ignore"):  # nbgrader's own
                book.update_or_create_student(student)
                book.update_or_create_submission(name, student)
                grade = book.find_grade("test", f"homework_{name}", name, student)
                grade.auto_score = float(re.search(r"score = (\d)", text)[1])
                grade.needs_manual_grade = False
                book.db.commit()
            marked.append(student)
        return marked

    def export(self):
        """The rows of the gradebook, by id."""
        app = ExportApp()
        app.coursedir = CourseDirectory(root=str(self.folder))
        with chdir(self.folder), Gradebook(self.database) as book:
            Export(parent=app).export(book)
        return {row["student_id"]: row for row in table(self.folder / "gradebook.csv")}

    def marks(self, *columns):
        self.mark()
        return {who: [row[column] for column in columns] for who, row in self.export().items()}


def work(score, topic="week3", title=""):
    """The text of a notebook that earns this score. With None, it is as it was released."""
    texts = [f"# Homework: {topic}{title}", "## Exercises", f"### The task of {topic}"]
    answer = new_code_cell("" if score is None else f"score = {score}")
    cells = [*map(new_markdown_cell, texts), answer]
    return json.dumps(new_notebook() | {"cells": [cell | {"id": f"c{n}"} for n, cell in enumerate(cells)]})
