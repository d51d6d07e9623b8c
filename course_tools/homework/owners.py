"""Whose work a submission is. Where only a guess could say, nobody gets its marks."""

from collections import defaultdict

from ..classroom.roster import Roster, Student, name_key, safe_name
from .downloads import CANVAS, MOODLE
from .receipts import Receipt


class Owners:
    def __init__(self, roster: Roster, receipts: list[Receipt]):
        self._roster = roster
        self._shared_in_a_zip = _names_with_several_numbers(receipts)
        self._first_spellings: dict[str, str] = {}  # the ids of those who are on no sheet, by name_key
        for receipt in receipts:
            self._first_spellings.setdefault(name_key(receipt.sender.name), safe_name(receipt.sender.name))

    def of(self, receipt: Receipt) -> list[str]:
        """The ids of those who get its marks: one student, a team's members, or none if that is unknown."""
        if student := self.by_number(receipt):
            return [student.id]
        if receipt.sender.anonymous or self._is_shared(receipt):
            return []
        name = receipt.sender.name
        teams = self._roster.teams.get(receipt.assignment, {})
        if name_key(name) in teams:
            return teams[name_key(name)]
        if called := self._roster.called(name):
            return [called[0].id]
        return [self._first_spellings[name_key(name)]]

    def by_number(self, receipt: Receipt) -> Student | None:
        sender = receipt.sender
        if sender.lms == CANVAS:
            return None if sender.anonymous else self._roster.with_canvas_id(sender.number)
        if receipt.assignment in self._roster.teams:  # the number is a team's
            return None
        return self._roster.with_number(receipt.assignment, sender.number)

    def could_be(self, receipt: Receipt) -> list[Student]:
        """The namesakes whose work this may be. The assignment's sheet rules out those that it numbers."""
        numbered = self._roster.participants.get(receipt.assignment, {}).values()
        return [student for student in self._roster.called(receipt.sender.name) if student.id not in numbered]

    def _is_shared(self, receipt: Receipt) -> bool:
        if name_key(receipt.sender.name) in self._shared_in_a_zip:
            return True
        called = self._roster.called(receipt.sender.name)
        if len(called) == 1:  # if the sheet gave them another number, this is a namesake who joined since
            return not self.could_be(receipt)
        return len(called) > 1


def _names_with_several_numbers(receipts: list[Receipt]) -> set[str]:
    numbers = defaultdict(set)
    for receipt in receipts:
        if receipt.sender.lms == MOODLE:
            numbers[receipt.assignment, name_key(receipt.sender.name)].add(receipt.sender.number)
    return {name for (_, name), found in numbers.items() if len(found) > 1}
