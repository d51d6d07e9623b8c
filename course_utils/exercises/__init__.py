"""Checkers for the lessons' exercises, one module for each lesson. `checking` holds what they share."""
