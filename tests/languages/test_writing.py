"""Writing with every language downloaded, and with none."""

import random

import pytest

from foreword import Document, Predictor
from foreword.document.cursor import closing_marks
from foreword.languages import DOWNLOADABLE, ENGLISH, LANGUAGES
from foreword.ngrams.repertoire import download_path
from typing_aids import accepted, ghost, offered

SENTENCES = {
    "de": "Wir haben gestern lange über die Reise gesprochen, und ich weiß nicht, ob das geht. ",
    "es": "Ayer hablamos mucho sobre el viaje, y no sé si es posible hacerlo en un día. ",
    "fi": "Puhuimme eilen pitkään matkasta, ja en tiedä, onko se mahdollista, mutta niin se on. ",
    "fr": "Nous avons parlé du voyage hier, et je ne sais pas si tout cela est possible. ",
    "it": "Ieri abbiamo parlato del viaggio, e non so se sia possibile farlo in un giorno. ",
    "nl": "We hebben gisteren lang over de reis gepraat, en ik weet niet of het nog kan. ",
    "pl": "Wczoraj długo rozmawialiśmy o podróży i nie wiem, czy to jest jeszcze możliwe. ",
    "pt": "Ontem falamos muito sobre a viagem, e eu não sei se isso é possível em um dia. ",
    "ru": "Мы вчера долго говорили о поездке, и я не знаю, что теперь с этим делать. ",
    "sv": "Vi pratade länge om resan i går, och jag vet inte om det är möjligt att göra det. ",
}
GERMAN, FRENCH, RUSSIAN = SENTENCES["de"], SENTENCES["fr"], SENTENCES["ru"]
PROSE = "We talked about the journey for a long time, and I do not know whether it can be done. "


@pytest.fixture
def polyglot(english, all_languages):
    return Predictor(english)


@pytest.mark.parametrize(
    ("code", "typed", "word"),
    [
        ("de", "Es ist vielle", "vielleicht"),
        ("es", "Muchas gra", "gracias"),
        ("fi", "Se on kuite", "kuitenkin"),
        ("fr", "Merci beau", "beaucoup"),
        ("it", "Lo so, ma purtr", "purtroppo"),
        ("nl", "Dat is natu", "natuurlijk"),
        ("pl", "To jest oczywiś", "oczywiście"),
        ("pt", "Muito obrigad", "obrigado"),
        ("ru", "Большое спас", "спасибо"),
        ("sv", "Tack så myc", "mycket"),
    ],
)
def test_a_language_is_loaded_when_it_is_met_and_no_other_is(polyglot, code, typed, word):
    assert offered(polyglot, PROSE + "Thank you very ‸")[0] == "much"
    assert list(polyglot.writer.repertoire.loaded) == [ENGLISH]
    assert offered(polyglot, f"{SENTENCES[code]}{typed}‸")[0] == word
    assert list(polyglot.writer.repertoire.loaded) == [ENGLISH, LANGUAGES[code]]


@pytest.mark.parametrize("code", SENTENCES)
def test_a_missing_language_gets_no_english_and_is_named(english, code):
    predictor = Predictor(english)
    for typed in ["", "th", "Wh"]:
        assert offered(predictor, f"{SENTENCES[code] * 2}{typed}‸") == []
    offered(predictor, f"{SENTENCES[code] * 2}‸")
    assert predictor.writer.missing_language() is LANGUAGES[code]


@pytest.mark.parametrize("marked", ["Liebe ‸", "Hola María, muchas ‸", "¿Qu‸"])
def test_a_greeting_brings_its_language_or_nothing(english, marked, request):
    assert offered(Predictor(english), marked) == []
    request.getfixturevalue("all_languages")
    predictor = Predictor(english)
    assert offered(predictor, marked)
    assert predictor.writer.language.code == ("de" if marked.startswith("Liebe") else "es")


def test_a_kindred_language_gets_no_wrong_hint(english):
    predictor = Predictor(english)
    offered(predictor, "Ми вчора довго говорили про подорож, і я не знаю, чи це так, але на те є ‸")
    assert predictor.writer.missing_language() is None


def test_one_file_changes_its_language_within_a_few_words(polyglot):
    text = f"{PROSE}\n\n{GERMAN}\n\n{PROSE}\n\n"
    assert offered(polyglot, f"{text}Ich glaube, das ist natürl‸")[0] == "natürlich"
    assert offered(polyglot, f"{text}{GERMAN}\n\nThank you very ‸")[0] == "much"


def test_names_pass_between_languages_but_words_do_not(polyglot):
    text = f"{GERMAN}Dann haben wir mit Quillmere über die Zusammenarbeit gesprochen.\n\n{PROSE}"
    offered(polyglot, f"{GERMAN}‸")
    assert offered(polyglot, f"{text}I will ask Quillm‸")[0] == "Quillmere"
    assert "gesprochen" not in offered(polyglot, f"{text}It was a ges‸")


def test_a_missing_language_keeps_its_own_words_beside_a_kindred_one(polyglot):
    download_path(LANGUAGES["es"]).unlink()
    offered(polyglot, f"{FRENCH}‸")
    spanish = "La casa de la abuela se ve en la carretera de la sierra. " + SENTENCES["es"]
    assert offered(polyglot, f"{spanish}Es una carre‸") == ["carretera"]


