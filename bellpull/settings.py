"""Nothing here needs editing: what an operator can change comes from the environment."""

from datetime import timedelta
from pathlib import Path

import django
import django_stubs_ext

from bellpull import __version__, environment

django_stubs_ext.monkeypatch()  # so that `ModelForm[User]` works at run time

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_FOLDER = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DEBUG = False
VERSION = __version__

_url = environment.public_url()
PUBLIC_ORIGIN = f"{_url.scheme}://{_url.netloc}" if _url else ""
PATH_PREFIX = _url.path if _url else ""
FORCE_SCRIPT_NAME = PATH_PREFIX or None
HTTPS = PUBLIC_ORIGIN.startswith("https:")
ALLOWED_HOSTS = environment.hosts(_url)
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if _url else []
CSRF_FAILURE_VIEW = "bellpull.http.errors.csrf_failure"
CSRF_COOKIE_NAME = "bellpull_csrf"
SESSION_ENGINE = "bellpull.accounts.session_store"
SESSION_COOKIE_NAME = "bellpull_session"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = int(timedelta(days=30).total_seconds()) if HTTPS else 0
# HSTS for subdomains, and preloading, would bind sites that are not ours to bind.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = f"{PATH_PREFIX}/"
SESSION_COOKIE_AGE = int(timedelta(days=180).total_seconds())  # games by post are slow

INSTALLED_APPS = [
    "bellpull",
    "characters",
    "campaigns",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "bellpull.http.middleware.CompressPagesMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "bellpull.http.middleware.SignInRequiredMiddleware",
    "bellpull.http.middleware.RateLimitMiddleware",
    "bellpull.http.middleware.reader_time_zone",
    "bellpull.http.middleware.ProblemMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "bellpull.urls"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

_builtins = [
    "django.templatetags.i18n",
    "campaigns.templatetags.display",
    "campaigns.templatetags.buttons",
    "campaigns.templatetags.controls",
    "campaigns.templatetags.entries",
    "campaigns.templatetags.library",
    "campaigns.templatetags.live",
    "campaigns.templatetags.maps",
    "campaigns.templatetags.masthead",
    "campaigns.templatetags.navigation",
    "campaigns.templatetags.sheet_tabs",
]
if django.VERSION < (6, 0):  # Partials are built in from 6.0.
    INSTALLED_APPS += ["template_partials"]
    _builtins += ["template_partials.templatetags.partials"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": _builtins,
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Served straight from the source folders, so there is no collectstatic step. The address changes
# with their content, so browsers can keep them.
STATIC_URL = f"{PATH_PREFIX}/static/{environment.fingerprint(ASSETS / 'static')}/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = int(timedelta(days=30).total_seconds())

_email = environment.email(_url)
SENDS_EMAIL = bool(_email)
globals().update(_email)  # EMAIL_HOST and the rest
WEBHOOKS_ALLOW_PRIVATE = environment.flag("BELLPULL_WEBHOOKS_ALLOW_PRIVATE")

AUTH_USER_MODEL = "bellpull.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"

# By name and address together: a household shares one address, and must not lock itself out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "bellpull.accounts.links.name_tried"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# The API takes only tokens, and never cookies, so any page that holds one may call it.
CORS_ALLOW_ALL_ORIGINS = CORS_ALLOW_PRIVATE_NETWORK = True
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_HEADERS = [
    *("accept", "authorization", "cache-control", "content-type"),
    *("idempotency-key", "if-match", "if-none-match", "last-event-id"),
]
CORS_EXPOSE_HEADERS = ["Content-Disposition", "ETag", "Location", "Retry-After"]
# Browsers ignore it over plain HTTP, and complain in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

LARGEST_REQUEST = 22 * 2**20  # a picture, with room for its wrapping
LARGEST_IMPORT = 500 * 2**20
RATE_LIMIT = environment.whole_number("BELLPULL_RATE_LIMIT", 600)
DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["bellpull.api.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["bellpull.api.authentication.TokenAllows"],
    "DEFAULT_THROTTLE_CLASSES": ["bellpull.api.authentication.WriteThrottle"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["campaigns.views.api_requests.CappedJSONParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "campaigns.views.api_requests.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "bellpull.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Bellpull",
    "DESCRIPTION": "Make a token on your account page, and send it as `Authorization: Bearer …`.",
    "VERSION": __version__,
    "OAS_VERSION": "3.1.0",
    "SERVERS": [{"url": PATH_PREFIX or "/"}],
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": ["bellpull.api.schema.complete"],
}

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}},
}
