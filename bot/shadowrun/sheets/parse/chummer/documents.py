"""Decode Chummer's three containers (XML, LZMA-compressed XML and JSON) to an element tree."""

import lzma
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from bot.core.character_files import MAX_UPLOAD_BYTES, validate_upload_size
from bot.core.errors import UserError

OVERSIZE_ADVICE = "Remove the portrait in Chummer, and save it again."
MAX_JSON_VALUES = 200_000
# A .chum5lz file is a legacy .lzma stream. This is its properties byte and the start of its dictionary size.
_LZMA_HEADER = b"\x5d\x00\x00"
_LZMA_MEMORY_LIMIT = 80 * 2**20  # Chummer's largest dictionary is 64 MiB.


def parse_save(data: bytes) -> Element:
    return _parse_xml(_decompress_lzma(data) if data.startswith(_LZMA_HEADER) else data)


def convert_json(tag: str, value: object) -> Element:
    """Return the element `tag` that Chummer converted to the JSON `value`. A list is a repeated element."""
    document = Element("document")
    pending = [(document, tag, value)]
    for parent, child_tag, child_value in pending:
        if isinstance(child_value, list):
            pending += [(parent, child_tag, item) for item in child_value]
        elif isinstance(child_value, dict):
            element = SubElement(parent, child_tag)
            pending += [(element, key, item) for key, item in child_value.items()]
        else:
            SubElement(parent, child_tag).text = "" if child_value is None else str(child_value)
        if len(pending) > MAX_JSON_VALUES:
            raise UserError(f"That file has too much in it: more than {MAX_JSON_VALUES:,} values.")
    return next(iter(document), document)


def _decompress_lzma(data: bytes) -> bytes:
    """Return the content of `data`. Stop and raise `UserError` once it exceeds `MAX_UPLOAD_BYTES`."""
    decompressor = lzma.LZMADecompressor(lzma.FORMAT_ALONE, _LZMA_MEMORY_LIMIT)
    try:
        content = decompressor.decompress(data, MAX_UPLOAD_BYTES + 1)
    except lzma.LZMAError as error:
        raise UserError(f"That compressed save is damaged ({error}). Save it again.") from None
    validate_upload_size(len(content), f"That is its size once decompressed. {OVERSIZE_ADVICE}")
    if not decompressor.eof:
        raise UserError("That compressed save is cut off. Save it again.")
    return content


def _parse_xml(data: bytes) -> Element:
    # A byte-order mark overrides `encoding`, so both Chummer's UTF-16 and an editor's UTF-8 are accepted.
    # Without `target`, defusedxml builds the tree in pure Python, which is slow to search.
    parser = DefusedXMLParser(target=TreeBuilder(), encoding="utf-8", forbid_dtd=True)
    try:
        parser.feed(data)
        root: Element = parser.close()
    except DefusedXmlException:
        raise UserError("That file declares XML entities or a DTD, which no Chummer save does.") from None
    except ParseError as error:
        raise UserError(
            f"That file is cut off, damaged or not a Chummer save ({error}). Save it again."
        ) from None
    return root
