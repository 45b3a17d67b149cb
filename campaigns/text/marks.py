"""Writing Markdown's marks around words that came in another markup."""

import re
from urllib.parse import quote

WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)


def around(mark: str, text: str) -> str:
    """Marks must touch their words, end with the line, and leave a quotation's `>` in front."""
    return re.sub(r"(?m)^((?:>(?= |$)|[ \t])*+)(\S(?:.*\S)?)", rf"\1{mark}\2{mark}", text)


def quoted_address(address: str) -> str:
    return quote(address, safe=":/?#&=%+@,;")


def link(label: str, address: str) -> str:
    if label == address or not WEB_ADDRESS.match(address):
        return label
    address = quoted_address(address)
    return f"[{label.strip()}]({address})" if label.strip() else address


def quotation(words: str, name: str | None) -> str:
    lines = [*([f"**{name}:**"] if name else []), *words.split("\n")]
    return "\n\n{}\n\n".format("\n".join(f"> {line}" for line in lines))
