"""What several commands share: the list of lessons, the students' view, lectures and the roster."""
