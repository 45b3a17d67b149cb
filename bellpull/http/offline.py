"""What a browser shows when it can't reach the server."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

FILES_OF_THE_PAGE = ("css/base.css", "css/forms.css", "bell.svg")


@login_not_required
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("offline/page.html"))


@login_not_required
@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: a worker covers only the addresses beneath its own."""
    context = {"page": reverse("offline"), "files": map(static, FILES_OF_THE_PAGE)}
    script = render_to_string("worker.js", context)
    return HttpResponse(script, "text/javascript; charset=utf-8")
