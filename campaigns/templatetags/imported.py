from django import template
from django.template import Context
from django.utils.safestring import SafeString, mark_safe

from campaigns.templatetags.ledger import entry_body
from rules.visibility import SeenEntry

register = template.Library()


@register.simple_tag(takes_context=True)
def imported_body(context: Context, entry: SeenEntry) -> SafeString:
    """Its result came from elsewhere. If its own template fails on that, its text will do."""
    try:
        return entry_body(context, entry)
    except Exception:
        assert context.template is not None
        plain = context.template.engine.get_template("log/entries/plain.html")
        return mark_safe(plain.render(context))
