"""Exams to print and quizzes for an LMS, from the question bank."""
