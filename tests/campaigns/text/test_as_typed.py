"""People type as they would in a chat, and it reads as they typed it."""

from html import unescape

import pytest

from campaigns.text.markdown import plain, render
from campaigns.text.post_marks import Drawn, Setting

UNTOUCHED = [
    "Her Power is 3*4 against 2*5",
    "(1+2)*3 beats 2*(1+1), and 2**3 beats 2**2",
    "Skill*die against Will*die",
    "d*rn it, d*rn it all",
    "Tea ^_^ and cake ^_^",
    "-_- very well -_-",
    "._. oh ._. and ;_; and ;_; and (^_-) (^_-)",
    "*_* and (*^_^*) and (*^o^*)",
    r"¯\_(ツ)_/¯ and ¯\_(ツ)_/¯",
    r"\(^o^)/ \o/ \^_^/ (/o\)",
    ">_< I dropped it",
    ">.> who, me?",
    ">:( no",
    ">= 3 will do",
    "+ 2 Favor",
    "- 2 Favor",
    "* sighs *",
    "-",
    "a || b",
    "Come.in, said Mr.Li",
]


@pytest.mark.parametrize("typed", UNTOUCHED)
def test_sums_and_faces_are_left_alone(typed):
    assert unescape(render(typed)) == f"<p>{typed}</p>\n"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        (
            ">dust the vase\nShe does.",
            "<blockquote><p>dust the vase</p></blockquote><p>She does.</p>",
        ),
        ("> a\n>\n> b\n>_<", "<blockquote><p>a</p><p>b</p></blockquote><p>&gt;_&lt;</p>"),
        ("- mop\nThen tea.", "<ul><li>mop</li></ul><p>Then tea.</p>"),
        ("- 2 eggs\n- 3 cups", "<ul><li>2 eggs</li><li>3 cups</li></ul>"),
        ("\tShe knocked.\n\n    Twice.", "<p>She knocked.</p><p>Twice.</p>"),
        ("The end\n---", "<p>The end</p><hr>"),
        ("Score\n===", "<p>Score<br>===</p>"),
        ("**「ただいま」**と言った", "<p><strong>「ただいま」</strong>と言った</p>"),
        ("彼女は**「はい」**と", "<p>彼女は<strong>「はい」</strong>と</p>"),
        ("*rolls 3*4*", "<p><em>rolls 3*4</em></p>"),
        ("_so ^_^ nice_", "<p><em>so ^_^ nice</em></p>"),
        ('"_Well!_" un*believ*able', '<p>"<em>Well!</em>" un<em>believ</em>able</p>'),
        ("**_both_** **B**old", "<p><strong><em>both</em></strong> <strong>B</strong>old</p>"),
        (r"\*stars\* ¯\\\_(ツ)\_/¯", r"<p>*stars* ¯\_(ツ)_/¯</p>"),
        ("o/\\\nhello", "<p>o/\\<br>hello</p>"),
    ],
)
def test_markup_goes_no_further_than_it_was_meant_to(typed, html):
    assert render(typed).replace("\n", "") == html


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("See https://example.org/a_b_c?x=1.", "https://example.org/a_b_c?x=1"),
        ("(http://example.org/Bell_(house))", "http://example.org/Bell_(house)"),
        ("**https://example.org/map**", "https://example.org/map"),
        ("||https://example.org/map||", "https://example.org/map"),
        ("地図はhttps://example.org/map。", "https://example.org/map"),
        ("At www.example.org/map, then", "https://www.example.org/map"),
        ("Write to ada.b@example.org!", "mailto:ada.b@example.org"),
        ("[https://example.com](https://example.org)", "https://example.org"),
    ],
)
def test_bare_addresses_become_links(typed, address):
    html = render(typed)
    assert (html.count("<a "), f'href="{address}"' in html) == (1, True)


def test_an_address_in_code_is_no_link():
    assert "<a" not in render("`https://example.org` ftp://example.org javascript:alert(1)")


def test_a_spoiler_is_a_button_and_stays_covered_in_plain_words():
    html = render("It was ||the *cook*||.")
    assert 'role="button" tabindex="0"' in html
    assert "<span>the <em>cook</em></span></span>." in html
    assert plain("It **was**\n||the *cook*||.\n\n- Truly") == "It was ▒▒▒. Truly"


def test_only_a_posts_own_pictures_and_links_are_drawn():
    setting = Setting(
        links=(("boot room", "/there/"),), pictures=(Drawn("abc", "/small", 40, 30, "/large"),)
    )
    html = render(
        '![A "map"](picture:abc) ![Not hers](picture:xyz) ![Far](https://example.org/a.png) '
        r"[[Boot Room|there]] [[Attic|upstairs]] [[1d6]] `[[Boot room]]` \[[Boot room]]",
        setting,
    )
    assert html.count("<img") == 1
    assert 'src="/small" alt="A &quot;map&quot;" width="40" height="30" loading="lazy"' in html
    assert "Not hers" not in html
    assert html.count('href="/there/"') == 1
    assert ">there</a> upstairs [[1d6]] <code>[[Boot room]]</code> [[Boot room]]" in html


def test_speech_is_marked_across_emphasis():
    html = render('A 6" nail. “I *did*,” she said. 「はい」 "Unfinished', Setting(speech=True))
    spoken = [piece.partition("</span>")[0] for piece in html.split('<span class="speech">')[1:]]
    assert spoken == ["“I ", "did", ",”", "「はい」"]
