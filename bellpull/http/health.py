from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bellpull.models import User


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 while the database answers. If it doesn't, the usual 503."""
    User.objects.exists()
    return JsonResponse({"status": "ok"})
