"""Lay out a cell that is tagged `derivation`: its claim, and then a line for each press of the clicker."""

from bs4 import BeautifulSoup, PageElement, Tag

_FORMULA = "display-formula"


def in_lines(html: str) -> str:
    """A line is a paragraph, which gives the reason, and the displayed formula after it. Either may lack."""
    lines: list[list[Tag]] = []
    for block in _blocks(BeautifulSoup(html, "html.parser")):
        if lines and _is_formula(block) and not _is_formula(lines[-1][-1]):
            lines[-1].append(block)
        else:
            lines.append([block])
    texts = ["".join(map(str, line)) for line in lines]
    claim = "".join(texts[:1])
    steps = "".join(f'<div class="line">{text}</div>' for text in texts[1:])
    return f'<div class="claim">{claim}</div><div class="lines">{steps}</div>'


def _is_formula(node: PageElement) -> bool:
    return isinstance(node, Tag) and _FORMULA in node.get_attribute_list("class")


def _blocks(tree: BeautifulSoup) -> list[Tag]:
    """The paragraphs, lists and so on, with each displayed formula taken out of its paragraph."""
    blocks = []
    for block in tree.find_all(recursive=False):
        if block.name != "p":
            blocks.append(block)
            continue
        words = tree.new_tag("p")
        for node in list(block.children):
            if isinstance(node, Tag) and _is_formula(node):
                blocks += [words, node]
                words = tree.new_tag("p")
            else:
                words.append(node)
        blocks.append(words)
    return [block for block in blocks if block.name != "p" or block.text.strip() or block.find("img")]
