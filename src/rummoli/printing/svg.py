"""A page as an SVG file. It has no styles, so it shows under any content security policy."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from rummoli.printing.shapes import Group, Page, Part, Shape, Text, figures

_FONTS = "'Times New Roman', Times, 'Liberation Serif', serif"
_NOT_XML = re.compile("[\ufffe\uffff]")


def svg(page: Page, title: str) -> bytes:
    width, height = figures(page.width), figures(page.height)
    root = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "width": f"{width}mm",
            "height": f"{height}mm",
            "viewBox": f"0 0 {width} {height}",
            "font-family": _FONTS,
            "font-weight": "bold",
            "text-anchor": "middle",
            "text-rendering": "geometricPrecision",
            "stroke-linejoin": "round",
        },
    )
    SubElement(root, "title").text = title
    SubElement(root, "rect", width=width, height=height, fill="#fff")
    for part in (page.board, *page.marks):
        _add(root, part)
    return _NOT_XML.sub("", tostring(root, encoding="unicode")).encode()


def _add(parent: Element, part: Part) -> None:
    match part:
        case Shape():
            steps = "".join(verb + figures(*numbers) for verb, numbers in part.outline)
            shape = SubElement(parent, "path", d=steps, fill=part.fill or "none")
            if part.stroke:
                shape.attrib |= {"stroke": part.stroke, "stroke-width": figures(part.width)}
            if part.dash:
                shape.set("stroke-dasharray", figures(part.dash))
        case Text():
            look = {"font-size": figures(part.size), "fill": part.colour}
            SubElement(parent, "text", look).text = part.text
        case Group():
            group = SubElement(parent, "g", {"data-pot": part.name} if part.name else {})
            group.set("transform", f"matrix({figures(*part.matrix, places=5)})")
            for inner in part.parts:
                _add(group, inner)