def test_english_is_ranked_as_without_the_others(english, polyglot, monkeypatch, tmp_path):
    text = f"{PROSE}The die was cast in Los Angeles, so a la carte it is. Let me know if you can."
    cursors = random.Random(1).sample(range(len(text)), 40)
    offered(polyglot, f"{GERMAN}‸")
    with_all = [polyglot.suggest(text[:cursor]) for cursor in cursors]
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    alone = Predictor(english)
    assert with_all == [alone.suggest(text[:cursor]) for cursor in cursors]


@pytest.mark.parametrize(
    ("marked", "result"),
    [
        (f"{GERMAN}Sie wohnt in der Stra‸", "Straße"),
        (f"{GERMAN}Das ist aussergew‸", "außergewöhnlich"),
        (f"{GERMAN}Wir müs‸", "müssen"),
        (f"{GERMAN}Wir sprechen uber‸", "über"),
        ("Die grosse Stadt ist ausserdem weiss. Sie wohnt in der Stra‸", "Strasse"),
        (f"{GERMAN}Das ist eine Möglichk‸", "Möglichkeit"),
        (f"{GERMAN}Ich suche das Zelt. Wir packen das Zelt. Er holt das ‸", "Zelt"),
        (f"{RUSSIAN}Я хочу ещ‸", "ещё"),
        (f"{RUSSIAN}Он еще не пришел, но нам придетс‸", "придется"),
        (f"{SENTENCES['es']}¿Dón‸", "¿Dónde"),
        (f"{SENTENCES['es']}Yo tambie‸", "también"),
        (f"{FRENCH}Nous aimons l’histoi‸", "l’histoire"),
        (f"{FRENCH}Il viendra aujourd'‸", "aujourd'hui"),
        (f"{SENTENCES['it']}Parliamo dell'univers‸", "dell'università"),
        (f"{SENTENCES['nl']}IJsla‸", "IJsland"),
    ],
)
def test_spelling_comes_out_right(polyglot, marked, result):
    assert accepted(polyglot, marked).split()[-1] == result


@pytest.mark.parametrize("is_downloaded", [False, True])
def test_an_elided_article_is_no_part_of_its_word(english, is_downloaded, request):
    if is_downloaded:
        request.getfixturevalue("all_languages")
    predictor = Predictor(english)
    assert accepted(predictor, "Il y a une hirondelle. Voici l'hiron‸").endswith(" l'hirondelle")
    assert accepted(predictor, "Je vais à l'abbaye. Une abb‸").endswith(" abbaye")
    marked = "Il y a une hirondelle. Voici l'hiron‸"
    assert ghost(predictor, marked, automatic=False).startswith("l'hirondelle")


def test_only_a_vowel_follows_an_elision(polyglot):
    words = offered(polyglot, f"{FRENCH}Nous aimons l'‸", limit=20)
    assert len(words) == 20
    assert all(word[:2] == "l'" and word[2].lower() in "aàâeéèêhiîoôœuy" for word in words)


def test_english_apostrophes_are_left_alone(predictor):
    assert accepted(predictor, "We met D'Artagnan. Then D'Art‸").endswith("Then D'Artagnan")
    assert accepted(predictor, "It is five o'cl‸") == "It is five o'clock"


@pytest.mark.parametrize(
    ("code", "typed", "word"),
    [
        ("de", "Du Arschl", "Arschloch"),
        ("de", "Oh fuc", "fuck"),
        ("fr", "Quel conna", "connard"),
        ("es", "Es un gilip", "gilipollas"),
        ("ru", "Это пизд", "пиздец"),
        ("pl", "O kurw", "kurwa"),
    ],
)
def test_obscenities_are_not_offered(polyglot, code, typed, word):
    assert word not in offered(polyglot, f"{SENTENCES[code]}{typed}‸", limit=50)
    assert polyglot.writer.repertoire.loaded[LANGUAGES[code]].frequency(word.lower())


def test_a_word_that_is_obscene_only_in_english_is_offered(polyglot):
    assert "slut" in offered(polyglot, f"{SENTENCES['sv']}Det tog sl‸", limit=20)


@pytest.mark.parametrize(
    "note",
    ["Das Kennwort ist Quillmere.", "Lösenordet är Quillmere.", "Вход с паролем Quillmere."],
)
def test_a_password_stays_in_its_document(polyglot, note):
    with polyglot.opened(Document(note)):
        assert "Quillmere" not in offered(polyglot, f"{GERMAN}Quillm‸")


@pytest.mark.parametrize(("code", "closes", "stands_apart"), [("de", "“", "»"), ("fr", ",", "?")])
def test_each_language_has_its_own_closing_marks(code, closes, stands_apart):
    marks = closing_marks(Document("ein "), 4, LANGUAGES[code])
    assert closes in marks
    assert stands_apart not in marks


def test_the_sample_sentences_cover_every_language():
    assert list(SENTENCES) == [language.code for language in DOWNLOADABLE]


@pytest.mark.parametrize("text", ["Then press Tab. ‸", "It is a gem. ‸"])
def test_no_other_languages_abbreviation_hides_an_english_full_stop(predictor, text):
    assert offered(predictor, text)[0][0].isupper()
