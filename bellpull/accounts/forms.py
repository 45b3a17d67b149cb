from django import forms
from django.contrib.auth import password_validation
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from bellpull.models import Token, User
from campaigns.models import Campaign


class NameForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        labels = {"username": _("Their name")}

    def clean_username(self) -> str:
        username: str = User.normalize_username(self.cleaned_data["username"])
        if User.objects.named(username).exists():
            raise forms.ValidationError(_("That name is taken."))
        return username


class NewAccountForm(NameForm):
    password = forms.CharField(
        label=_("Choose a password"),
        help_text=_("Eight characters or more."),
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        validators=[password_validation.validate_password],
    )

    class Meta(NameForm.Meta):
        labels = {"username": _("Your name")}
        help_texts = {"username": _("The others see it, and you sign in with it.")}
        widgets = {"username": forms.TextInput({"autocomplete": "username"})}

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        self.instance.set_password(password)
        return password


class EmailForm(forms.ModelForm[User]):
    # Whoever holds the address can reset the password, so a borrowed browser must not change it.
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    class Meta:
        model = User
        fields = ["email", "email_when_waiting"]

    def clean_password(self) -> str:
        if not self.instance.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
        return ""

    def clean_email_when_waiting(self) -> bool:
        wanted: bool = self.cleaned_data["email_when_waiting"]
        if wanted and self.cleaned_data.get("email") == "":
            raise forms.ValidationError(_("Give an address to send it to."))
        return wanted


class ForgottenForm(forms.Form):
    email = forms.EmailField(label=_("Your email address"))


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name", "campaign", "read_only"]

    def __init__(self, account: User, data: QueryDict | None = None) -> None:
        super().__init__(data, instance=Token(account=account))
        self.fields["campaign"] = forms.ModelChoiceField(
            Campaign.objects.filter(memberships__account=account, deleted_at=None),
            label=_("Campaign"),
            required=False,
            empty_label=_("All of mine"),
        )
