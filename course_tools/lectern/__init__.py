"""Slides for the projector, from lessons or from a lecture plan. The scrolling page is templates/lectern."""
