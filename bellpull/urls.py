from django.urls import include, path

from bellpull.accounts import pages as account
from bellpull.accounts import sign_in
from bellpull.http import health, offline
from bellpull.notices import pages as notices

urlpatterns = [
    path("api/v1/", include("bellpull.api.urls")),
    path("", include("bellpull.archive.urls")),  # first, or "import" is taken for an id
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("health/", health.health, name="health"),
    path("offline/", offline.page, name="offline"),
    path("offline.js", offline.worker, name="offline-worker"),
    path("sign-in/", sign_in.SignIn.as_view(), name="sign-in"),
    path("sign-out/", account.sign_out, name="sign-out"),
    path("join/<slug:code>/", sign_in.join, name="join"),
    path("welcome/<slug:code>/", sign_in.first_account, name="first-account"),
    path("demo/<slug:account_id>/<slug:code>/", sign_in.demo_sign_in, name="demo-sign-in"),
    path(
        "password/<slug:uidb64>/<slug:token>/", sign_in.SetPassword.as_view(), name="set-password"
    ),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/tokens/<slug:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("account/email/", account.change_email, name="change-email"),
    path("account/notices/", notices.choices, name="notices"),
    path("account/notices/device/", notices.device, name="push-device"),
    path("app.webmanifest", notices.manifest, name="manifest"),
    path("forgotten/", sign_in.forgotten, name="forgotten"),
    path("people/", account.people, name="people"),
]

handler400 = "bellpull.http.errors.bad_request"
handler403 = "bellpull.http.errors.forbidden"
handler404 = "bellpull.http.errors.not_found"
handler500 = "bellpull.http.errors.server_error"
