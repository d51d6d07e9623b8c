"""Copies of the lessons: a student's own, and a lecturer's weekly release."""
