def pytest_collectstart(collector):
    """nbval does not compare pictures, whose bytes differ between systems. A folded one is inside HTML."""
    if collector.path.suffix == ".ipynb":
        collector.sanitize_patterns[r"image/png;base64,[\w+/=]+"] = "PICTURE"
