"""The tabs of a character's sheet."""

from dataclasses import dataclass

from django import template
from django.template import Context
from django.utils.safestring import SafeString

register = template.Library()


@dataclass
class Tab:
    name: str
    title: str
    html: str


@register.simple_block_tag(takes_context=True)
def sheet_tab(context: Context, content: SafeString, name: str, title: str) -> SafeString:
    """Moves what it encloses to a tab, which the page draws from `sheet_tabs`.

    Blocks of one name share a tab, and an empty one makes none. A page with no tabs, such as a
    public link, draws it where it stands.
    """
    tabs: list[Tab] | None = context.get("sheet_tabs")
    if tabs is None:
        return content
    if earlier := next((tab for tab in tabs if tab.name == name), None):
        earlier.html += content
    elif content.strip():
        tabs.append(Tab(name, title, content))
    return SafeString()
