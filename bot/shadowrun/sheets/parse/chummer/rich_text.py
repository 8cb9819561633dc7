"""The plain text of a note. Chummer stores a formatted one as RTF, and exports it as HTML."""

import html
import re

_RTF_TOKEN_PATTERN = re.compile(
    r"\\'(?P<byte>[0-9a-f]{2})|\\u(?P<code>-?\d{1,5}) ?(?:\\'..|.)?|\\(?P<word>[a-z]+)-?\d* ?"
    r"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_RTF_METADATA_GROUPS = ("*", "fonttbl", "colortbl", "stylesheet", "info", "pict")
_TEXT_BY_RTF_CONTROL = {
    "par": "\n",
    "line": "\n",
    "tab": " ",
    "~": " ",
    "\\": "\\",
    "{": "{",
    "}": "}",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "endash": "–",
    "emdash": "—",
}


def extract_plain_text(note: str) -> str:
    if note.lstrip().startswith("{\\rtf"):
        return _convert_rtf(note)
    if note.lstrip().startswith("<div"):
        return html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"</p>|</li>|<br ?/?>", "\n", note)))
    return note


def _convert_rtf(rtf: str) -> str:
    parts = []
    is_hidden_stack = [False]  # For each open group, whether it is metadata.
    for token in _RTF_TOKEN_PATTERN.finditer(rtf):
        control = token["word"] or token["symbol"]
        if token["brace"] == "{":
            is_hidden_stack.append(is_hidden_stack[-1])
        elif token["brace"] and len(is_hidden_stack) > 1:
            is_hidden_stack.pop()
        elif control in _RTF_METADATA_GROUPS:
            is_hidden_stack[-1] = True
        elif is_hidden_stack[-1]:
            continue
        elif token["byte"]:
            parts.append(bytes.fromhex(token["byte"]).decode("cp1252", "replace"))
        elif token["code"]:
            parts.append(chr(int(token["code"]) % 2**16))
        else:
            parts.append(token["text"] or _TEXT_BY_RTF_CONTROL.get(control, ""))
    # The `\u` codes are UTF-16 units, so surrogate pairs need joining.
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
