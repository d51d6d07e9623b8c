"""Sphinx's settings. The builder adds the title."""

extensions = ["myst_nb", "course_tools.book.extension"]
nb_execution_mode = "off"
suppress_warnings = ["myst.header", "misc.highlighting_failure"]
smartquotes = False
templates_path = ["templates"]

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["demo.css", "formulas.css", "player.css", "book.css", "practice/practice.css"]
_SCRIPTS = ["player.js", "practice.js", "exercises.js", "contents.js", "work.js", "snippets.js"]
html_js_files = [(name, {"type": "module"}) for name in _SCRIPTS]
html_favicon = "static/icon.svg"
html_copy_source = False
html_show_copyright = False
html_use_index = False
_LINK_COLORS = ["color-brand-primary", "color-brand-content", "color-brand-visited"]
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": dict.fromkeys(_LINK_COLORS, "#00629b"),
    "dark_css_variables": dict.fromkeys(_LINK_COLORS, "#6cc0ee"),
}
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"
